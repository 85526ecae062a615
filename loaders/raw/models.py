"""Finding and loading a spaCy model."""

import functools
import hashlib
import importlib.util
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.extras import install_command, require_extra
from verbgraph.kg.base.files import sha256
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.lang import LanguagePack, languages
from verbgraph.loaders.raw.model_downloads import can_be_fetched, fetched_model

if TYPE_CHECKING:
    from spacy.language import Language

_UNUSED_COMPONENTS = ["ner", "senter", "entity_linker", "textcat", "spancat"]


@dataclass(frozen=True)
class Model:
    """Its `repr` keys the cache of parses."""

    title: str  # its name and version, which a release records
    fingerprint: str
    place: str = field(repr=False)  # a model's name or a folder


def find_model(pack: LanguagePack, parser: str | None, reporter: Reporter = SILENT) -> Model:
    """Identify a model without loading it, so that a cached parse costs nothing.

    One of spaCy's own that is not installed is downloaded.
    """
    place = parser or pack.parser
    if not place:
        raise InputError(
            f"spaCy has no model for raw {pack.name} text."
            if pack.is_universal
            else f"The {pack.name} pack names no parser for raw text.",
            "Parse it into CoNLL-U first, as UDPipe and Stanza do, or give `parser=` a spaCy "
            "model's name or folder.",
        )
    require_extra("text", "Raw text")
    if ((given := Path(place).expanduser()) / "meta.json").is_file():
        place = str(given.resolve())
    folder = _folder_of(place, reporter)
    try:
        meta = json.loads((folder / "meta.json").read_bytes())
        lang, title = meta["lang"], f"{meta['lang']}_{meta['name']}-{meta['version']}"
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _missing(place) from error
    # A language with no model of its own may borrow a neighbour's.
    if lang != pack.code and {lang, pack.code} <= {*languages()} and not _is_own(lang, pack):
        raise InputError(
            f"The model {title} is not for {pack.name}.", "Give `parser=` a model of `lang=`."
        )
    # A model that is trained again in its folder keeps its name and version.
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    fingerprint = hashlib.sha256("".join(map(sha256, files)).encode()).hexdigest()
    return Model(title, fingerprint, place)


@functools.cache
def load_model(model: Model) -> "Language":
    """A Dask worker that lacks one of spaCy's models fetches its own copy."""
    import spacy

    folder = _folder_of(model.place, SILENT)
    try:
        if _installed(model.place):
            return spacy.load(model.place, exclude=_UNUSED_COMPONENTS)
        # A model's package that is given as a folder holds the model in a folder of its own.
        inner = folder / model.title
        return spacy.load(inner if inner.is_dir() else folder, exclude=_UNUSED_COMPONENTS)
    except (OSError, ValueError, ImportError) as error:
        needed = json.loads((folder / "meta.json").read_bytes()).get("requirements")
        raise InputError(
            f"The model {model.title} cannot be loaded: {str(error).strip().splitlines()[0]}",
            f"Install what it needs on each machine that parses: {install_command(needed)}"
            if needed
            else f"Replace {folder} with a whole copy. If verbgraph downloaded it, just delete it.",
        ) from error


def _folder_of(place: str, reporter: Reporter) -> Path:
    if (Path(place) / "meta.json").is_file():
        return Path(place)
    if installed := _installed(place):
        return installed
    if can_be_fetched(place):
        return fetched_model(place, reporter)
    raise _missing(place)


def _installed(name: str) -> Path | None:
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    return Path(spec.origin).parent if spec and spec.origin else None


def _is_own(lang: str, pack: LanguagePack) -> bool:
    return (pack.parser or "").startswith(f"{lang}_")


def _missing(place: str) -> InputError:
    return InputError(
        f"{place} is not a spaCy model that is installed or can be downloaded.",
        "Give `parser=` a name such as en_core_web_md, or a folder that has a meta.json.",
    )
