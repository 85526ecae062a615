"""The file in which a home keeps a resource's curation, apart from every release."""

from pathlib import Path
from typing import Literal

import msgspec
import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import replacing_file
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.release.about import UNKNOWN_LANGUAGE
from verbgraph.kg.release.curation import NO_DECISIONS, UNDONE, in_force
from verbgraph.kg.release.manifest import Versioned
from verbgraph.kg.schema import CURATION_FORMAT
from verbgraph.kg.schema.verbs import RELATIONS, VERDICTS

_FOLDER = "curation"


class _Decision(msgspec.Struct):
    source: str
    target: str
    relation: Literal[tuple(RELATIONS)]  # type: ignore[valid-type]
    verdict: Literal[(*VERDICTS, UNDONE)]  # type: ignore[valid-type]
    note: str | None = None


class _Journal(Versioned):
    lang: str
    decisions: list[_Decision]


def path_of(name: str) -> Path:
    return home() / _FOLDER / f"{name}.json"


def read(name: str, lang: str | None = None) -> pl.DataFrame:
    """Return the decisions. With `lang`, refuse those that were made for another language."""
    path = path_of(name)
    if not path.exists():
        return NO_DECISIONS
    text = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    try:
        if (version := msgspec.json.decode(text, type=Versioned).format) > CURATION_FORMAT:
            raise InputError(
                f"{path} is in curation format {version}, and this verbgraph reads "
                f"formats up to {CURATION_FORMAT}.",
                "Upgrade verbgraph. Nothing was changed.",
            )
        stored = msgspec.json.decode(text, type=_Journal)
    except ValueError as error:
        raise InputError(
            f"The curation in {path} cannot be read: {error}.",
            "Mend the file, or move it away: the decisions in the published graph then stand.",
        ) from error
    decisions = pl.DataFrame(msgspec.to_builtins(stored.decisions), NO_DECISIONS.schema)
    if len({lang, stored.lang} - {None, UNKNOWN_LANGUAGE}) > 1 and len(in_force(decisions)):
        raise InputError(
            f"The name {name} has curation in language {stored.lang}, not {lang}.",
            f"Choose another `name=`, or `verbgraph drop {name}` and move {path} away.",
        )
    return decisions


def write(name: str, lang: str, decisions: pl.DataFrame) -> None:
    private_folder(_FOLDER)
    stored = {"format": CURATION_FORMAT, "lang": lang, "decisions": decisions.to_dicts()}
    with replacing_file(path_of(name)) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(stored), indent=1))
