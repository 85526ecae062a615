"""What a step adds to a release."""

from dataclasses import dataclass, field

from kg.counting import Tables


@dataclass(frozen=True)
class Found:
    tables: Tables  # by the name of their kind in the schema
    summary: dict[str, str]  # a word, and the line that the build's summary gives it
    figures: dict[str, int] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)  # what the release records as used
