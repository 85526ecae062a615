"""Language packs. A pack is a folder of TOML files, named by its language code."""

import itertools
import tomllib
from dataclasses import dataclass
from importlib.resources import files

from kg.errors import NotFoundError

FIRST, SECOND, GAP = "X", "Y", "*"


@dataclass(frozen=True)
class Pattern:
    """A lexico-syntactic pattern that signals `relation` from X to Y."""

    text: str
    relation: str
    spellings: tuple[tuple[str, ...], ...]  # each is a sequence of X, Y, * and cue words
    not_after: str | None


@dataclass(frozen=True)
class LanguagePack:
    code: str
    name: str
    infinitive_endings: list[str]
    stop_verbs: list[str]
    word_classes: dict[str, list[str]]  # word class: the tags that mean it
    slots: dict[str, list[str]]  # slot: the dependency labels that fill it
    max_gap: int
    patterns: list[Pattern]


def languages() -> list[str]:
    folders = files(__name__).iterdir()
    return sorted(folder.name for folder in folders if folder.joinpath("pack.toml").is_file())


def load_pack(code: str) -> LanguagePack:
    code = code.lower()
    if code not in languages():
        raise NotFoundError(
            f"There is no language pack '{code}'.", f"Use --lang with: {', '.join(languages())}."
        )
    facts, table = (
        tomllib.loads(files(__name__).joinpath(code, name).read_text("utf-8"))
        for name in ("pack.toml", "patterns.toml")
    )
    patterns = [
        Pattern(text, relation, _spell(text, table["spellings"]), table["not_after"].get(text))
        for relation, texts in table["patterns"].items()
        for text in texts
    ]
    return LanguagePack(code=code, max_gap=table["max_gap"], patterns=patterns, **facts)


def _spell(text: str, spellings: dict[str, list[str]]) -> tuple[tuple[str, ...], ...]:
    choices = [spellings.get(word, [word]) for word in text.split()]
    return tuple(tuple(" ".join(choice).split()) for choice in itertools.product(*choices))
