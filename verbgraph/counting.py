"""The counting pass over a corpus: shards are read in order and counted on threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import polars as pl

from kg.lang import LanguagePack
from kg.progress import Reporter
from kg.relations.counts import Counts, count, fold_lemmas, merge
from loaders.conllu import parse_shard
from loaders.corpus import CorpusFile
from loaders.shards import SHARD_BYTES, Shard, cut_shards
from verbgraph.vetting import Tally, Vetting, tally_files

# Each thread holds a shard and its tables, and Polars spreads each step over all cores anyway.
_MOST_THREADS = 6
_ROWS_BEFORE_MERGING = 2_000_000


class CountedCorpus(NamedTuple):
    counts: Counts
    sentences: int
    skipped: pl.DataFrame


class CountedShard(NamedTuple):
    counts: Counts
    tallies: dict[str, Tally]
    skipped: pl.DataFrame
    stored_bytes: int


def count_shard(shard: Shard, pack: LanguagePack) -> CountedShard:
    parsed = parse_shard(shard, pack)
    stored_bytes = sum(piece.stored_bytes for piece in shard)
    return CountedShard(
        count(parsed.table, pack), tally_files(parsed, pack), parsed.skipped, stored_bytes
    )


def count_corpus(
    files: Sequence[CorpusFile],
    pack: LanguagePack,
    vetting: Vetting,
    reporter: Reporter,
    shard_bytes: int = SHARD_BYTES,
) -> CountedCorpus:
    parts: list[Counts] = []
    done = tokens = waiting = 0
    with reporter.step("Counting", sum(file.size for file in files)) as advance:
        for shard in _in_order(partial(count_shard, pack=pack), cut_shards(files, shard_bytes)):
            vetting.add(shard.tallies, shard.skipped)
            parts.append(shard.counts)
            waiting += shard.counts.rows
            # Merging only when the new rows outnumber the merged ones keeps the work linear.
            if waiting > max(_ROWS_BEFORE_MERGING, parts[0].rows):
                parts, waiting = [merge(parts)], 0
            done, tokens = done + shard.stored_bytes, tokens + shard.counts.tokens
            advance(done, tokens)
    skipped = vetting.finish(files)
    return CountedCorpus(fold_lemmas(merge(parts)), vetting.total["sentences"], skipped)


def _in_order(
    work: Callable[[Shard], CountedShard], shards: Iterable[Shard]
) -> Iterator[CountedShard]:
    """Map over threads without reading far ahead, as `Executor.map` would."""
    threads = min(pl.thread_pool_size(), _MOST_THREADS)
    running: deque[Future[CountedShard]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for shard in shards:
            running.append(pool.submit(work, shard))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
