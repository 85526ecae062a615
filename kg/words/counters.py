"""How a method reads a corpus: it turns each shard into small tables, which are merged later."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

import polars as pl

from verbgraph.kg.words.tokens import TokenTable

Tables = dict[str, pl.DataFrame]

_ROWS_BEFORE_MERGING = 2_000_000


class Counter(Protocol):
    """A frozen dataclass. Its `repr` keys the cache, so its fields are all that it depends on."""

    @property
    def detailed(self) -> bool:
        """Whether it needs the token table's `tag`, `features` and `label`."""

    @property
    def sampled(self) -> bool:
        """Whether it works on only a sample of a corpus that is larger than `sample_above`."""

    def count(self, table: TokenTable) -> Tables:
        """Return the same tables, with the same column types, for every shard."""


class Counts(Protocol):
    """What one counter made of every shard. It stays on disk, and the shards have no set order."""

    def scan(self, table: str) -> pl.LazyFrame:
        """Return one table's rows from all shards."""

    def shards(self) -> Iterator[Tables]: ...


def merged(parts: Iterable[Tables], merge: Callable[[Sequence[Tables]], Tables]) -> Tables:
    """Merge parts a few at a time, so that they are never all in memory."""
    held: list[Tables] = []
    waiting = 0
    for part in parts:
        held.append(part)
        waiting += _rows(part)
        # Merging only when the new rows outnumber the merged ones keeps the work linear.
        if waiting > max(_ROWS_BEFORE_MERGING, _rows(held[0])):
            held, waiting = [merge(held)], 0
    return merge(held)


def tally(rows: pl.DataFrame) -> pl.DataFrame:
    """Return the distinct rows, each with its `count`."""
    return rows.group_by(rows.columns).agg(count=pl.len().cast(pl.Int64))


def add_up(counts: pl.LazyFrame) -> pl.DataFrame:
    """Sum the `count` of rows that are otherwise equal."""
    return counts.group_by(pl.exclude("count")).agg(pl.sum("count")).collect(engine="streaming")


def _rows(tables: Tables) -> int:
    return sum(map(len, tables.values()))
