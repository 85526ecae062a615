"""The files of a pack: what they may hold, and reading them."""

import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from verbgraph.kg.base.errors import InputError, use_one_of
from verbgraph.kg.schema.verbs import WIDEST_GAP

VECTORS_FILE, DIMENSIONS = "vectors.npz", 128
# Of the pretrained vectors, only the encoders' put all languages in one space.
ENCODERS = ("labse", "mpnet")
SOURCES = ("words", *ENCODERS)
ENCODED = "labse"  # the one source that a build can compute for itself
MULTILINGUAL = Path(__file__).parent / "multilingual"  # what serves every language without labels

_Shape = TypeVar("_Shape")


class SchemeFile(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    word_classes: dict[str, list[str]] = {}  # word class: the tags that mean it
    roles: dict[str, list[str]] = {}  # role: the dependency labels that mean it
    features: dict[str, list[str]] = {}  # Name=Value: the tags that imply it
    markers: list[str] = []  # the labels of a word that opens a clause or an infinitive


class PackFile(SchemeFile, kw_only=True):
    name: str
    code: str | None = None
    parser: str | None = None
    dictionary: str | None = None
    dictionary_endings: dict[str, str] = {}
    schemes: tuple[str, ...] = ("ud",)
    infinitive_endings: list[str] = []
    stop_verbs: list[str] = []
    common_words: list[str] = []
    telltale_words: list[str] = []
    letters: dict[str, str] = {}
    variants: dict[str, str] = {}
    clitics: list[str] = []
    leading_marks: str = ""
    marked_objects: bool = False
    particle_first: bool = False
    passive_tags: list[str] = []
    passive_auxiliaries: list[str] = []
    perfect_auxiliaries: list[str] = []
    reflexive: str | None = None
    reflexive_first: bool = False
    prepositional_verbs: list[str] = []


class PatternsFile(msgspec.Struct, forbid_unknown_fields=True):
    patterns: dict[str, list[str]] = {}
    max_gap: Annotated[int, msgspec.Meta(ge=0, le=WIDEST_GAP)] = 4
    spellings: dict[str, list[str]] = {}
    not_after: dict[str, list[str]] = {}
    without: dict[str, list[str]] = {}


def read_toml(path: Path, shape: type[_Shape]) -> _Shape:
    try:
        text = unicodedata.normalize("NFC", path.read_text("utf-8-sig"))
        return msgspec.toml.decode(text, type=shape)
    except OSError as error:
        raise faulty(path, error.strerror) from error
    except (UnicodeDecodeError, msgspec.DecodeError) as error:
        raise faulty(path, error) from error


def require_known(what: str, value: str, choices: Collection[str], path: Path) -> str:
    if value not in choices:
        raise InputError(f"{path}: there is no {what} '{value}'.", use_one_of(choices))
    return value


def faulty(path: Path, cause: object) -> InputError:
    return InputError(
        f"{path}: {cause}.",
        f"Mend the pack, which is TOML in UTF-8. {Path(__file__).parent} has examples.",
    )
