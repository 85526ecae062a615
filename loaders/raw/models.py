"""Finding and loading a spaCy model."""

import functools
import hashlib
import importlib.util
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.extras import model_download, require_extra
from verbgraph.kg.base.files import sha256
from verbgraph.kg.lang import LanguagePack, languages

if TYPE_CHECKING:
    from spacy.language import Language

_UNUSED_COMPONENTS = ["ner", "senter", "entity_linker", "textcat", "spancat"]


@dataclass(frozen=True)
class Model:
    """Its `repr` keys the cache of parses."""

    title: str  # its name and version, which a release records
    fingerprint: str
    place: str = field(repr=False)  # a package or a folder


def find_model(pack: LanguagePack, parser: str | None) -> Model:
    """Identify a model without loading it, so that a cached parse costs nothing."""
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
    folder = Path(place).expanduser()
    if (folder / "meta.json").is_file():
        folder = folder.resolve()
        place = str(folder)
    elif place.isidentifier() and (spec := importlib.util.find_spec(place)) and spec.origin:
        folder = Path(spec.origin).parent
    else:
        raise _missing(place)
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
    import spacy

    folder = Path(model.place)
    # A model's package that is given as a folder holds the model in a folder of its own.
    place = folder / model.title if (folder / model.title).is_dir() else model.place
    try:
        return spacy.load(place, exclude=_UNUSED_COMPONENTS)
    except (OSError, ValueError, ImportError) as error:
        name = model.title.rpartition("-")[0]
        raise InputError(
            f"The model {model.title} cannot be loaded: {str(error).strip().splitlines()[0]}",
            f"Install it on each machine that parses: {model_download(name)}",
        ) from error


def _is_own(lang: str, pack: LanguagePack) -> bool:
    return (pack.parser or "").startswith(f"{lang}_")


def _missing(place: str) -> InputError:
    if not place.isidentifier():
        return InputError(
            f"{place} is not a spaCy model.", "Give `parser=` a folder that has a meta.json."
        )
    return InputError(
        f"The spaCy model {place} is not installed.", f"Install it with: {model_download(place)}"
    )
