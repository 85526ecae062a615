"""A pack's lexico-syntactic patterns."""

import itertools
import math
from dataclasses import dataclass
from pathlib import Path

from verbgraph.kg.lang.files import PatternsFile, faulty, require_known
from verbgraph.kg.lang.spelling import LemmaSpelling
from verbgraph.kg.schema.verbs import RELATIONS

FIRST, SECOND, GAP = "X", "Y", "*"
_MOST_SPELLINGS = 1_000
_MOST_GAPS = 3


@dataclass(frozen=True)
class Pattern:
    """A lexico-syntactic pattern that signals `relation` from X to Y."""

    text: str
    relation: str
    spellings: tuple[tuple[str, ...], ...]  # each is a sequence of X, Y, * and cue words
    not_after: tuple[str, ...]  # words that it does not count after
    without: tuple[str, ...]  # verbs that it does not count for


def patterns_of(table: PatternsFile, path: Path, spelling: LemmaSpelling) -> list[Pattern]:
    patterns = []
    for relation, texts in table.patterns.items():
        require_relation(relation, path)
        for text in dict.fromkeys(texts):
            spellings = _spell(text, table.spellings, path)
            not_after, without = (
                tuple(word.lower() for word in words.get(text, ()))
                for words in (table.not_after, table.without)
            )
            other = (tuple(map(spelling.in_other_script, way)) for way in spellings)
            spellings = tuple(dict.fromkeys([*spellings, *other]))
            not_after = tuple(spelling.in_each_script(not_after))
            patterns.append(Pattern(text, relation, spellings, not_after, without))
    if unknown := {*table.not_after, *table.without} - {pattern.text for pattern in patterns}:
        raise faulty(path, f"'{min(unknown)}' has a condition, but is not among the patterns")
    return patterns


def require_relation(relation: str, path: Path) -> str:
    return require_known("relation", relation, RELATIONS, path)


def _spell(text: str, spellings: dict[str, list[str]], path: Path) -> tuple[tuple[str, ...], ...]:
    choices = [spellings.get(word, [word]) for word in text.split()]
    if not 0 < math.prod(map(len, choices)) <= _MOST_SPELLINGS:
        raise faulty(path, f"'{text}' must have 1 to {_MOST_SPELLINGS:,} spellings")
    spelled = tuple(
        tuple(word if word in (FIRST, SECOND) else word.lower() for word in " ".join(way).split())
        for way in itertools.product(*choices)
    )
    for way in spelled:
        has_cue = set(way) - {FIRST, SECOND, GAP}
        if (way.count(FIRST), way.count(SECOND)) != (1, 1) or not has_cue:
            raise faulty(path, f"'{text}' needs one X, one Y and a cue word, with spaces between")
        if way.count(GAP) > _MOST_GAPS:
            raise faulty(path, f"'{text}' has more than {_MOST_GAPS} gaps")
    return spelled
