"""A pack's patterns on the dependency tree, such as `X & i onda Y`. See docs/packs.md."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.files import faulty, read_toml
from verbgraph.kg.lang.patterns import FIRST, SECOND, require_relation

COORDINATED, SUBORDINATED = "&", ">"
NEGATED, SHARED_OBJECT = "NOT", "OBJ"
WRITTEN_FILE, HARVESTED_FILE = "tree-patterns.toml", "harvested-patterns.toml"
_JOINT = re.compile(rf"\s([{COORDINATED}{SUBORDINATED}])\s")
_MOST_PATTERNS = 1_000


class TreePatternsFile(msgspec.Struct, forbid_unknown_fields=True):
    patterns: dict[str, list[str]] = {}
    negations: list[str] = []
    states: list[str] = []


@dataclass(frozen=True)
class Clause:
    """What a pattern asks of one verb."""

    words: tuple[tuple[str, ...], ...]  # one of each group must hang on the verb
    negated: bool | None  # None where the pattern spells a negation out, as in "not only"

    def includes(self, other: "Clause") -> bool:
        if (self.negated, len(self.words)) != (other.negated, len(other.words)):
            return False
        return all({*one} >= {*two} for one, two in zip(self.words, other.words, strict=True))


@dataclass(frozen=True)
class TreePattern:
    text: str
    relation: str
    joint: str
    left: Clause  # the earlier of coordinated verbs, or else the governing one
    right: Clause
    x_is_left: bool
    shared_object: bool

    def includes(self, other: "TreePattern") -> bool:
        """Tell whether `other` is this pattern, with the same or fewer choices at each `|`."""
        alike = replace(other, text=self.text, left=self.left, right=self.right) == self
        return alike and self.left.includes(other.left) and self.right.includes(other.right)


@dataclass(frozen=True)
class TreePatterns:
    patterns: tuple[TreePattern, ...]
    negations: tuple[str, ...]
    states: tuple[str, ...] = ()  # verbs that name no action, and so have no place in an order


def tree_patterns_of(pack: LanguagePack) -> TreePatterns:
    """Read the written patterns, then the harvested ones. A pack may lack either file."""
    paths = [pack.folder / name for name in (WRITTEN_FILE, HARVESTED_FILE)]
    files = {path: read_toml(path, TreePatternsFile) for path in paths if path.exists()}
    negations = tuple(word.lower() for file in files.values() for word in file.negations)
    patterns = {
        (relation, text): parse_pattern(text, require_relation(relation, path), negations, path)
        for path, file in files.items()
        for relation, texts in file.patterns.items()
        for text in texts
    }
    if len(patterns) > _MOST_PATTERNS:
        raise faulty(pack.folder, f"it has more than {_MOST_PATTERNS:,} tree patterns")
    states = tuple(verb.lower() for file in files.values() for verb in file.states)
    spelled = (_in_each_script(pattern, pack) for pattern in patterns.values())
    negations = tuple(pack.spelling.in_each_script(negations))
    return TreePatterns(tuple(spelled), negations, states)


def _in_each_script(pattern: TreePattern, pack: LanguagePack) -> TreePattern:
    left, right = (
        replace(clause, words=tuple(tuple(pack.spelling.in_each_script(g)) for g in clause.words))
        for clause in (pattern.left, pattern.right)
    )
    return replace(pattern, left=left, right=right)


def parse_pattern(text: str, relation: str, negations: tuple[str, ...], path: Path) -> TreePattern:
    parts = [part.split() for part in _JOINT.split(text)]
    verbs = [[word for word in side if word in (FIRST, SECOND)] for side in parts[::2]]
    if sorted(verbs) != [[FIRST], [SECOND]]:
        raise faulty(
            path, f"'{text}' needs X and Y on either side of one {COORDINATED} or {SUBORDINATED}"
        )
    left, (joint,), right = parts
    return TreePattern(
        text,
        relation,
        joint,
        _clause(left, negations),
        _clause(right, negations),
        x_is_left=FIRST in left,
        shared_object=SHARED_OBJECT in left + right,
    )


def _clause(elements: list[str], negations: tuple[str, ...]) -> Clause:
    marks = (FIRST, SECOND, NEGATED, SHARED_OBJECT)
    words = tuple(tuple(word.lower().split("|")) for word in elements if word not in marks)
    spells_negation = any(word in negations for group in words for word in group)
    return Clause(words, None if spells_negation else NEGATED in elements)
