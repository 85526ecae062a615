"""Language packs. A pack is a folder of TOML files: one of ours, or a user's own.

A language that has none gets the universal pack, which knows only Universal Dependencies.
"""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.lang.codes import Language, find_language
from verbgraph.kg.lang.files import (
    VECTORS_FILE,
    PackFile,
    PatternsFile,
    SchemeFile,
    read_toml,
    require_known,
)
from verbgraph.kg.lang.labels import ROLES, WORD_CLASSES, Labels
from verbgraph.kg.lang.patterns import Pattern, patterns_of
from verbgraph.kg.lang.spelling import LemmaSpelling
from verbgraph.kg.release.about import require_language

_PACKS = Path(__file__).parent
_SCHEMES = _PACKS / "schemes"
_UNIVERSAL = _PACKS / "universal"
PACK_FILE, PATTERNS_FILE = "pack.toml", "patterns.toml"


@dataclass(frozen=True)
class LanguagePack:
    """docs/packs.md says what each field means."""

    code: str
    name: str
    folder: Path
    parser: str | None
    dictionary: str | None
    dictionary_endings: dict[str, str]
    infinitive_endings: list[str]
    stop_verbs: list[str]
    common_words: list[str]
    telltale_words: list[str]
    spelling: LemmaSpelling
    marked_objects: bool
    particle_first: bool
    passive_tags: list[str]
    passive_auxiliaries: list[str]
    perfect_auxiliaries: list[str]
    reflexive: str | None
    reflexive_first: bool
    prepositional_verbs: list[str]
    tag_features: list[tuple[str, str]]  # a tag or a wildcard, and the Name=Value that it implies
    markers: list[str]
    word_classes: Labels
    roles: Labels  # by the label in lower case
    max_gap: int
    patterns: list[Pattern]

    @property
    def is_universal(self) -> bool:
        return self.folder == _UNIVERSAL


def languages() -> list[str]:
    return sorted(path.parent.name for path in _PACKS.glob(f"*/{PACK_FILE}"))


def languages_with_vectors() -> list[str]:
    return [code for code in languages() if (_PACKS / code / VECTORS_FILE).is_file()]


def load_pack(lang: str | os.PathLike[str]) -> LanguagePack:
    """Load one of our packs by its code, a user's by its folder, or else the universal one."""
    if isinstance(lang, str) and lang.lower() in languages():
        return _read_pack(_PACKS / lang.lower())
    folder = Path(lang).expanduser().absolute()
    if (folder / PACK_FILE).is_file():
        return _read_pack(folder)
    language = find_language(lang) if isinstance(lang, str) else None
    if language is None:
        raise NotFoundError(
            f"There is no language pack '{lang}', and no language has that code.",
            f"Give `lang=` an ISO 639 code such as pl or grc, or a folder that has a {PACK_FILE}. "
            f"These have packs: {', '.join(languages())}.",
        )
    return load_pack(language.code) if language.code in languages() else universal_pack(language)


def universal_pack(language: Language) -> LanguagePack:
    facts = PackFile(
        name=language.name, code=language.code, parser=language.parser, marked_objects=True
    )
    return _pack(facts, _UNIVERSAL)


def _read_pack(folder: Path) -> LanguagePack:
    return _pack(read_toml(folder / PACK_FILE, PackFile), folder)


def _pack(facts: PackFile, folder: Path) -> LanguagePack:
    path, patterns_path = folder / PACK_FILE, folder / PATTERNS_FILE
    table = read_toml(patterns_path, PatternsFile) if patterns_path.exists() else PatternsFile()
    spelling = LemmaSpelling.of(facts, path)
    schemes = [*(_scheme(name, path) for name in facts.schemes), facts]
    roles = _meanings((scheme.roles for scheme in schemes), ROLES, path)
    return LanguagePack(
        code=require_language(facts.code or folder.resolve().name),
        name=facts.name,
        folder=folder,
        parser=facts.parser,
        dictionary=facts.dictionary,
        dictionary_endings=facts.dictionary_endings,
        infinitive_endings=_lowered(facts.infinitive_endings),
        stop_verbs=_lowered(facts.stop_verbs),
        common_words=spelling.in_each_script(_lowered(facts.common_words)),
        telltale_words=spelling.in_each_script(_lowered(facts.telltale_words)),
        spelling=spelling,
        marked_objects=facts.marked_objects,
        particle_first=facts.particle_first,
        passive_tags=facts.passive_tags,
        passive_auxiliaries=_lowered(facts.passive_auxiliaries),
        perfect_auxiliaries=_lowered(facts.perfect_auxiliaries),
        reflexive=facts.reflexive,
        reflexive_first=facts.reflexive_first,
        prepositional_verbs=facts.prepositional_verbs,
        tag_features=[
            (t, name) for s in schemes for name, tags in s.features.items() for t in tags
        ],
        markers=_lowered([label for scheme in schemes for label in scheme.markers]),
        word_classes=Labels(_meanings((s.word_classes for s in schemes), WORD_CLASSES, path)),
        roles=Labels({label.lower(): role for label, role in roles.items()}),
        max_gap=table.max_gap,
        patterns=patterns_of(table, patterns_path, spelling),
    )


def _scheme(name: str, named_in: Path) -> SchemeFile:
    known = {path.stem: path for path in sorted(_SCHEMES.glob("*.toml"))}
    return read_toml(known[require_known("scheme", name.lower(), known, named_in)], SchemeFile)


def _meanings(
    tables: Iterable[dict[str, list[str]]], known: Collection[str], path: Path
) -> dict[str, str]:
    """Map each label to its meaning. A later table overrides an earlier one."""
    return {
        label: require_known("word class or role", meaning, known, path)
        for table in tables
        for meaning, labels in table.items()
        for label in labels
    }


def _lowered(words: list[str]) -> list[str]:
    return [word.lower() for word in words]
