"""Raw text to parsed files in the cache, so that each passage is parsed once."""

import gzip
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path

from verbgraph.corpus.cache import cache_folder
from verbgraph.corpus.cache_keys import key_of
from verbgraph.corpus.language import refuse_foreign_text
from verbgraph.corpus.workers import Workers
from verbgraph.kg.base.files import replacing_file
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.loaders.corpus.sources import File, Source
from verbgraph.loaders.raw.models import Model
from verbgraph.loaders.raw.parsing import PARSED_TEXT, parse_passages
from verbgraph.loaders.raw.passages import (
    PASSAGE_CHARACTERS,
    Passage,
    characters,
    in_batches,
    passages,
)

# Raise it when a passage's CoNLL-U changes. A parse costs too much to lose at each new version.
_PARSE_FORMAT = 1

Batch = dict[str, Passage]  # by its key in the cache


def parsed_files(
    sources: Sequence[Source],
    pack: LanguagePack,
    model: Model,
    text_field: str,
    workers: AbstractContextManager[Workers],
    reporter: Reporter,
) -> list[File]:
    """Return a file for each passage, under the name of the text that it is from."""
    folder = cache_folder("parses")
    found: list[tuple[str, str]] = []
    done = tokens = 0

    def unparsed() -> Iterator[tuple[str, Passage]]:
        for source in sources:
            for number, given in enumerate(passages(source, text_field)):
                if not number:
                    refuse_foreign_text(" ".join(p.text for p in given), source.name, pack)
                # A parser knows one script, which is that of the pack's lemmas.
                passage = [replace(p, text=pack.spelling.in_own_script(p.text)) for p in given]
                stated = ((n, p.metadata) for n, p in enumerate(passage) if p.metadata)
                key = key_of(_PARSE_FORMAT, model, passage, *stated)
                found.append((source.name, key))
                if not (folder / key).exists():
                    yield key, passage

    with reporter.step(f"Parsing with {model.title}") as advance, workers as pool:
        for parses, words in pool.map(partial(_parse_batch, model=model), _batches(unparsed())):
            for key, stored in parses.items():
                with replacing_file(folder / key) as stream:
                    stream.write(stored)
            done += len(parses)
            tokens += words
            advance(done, tokens)
    reporter.note_progress(f"Parsed {done:,} passage(s); {len(found) - done:,} were in the cache.")
    return [_file(name, folder / key) for name, key in found]


def _batches(unparsed: Iterator[tuple[str, Passage]]) -> Iterator[Batch]:
    return map(dict, in_batches(unparsed, lambda item: characters(item[1]), PASSAGE_CHARACTERS))


def _parse_batch(batch: Batch, model: Model) -> tuple[dict[str, bytes], int]:
    """Return each passage's compressed CoNLL-U, and the number of words."""
    parses = parse_passages(list(batch.values()), model)
    stored = {key: gzip.compress(text, 3, mtime=0) for key, text in zip(batch, parses, strict=True)}
    return stored, sum(text.count(b"\t_\n") for text in parses)


def _file(name: str, path: Path) -> File:
    status = path.stat()
    return File(name, PARSED_TEXT, status.st_size, path.name, path, "utf-8", status.st_mtime_ns)
