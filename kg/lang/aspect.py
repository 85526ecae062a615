"""A pack's files for the aspect step: its cue words, and its labelled verbs and nouns."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import msgspec

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.files import faulty, read_toml, require_known
from verbgraph.kg.schema.aspect import (
    ASPECT_CLASSES,
    GRAMMATICAL_ASPECTS,
    IMPERFECTIVE,
    NOUN_TYPES,
    PERFECTIVE,
)

CUES_FILE = "aspect.toml"
_PAIRS = "pairs"

Labels = dict[str, tuple[str, str]]  # word: its label, and the source of that label
Entry = tuple[str, str, str]  # word, label, source


class Cues(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """Lemmas in lower case. de/aspect.toml explains each list."""

    imperative_tags: list[str] = []
    stop: list[str] = []
    convince: list[str] = []
    durations: list[str] = []
    within: list[str] = []
    time_units: list[str] = []
    since: list[str] = []
    carefully: list[str] = []
    deliberately: list[str] = []
    almost: list[str] = []


def load_cues(pack: LanguagePack) -> Cues:
    path = pack.folder / CUES_FILE
    return read_toml(path, Cues) if path.exists() else Cues()


def load_seeds(pack: LanguagePack) -> Labels:
    """Return the verbs that have an aspect class."""
    path = pack.folder / "aspect-seeds.toml"
    return _by_word(_entries(path, "aspect class", ASPECT_CLASSES), path)


def load_noun_types(pack: LanguagePack) -> Labels:
    path = pack.folder / "noun-types.toml"
    return _by_word(_entries(path, "type of noun", NOUN_TYPES), path)


def load_aspect_pairs(pack: LanguagePack) -> tuple[Labels, list[tuple[str, str, str]]]:
    """Return the verbs that have a grammatical aspect, and `imperfective, perfective, source`."""
    path = pack.folder / "aspect-pairs.toml"
    entries, pairs = [], {}
    for word, label, source in _entries(path, "list", [_PAIRS, *GRAMMATICAL_ASPECTS]):
        if label != _PAIRS:
            entries.append((word, label, source))
            continue
        first, _, second = word.partition(":")
        if not first or not second or ":" in second:
            raise faulty(path, f"'{word}' is not written as imperfective:perfective")
        entries += [(first, IMPERFECTIVE, source), (second, PERFECTIVE, source)]
        pairs[first, second] = source
    return _by_word(entries, path), [(*pair, source) for pair, source in pairs.items()]


def _entries(path: Path, what: str, known: Collection[str]) -> Iterator[Entry]:
    """Read a file that has a table for each source, and in it a string of words for each label."""
    sources = read_toml(path, dict[str, dict[str, str]]) if path.exists() else {}
    for source, lists in sources.items():
        for label, words in lists.items():
            require_known(what, label, known, path)
            yield from ((word.replace("_", " "), label, source) for word in words.lower().split())


def _by_word(entries: Iterable[Entry], path: Path) -> Labels:
    labels: Labels = {}
    for word, label, source in entries:
        if labels.setdefault(word, (label, source))[0] != label:
            raise faulty(path, f"'{word}' stands under two classes")
    return labels
