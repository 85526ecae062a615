"""The file in which a home keeps a resource's curation, apart from every release."""

import json
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import replacing_file
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.release.about import UNKNOWN_LANGUAGE
from verbgraph.kg.release.curation import NO_DECISIONS, UNDONE, in_force
from verbgraph.kg.schema import CURATION_FORMAT
from verbgraph.kg.schema.verbs import RELATIONS, VERDICTS

_FOLDER = "curation"


def path_of(name: str) -> Path:
    return home() / _FOLDER / f"{name}.json"


def read(name: str, lang: str | None = None) -> pl.DataFrame:
    """Return the decisions. With `lang`, refuse those that were made for another language."""
    path = path_of(name)
    if not path.exists():
        return NO_DECISIONS
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > CURATION_FORMAT:
            raise InputError(
                f"{path} is in curation format {stored['format']}, and this verbgraph reads "
                f"formats up to {CURATION_FORMAT}.",
                "Upgrade verbgraph. Nothing was changed.",
            )
        decisions = pl.DataFrame(stored["decisions"], NO_DECISIONS.schema)
        known = pl.col("relation").is_in(list(RELATIONS)) & pl.col("verdict").is_in(
            [*VERDICTS, UNDONE]
        )
        if len(decisions.drop("note").drop_nulls().filter(known)) < len(decisions):
            raise ValueError("a decision lacks a verb, a relation or a verdict")
        languages = {lang, stored["lang"]} - {None, UNKNOWN_LANGUAGE}
        if len(languages) > 1 and len(in_force(decisions)):
            raise InputError(
                f"The name {name} has curation in language {stored['lang']}, not {lang}.",
                f"Choose another `name=`, or `verbgraph drop {name}` and move {path} away.",
            )
        return decisions
    except (KeyError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise InputError(
            f"The curation in {path} cannot be read: {error}.",
            "Mend the file, or move it away: the decisions in the published graph then stand.",
        ) from error


def write(name: str, lang: str, decisions: pl.DataFrame) -> None:
    private_folder(_FOLDER)
    stored = {"format": CURATION_FORMAT, "lang": lang, "decisions": decisions.to_dicts()}
    with replacing_file(path_of(name)) as stream:
        stream.write(json.dumps(stored, ensure_ascii=False, indent=1).encode())
