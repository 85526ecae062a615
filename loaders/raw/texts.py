"""Parsing whole documents so that their words keep their offsets."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import polars as pl

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.events.texts import Texts
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.kg.timelines.sentences import Span
from verbgraph.loaders.raw.cleaning import Cleaned, clean
from verbgraph.loaders.raw.hyphens import Spellings
from verbgraph.loaders.raw.models import find_model
from verbgraph.loaders.raw.parsing import parse_texts
from verbgraph.loaders.raw.passages import PASSAGE_CHARACTERS, in_batches
from verbgraph.loaders.raw.prose import read_prose

_ENDS_A_SENTENCE = r"""[.!?…"'”“»«)]$"""
_CHARACTERS_AT_ONCE = 300_000


class _Part(NamedTuple):
    """A paragraph, or a sentence that its document marks."""

    text: int  # the row of its document
    offset: int
    cleaned: Cleaned
    is_sentence: bool


def parse_documents(
    given: Annotations, pack: LanguagePack, parser: str | None, reporter: Reporter
) -> Texts:
    """A sentence that the documents mark stays one sentence. The parser finds the others."""
    model = find_model(pack, parser, reporter)
    documents, marked = given.documents, given.sentences.rows_by_key("document")
    parts = [
        part
        for number, (name, text) in enumerate(documents.select("id", "text").iter_rows())
        for part in _parts(number, text, marked.get(name, []))
    ]
    batches = list(in_batches(parts, lambda part: len(part.cleaned.raw), _CHARACTERS_AT_ONCE))
    parsed, done, words = [], 0, 0
    with reporter.step("Parsing", len(parts)) as advance:
        for batch in batches or [[]]:
            texts = [part.cleaned.text.replace("\n", " ") for part in batch]
            tokens = parse_texts(texts, pack, model).tokens
            parsed.append(_in_documents(tokens, batch).with_columns(pl.col("head") + words))
            done, words = done + len(batch), words + len(tokens)
            advance(done, words)
    tokens = pl.concat(parsed).with_columns(sentence=pl.col("opens").cum_sum()).drop("opens")
    return Texts(documents, tokens)


def opening_prose(text: str) -> str:
    """Return the start of what will be parsed, by which the text's language can be told."""
    lines = text[: 2 * PASSAGE_CHARACTERS].split("\n")
    return " ".join(prose.cleaned.raw for prose in read_prose(lines))[:PASSAGE_CHARACTERS]


def _parts(number: int, text: str, sentences: list[Span]) -> Iterator[_Part]:
    done, spellings = 0, Spellings(text)
    for start, end in sorted([*sentences, (len(text), len(text))]):
        if text[done:start].strip():
            lines = text[done:start].split("\n")
            offsets = list(accumulate((len(line) + 1 for line in lines), initial=done))
            yield from (_Part(number, offsets[n], found, False) for n, found in read_prose(lines))
        # Where two sentences overlap, the earlier keeps the words.
        if (sentence := text[(start := max(start, done)) : end]).strip():
            yield _Part(number, start, clean(sentence, spellings), True)
        done = max(done, end)


def _in_documents(tokens: pl.DataFrame, parts: list[_Part]) -> pl.DataFrame:
    """Place the words in their documents' own text, as it was before it was cleaned."""
    origins = [part.offset + part.cleaned.origins() for part in parts]
    offsets = pl.Series(np.concatenate([np.empty(0, np.int64), *origins]))
    firsts = pl.Series(accumulate(map(len, origins), initial=0), dtype=pl.Int64)
    start = tokens["start"] + firsts.gather(tokens["text"])
    # A parser may end a sentence at a comma or a dash, which would part its events.
    after_a_stop = pl.col("form").shift().str.contains(_ENDS_A_SENTENCE)
    marked = pl.Series([part.is_sentence for part in parts], dtype=pl.Boolean)
    return tokens.with_columns(
        opens=pl.col("text").is_first_distinct()
        | (pl.col("sentence").is_first_distinct() & after_a_stop & ~marked.gather(tokens["text"])),
        text=pl.Series([part.text for part in parts], dtype=pl.UInt32).gather(tokens["text"]),
        start=offsets.gather(start),
        end=offsets.gather(start + tokens["form"].str.len_chars() - 1) + 1,
    )
