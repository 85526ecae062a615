"""A decision on senses, as the journal keeps it."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from verbgraph.kg.schema.senses import SENSE, SENSE_ACTIONS


class SenseTraits(msgspec.Struct, frozen=True):
    """What a sense is known by. Its number is only for the reader: a rebuild may change it."""

    number: str
    headword: str
    is_sole: bool  # whether its headword had no other sense
    cues: dict[str, int]


class SenseDecided(msgspec.Struct, frozen=True, tag="sense", tag_field="kind", omit_defaults=True):
    verb: str
    action: Literal[SENSE_ACTIONS]  # type: ignore[valid-type]
    senses: tuple[SenseTraits, ...]
    title: str | None = None
    note: str | None = None
    undoes: int | None = None  # the place, from 0, of a decision among all those on senses

    def moved_to(self, verb: str) -> "SenseDecided":
        """Restate it for the lemma that its own was merged into.

        That verb has other uses too, so even a sole sense must be known again by its cues.
        """
        senses = tuple(
            replace(sense, headword=sense.headword.replace(self.verb, verb, 1), is_sole=False)
            for sense in self.senses
        )
        return replace(self, verb=verb, senses=senses)

    @property
    def numbers(self) -> str:
        return ", ".join(sense.number for sense in self.senses)

    @property
    def key(self) -> tuple[str, str, str]:
        """In a list of decisions it has "sense" for a relation, and then its senses' numbers."""
        return self.verb, SENSE.name, self.numbers + (f": {self.title}" if self.title else "")
