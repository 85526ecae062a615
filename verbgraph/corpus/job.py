"""Counting one shard: the same function on a thread and on a cluster."""

import io
from dataclasses import dataclass
from typing import NamedTuple

from verbgraph.corpus.vetting import tally_files
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.counters import Counter, Tables
from verbgraph.loaders.corpus.columns import parse_shard
from verbgraph.loaders.corpus.shards import Shard

VETTING = "vetting"


class PieceId(NamedTuple):
    file: str
    sha256: str
    layout: str
    number: int
    is_last: bool
    stored_bytes: int
    lines: int
    level: int


class CountedShard(NamedTuple):
    pieces: list[PieceId]
    tokens: int
    is_complete: bool  # whether the sampled counters worked on it too
    files: dict[str, bytes]  # each table as Parquet, named COUNTER.TABLE


@dataclass(frozen=True)
class Job:
    """Its `repr` keys the cache."""

    pack: LanguagePack
    counters: dict[str, Counter]

    def count_shard(self, task: tuple[Shard, bool]) -> CountedShard:
        """Count a shard, given whether it is in the sample."""
        shard, in_sample = task
        counters = {
            name: own for name, own in self.counters.items() if in_sample or not own.sampled
        }
        detailed = any(counter.detailed for counter in counters.values())
        parsed = parse_shard(shard, self.pack, detailed)
        found = {name: counter.count(parsed.table) for name, counter in counters.items()}
        found[VETTING] = {"tallies": tally_files(parsed, self.pack), "skipped": parsed.skipped}
        return CountedShard(
            piece_ids(shard), len(parsed.table.tokens), in_sample, _as_parquet(found)
        )


def piece_ids(shard: Shard) -> list[PieceId]:
    return [
        PieceId(
            p.file,
            p.sha256,
            repr(p.layout),
            p.number,
            p.is_last,
            p.stored_bytes,
            p.line_ends,
            p.level,
        )
        for p in shard
    ]


def _as_parquet(found: dict[str, Tables]) -> dict[str, bytes]:
    files = {}
    for counter, tables in found.items():
        for name, table in tables.items():
            stream = io.BytesIO()
            table.write_parquet(stream, compression_level=1, statistics=False)
            files[f"{counter}.{name}"] = stream.getvalue()
    return files
