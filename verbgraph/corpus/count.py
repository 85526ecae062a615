"""Reading a corpus once: raw text is parsed, shards are counted, and both are cached."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

import polars as pl

from verbgraph.corpus import workers
from verbgraph.corpus.cache import CountCache, StoredCounts, StoredShard, forget_unused_counts
from verbgraph.corpus.cache_keys import code_behind, key_of
from verbgraph.corpus.cluster import dask_workers
from verbgraph.corpus.job import VETTING, Job, piece_ids
from verbgraph.corpus.parses import parsed_files
from verbgraph.corpus.sample import Sample
from verbgraph.corpus.vetting import Vetting
from verbgraph.kg.base.errors import InputError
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
    sampled_share: float  # of the tokens, on which the sampled counters worked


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
    total = None if any(isinstance(s, Pipe) for s in sources) else sum(s.size for s in sources)
    samples = any(counter.sampled for counter in job.counters.values())
    sample = Sample.of(settings.sample_above, total) if samples else Sample(None)
    has_levels = sample.most_tokens is not None
    cache = CountCache(key_of(code_behind(job), job, settings.encoding, shard_bytes, has_levels))
    vetting = Vetting(job.pack, settings.max_malformed, reporter, list_skipped)
    counters = dask_workers(scheduler) if scheduler else workers.threads()
    shards: list[StoredShard] = []
    done = tokens = cached = 0
    with reporter.step("Counting", total) as advance:
        for shard, is_new in _counted(sources, job, sample, cache, counters, shard_bytes):
            vetting.add(**shard.tables(VETTING))
            shards.append(shard)
            done += sum(piece.stored_bytes for piece in shard.pieces)
            tokens += shard.tokens
            cached += 0 if is_new else shard.tokens
            advance(done, tokens - cached)
    skipped = vetting.finish([file.name for file in files])
    sampled = [shard for shard in shards if sample.holds(shard.level)]
    if not (sampled_tokens := sum(shard.tokens for shard in sampled)):
        raise InputError("The sample of the corpus has no sentence.", "Raise `sample_above=`.")
    return CountedCorpus(
        counts={
            name: StoredCounts(name, sampled if counter.sampled else shards)
            for name, counter in job.counters.items()
        },
        inputs=[described_input(s.name, s.size, s.sha256) for s in sorted(given, key=_name)],
        parser=model.title if model else None,
        sentences=vetting.total["sentences"],
        skipped=skipped,
        cached_tokens=cached,
        sampled_share=sampled_tokens / tokens,
    )


def _counted(
    sources: Sequence[Source],
    job: Job,
    sample: Sample,
    cache: CountCache,
    counters: AbstractContextManager[workers.Workers],
    size: int,
) -> Iterator[tuple[StoredShard, bool]]:
    """Yield shards that hold each piece of the corpus once, and whether each was counted now."""
    cached = cache.covering(_identity(s) for s in sources if not isinstance(s, Pipe))
    for shard in cached:
        sample.note(shard.level, sum(piece.lines for piece in shard.pieces))
    noted = {(piece[:3], piece.number) for shard in cached for piece in shard.pieces}
    # What a larger corpus left out of its sample may belong to this one's.
    cached = [shard for shard in cached if shard.is_complete or not sample.holds(shard.level)]
    yield from ((shard, False) for shard in cached)
    found: list[StoredShard] = []

    def uncounted() -> Iterator[tuple[Shard, bool]]:
        pieces = _pieces_beyond(cached, sources, size)
        for shard in gather((replace(p, level=sample.level_of(p)) for p in pieces), size):
            ids, level = piece_ids(shard), shard[0].level
            sample.note(level, sum(p.lines for p in ids if (p[:3], p.number) not in noted))
            # What a pipe holds is known only once it is read.
            if stored := cache.find(ids, sample.holds(level)):
                found.append(stored)
            else:
                yield shard, sample.holds(level)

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
