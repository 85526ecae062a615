"""Reading a corpus once: raw text is parsed, shards are counted, and both are cached."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

import polars as pl

from verbgraph.corpus import workers
from verbgraph.corpus.cache import CountCache, StoredCounts, StoredShard, forget_unused_counts
from verbgraph.corpus.cache_keys import code_behind, key_of
from verbgraph.corpus.cluster import dask_workers
from verbgraph.corpus.job import VETTING, Job, piece_ids
from verbgraph.corpus.parses import parsed_files
from verbgraph.corpus.vetting import Vetting
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.manifest import InputRecord, described_input
from verbgraph.kg.words.counters import Counts
from verbgraph.loaders.corpus.files import FoundFile
from verbgraph.loaders.corpus.formats import Layout, Raw
from verbgraph.loaders.corpus.shards import SHARD_BYTES, Piece, Shard, cut, gather
from verbgraph.loaders.corpus.sources import Pipe, Source, open_source
from verbgraph.loaders.raw.models import find_model
from verbgraph.settings import Settings


@dataclass(frozen=True)
class CountedCorpus:
    counts: dict[str, Counts]  # by the counter's name
    inputs: list[InputRecord]  # as a release records them
    parser: str | None  # the model, if there was raw text
    sentences: int
    skipped: pl.DataFrame
    cached_tokens: int  # those that an earlier build had counted


def count_corpus(
    files: Sequence[FoundFile],
    job: Job,
    settings: Settings,
    reporter: Reporter,
    *,
    scheduler: str | None = None,
    list_skipped: bool = False,
    shard_bytes: int = SHARD_BYTES,
) -> CountedCorpus:
    with reporter.step("Taking the inputs' checksums"):
        given = [open_source(file, settings.encoding, settings.columns) for file in files]
    sources: list[Source] = [source for source in given if isinstance(source.format, Layout)]
    model = None
    if raw := [source for source in given if isinstance(source.format, Raw)]:
        model = find_model(job.pack, settings.parser, reporter)
        parsers = dask_workers(scheduler) if scheduler else workers.processes()
        sources += parsed_files(raw, job.pack, model, settings.text_field, parsers, reporter)

    forget_unused_counts()
    cache = CountCache(key_of(code_behind(job), job, settings.encoding, shard_bytes))
    vetting = Vetting(job.pack, settings.max_malformed, reporter, list_skipped)
    counters = dask_workers(scheduler) if scheduler else workers.threads()
    shards: list[StoredShard] = []
    done = tokens = cached = 0
    total = None if any(isinstance(s, Pipe) for s in sources) else sum(s.size for s in sources)
    with reporter.step("Counting", total) as advance:
        for shard, is_new in _counted(sources, job, cache, counters, shard_bytes):
            vetting.add(**shard.tables(VETTING))
            shards.append(shard)
            done += sum(piece.stored_bytes for piece in shard.pieces)
            tokens += shard.tokens
            cached += 0 if is_new else shard.tokens
            advance(done, tokens - cached)
    skipped = vetting.finish([file.name for file in files])
    return CountedCorpus(
        counts={name: StoredCounts(name, shards) for name in job.counters},
        inputs=[described_input(s.name, s.size, s.sha256) for s in sorted(given, key=_name)],
        parser=model.title if model else None,
        sentences=vetting.total["sentences"],
        skipped=skipped,
        cached_tokens=cached,
    )


def _counted(
    sources: Sequence[Source],
    job: Job,
    cache: CountCache,
    counters: AbstractContextManager[workers.Workers],
    size: int,
) -> Iterator[tuple[StoredShard, bool]]:
    """Yield shards that hold each piece of the corpus once, and whether each was counted now."""
    cached = cache.covering(_identity(s) for s in sources if not isinstance(s, Pipe))
    yield from ((shard, False) for shard in cached)
    found: list[StoredShard] = []

    def uncounted() -> Iterator[Shard]:
        for shard in gather(_pieces_beyond(cached, sources, size), size):
            # What a pipe holds is known only once it is read.
            if stored := cache.find(piece_ids(shard)):
                found.append(stored)
            else:
                yield shard

    with counters as pool:
        for counted in pool.map(job.count_shard, uncounted()):
            yield cache.store(counted), True
    yield from ((shard, False) for shard in found)


def _pieces_beyond(
    cached: Sequence[StoredShard], sources: Sequence[Source], size: int
) -> Iterator[Piece]:
    pieces = [piece for shard in cached for piece in shard.pieces]
    held = {(piece[:3], piece.number) for piece in pieces}
    lasts = {piece[:3]: piece.number for piece in pieces if piece.is_last}
    for source in sources:
        file = _identity(source)
        if file in lasts and all((file, number) in held for number in range(lasts[file])):
            continue
        assert isinstance(source.format, Layout)
        yield from (p for p in cut(source, source.format, size) if (file, p.number) not in held)


def _identity(source: Source) -> tuple[str, str, str]:
    return source.name, source.sha256, repr(source.format)


def _name(source: Source) -> str:
    return source.name
