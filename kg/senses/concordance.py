"""A concordance in which a headword, such as "vratiti se", can be looked up like a verb."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from verbgraph.kg.usage.collocations import COLLOCATION
from verbgraph.kg.usage.concordance import ConcordanceFolder, VerbUses

# For each headword: its verb, and the numbers that the build gave its senses.
Headwords = Mapping[str, tuple[str, Sequence[str]]]


class HeadwordConcordance(ConcordanceFolder):
    """Only the lines have senses, so a headword of a sampled verb has estimated counts."""

    def __init__(self, folder: Path, headwords: Headwords) -> None:
        super().__init__(folder)
        self._headwords = headwords

    def verb_in_parts(self, verb: str | None) -> dict[str, int]:
        if verb is None or verb not in self._headwords:
            return super().verb_in_parts(verb)
        whole, own = self._split(verb, None)
        scale = whole.frequency / max(len(whole.lines), 1)
        return {
            part: round(n * scale) for part, n in own.group_by("part").len().sort("part").rows()
        }

    def uses(self, verb: str, part: str | None) -> VerbUses:
        if verb not in self._headwords:
            return super().uses(verb, part)
        whole, own = self._split(verb, part)
        frequency = round(whole.frequency * len(own) / max(len(whole.lines), 1))
        return VerbUses(frequency, own, whole.slots.join(own, "id", "semi"))

    def counts(self, verb: str, part: str | None) -> pl.DataFrame:
        if verb not in self._headwords:
            return super().counts(verb, part)
        own = self.uses(verb, part)
        scale = own.frequency / max(len(own.lines), 1)
        counted = own.slots.group_by(COLLOCATION).agg(count=pl.col("id").n_unique() * scale)
        counted = counted.with_columns(slot_count=pl.sum("count").over("slot"))
        names = ["count", "slot_count"]
        whole = super().counts(self._headwords[verb][0], part).drop(names)
        return whole.join(counted.with_columns(pl.col(names).round().cast(int)), COLLOCATION)

    def _split(self, headword: str, part: str | None) -> tuple[VerbUses, pl.DataFrame]:
        """Return the uses of the whole verb, and the lines of the headword."""
        verb, numbers = self._headwords[headword]
        whole = super().uses(verb, part)
        return whole, whole.lines.filter(pl.col("sense").is_in(numbers))
