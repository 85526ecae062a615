"""A concordance as a folder of Parquet files, sorted so that one verb's rows are read at once.

format.json          its version
parts.parquet        part, tokens
verbs.parquet        verb, batch: the listed verbs, and the N of the files that hold each
frequencies.parquet  part, verb, count: also of verbs that are not listed
lines-N.parquet      each verb's sampled uses, with their sentences
slots-N.parquet      their dependents that fill a slot
counts-N.parquet     the collocations of all uses
counts-in-parts-N.parquet, words-N.parquet  the same, and each word's frequency, by part
senses.parquet       verb, id, sense, if the build found senses
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.schema.usage import CONCORDANCE_FORMAT
from verbgraph.kg.usage.collocations import COLLOCATION, ranked

FORMAT_FILE = "format.json"
_ROWS_IN_A_GROUP = 8_192


def write_table(folder: Path, name: str, table: pl.DataFrame) -> None:
    """The statistics of each group of rows let a reader skip the other verbs."""
    path = folder / f"{name}.parquet"
    table.write_parquet(path, compression_level=1, row_group_size=_ROWS_IN_A_GROUP)


def write_format(folder: Path) -> None:
    (folder / FORMAT_FILE).write_text(json.dumps({"format": CONCORDANCE_FORMAT}))


@dataclass(frozen=True)
class VerbUses:
    """What a concordance has of one verb, in the whole corpus or in one part."""

    frequency: int
    lines: pl.DataFrame
    slots: pl.DataFrame


class ConcordanceFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        if json.loads((folder / FORMAT_FILE).read_bytes())["format"] > CONCORDANCE_FORMAT:
            raise InputError(
                f"The concordance in {folder} was written by a later verbgraph.",
                "Upgrade verbgraph, or build the resource again.",
            )

    @cached_property
    def parts(self) -> dict[str, int]:
        """The number of tokens in each part."""
        return dict(self._scan("parts").collect().iter_rows())

    def frequencies(self, part: str | None) -> pl.DataFrame:
        """Return `verb, count, listed`."""
        rows = _within(self._scan("frequencies"), part).group_by("verb").agg(pl.sum("count"))
        listed = self._scan("verbs").select("verb", listed=True)
        return rows.join(listed, on="verb", how="left").fill_null(False).collect()

    def verb_in_parts(self, verb: str | None) -> dict[str, int]:
        """Count the uses of one verb, or of all, in each part that has any."""
        rows = self._scan("frequencies").filter(True if verb is None else pl.col("verb") == verb)
        return dict(rows.group_by("part").agg(pl.sum("count")).sort("part").collect().iter_rows())

    def uses(self, verb: str, part: str | None) -> VerbUses:
        lines = _within(self._of_verb("lines", verb), part)
        if (self._folder / "senses.parquet").exists():
            senses = self._scan("senses").filter(verb=verb).select("id", "sense")
            lines = lines.join(senses, on="id", how="left", maintain_order="left")
        else:
            lines = lines.with_columns(sense=pl.lit(None, pl.String))
        by_part = self.verb_in_parts(verb)
        frequency = sum(by_part.values()) if part is None else by_part.get(part, 0)
        return VerbUses(frequency, lines.collect(), self._of_verb("slots", verb).collect())

    def counts(self, verb: str, part: str | None) -> pl.DataFrame:
        """Return all of a verb's collocations, with the counts that logDice needs."""
        if part is None or len(self.parts) == 1:
            return self._of_verb("counts", verb).collect()
        words = pl.concat(self._scan(path.stem) for path in self._files("words-*"))
        counts = self._of_verb("counts-in-parts", verb).filter(part=part).drop("part")
        words = words.filter(part=part).select("word", "word_count")
        return counts.join(words, on="word", how="left").collect()

    def sketch(self, verb: str, part: str | None) -> tuple[VerbUses, pl.DataFrame]:
        uses = self.uses(verb, part)
        slots = uses.slots.select("id", "name", *COLLOCATION)
        tokens = sum(self.parts.values()) if part is None else self.parts[part]
        counts = self.counts(verb, part).with_columns(verb_share=uses.frequency / tokens)
        return uses, ranked(counts, uses.lines, slots)

    def _of_verb(self, name: str, verb: str) -> pl.LazyFrame:
        """A verb that only a curator added has no rows."""
        if (batch := self._batches.get(verb)) is None:
            return self._scan(next(self._files(f"{name}-[0-9]*")).stem).clear()
        return self._scan(f"{name}-{batch}").filter(verb=verb)

    @cached_property
    def _batches(self) -> dict[str, int]:
        return dict(self._scan("verbs").collect().iter_rows())

    def _files(self, pattern: str) -> Iterator[Path]:
        return iter(sorted(self._folder.glob(f"{pattern}.parquet")))

    def _scan(self, name: str) -> pl.LazyFrame:
        path = self._folder / f"{name}.parquet"
        return pl.scan_parquet(path, glob=False, hive_partitioning=False)


def _within(rows: pl.LazyFrame, part: str | None) -> pl.LazyFrame:
    return rows if part is None else rows.filter(part=part)
