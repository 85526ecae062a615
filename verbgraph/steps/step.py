"""A step that is ready to run, and what it adds to a release."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kg.counting import Counter, Counts, Tables
from kg.words.lexicon import Lexicon


@dataclass(frozen=True)
class Found:
    tables: Tables  # by the name of their kind in the schema
    summary: dict[str, str]  # a word, and the line that the build's summary gives it
    figures: dict[str, int] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)  # what the release records as used


@dataclass(frozen=True)
class Step:
    counter: Counter  # what to count in each shard
    finish: Callable[[Counts, Lexicon], Found]
