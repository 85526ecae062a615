"""Parsing whole documents so that their words keep their offsets."""

import re
from collections.abc import Iterator

import polars as pl
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.events.texts import Texts
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.kg.timelines.sentences import Span
from verbgraph.loaders.raw.parsing import parse_texts
from verbgraph.loaders.raw.passages import is_wrapped

_LINE = re.compile(r"\S[^\n]*")
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_ENDS_A_SENTENCE = r"""[.!?…"'”“»«)]$"""
_PARAGRAPHS_AT_ONCE = 2_000


def parse_documents(
    given: Annotations, pack: LanguagePack, parser: str | None, reporter: Reporter
) -> Texts:
    """A sentence that the documents mark stays one sentence. The parser finds the others."""
    documents, marked = given.documents, given.sentences.rows_by_key("document")
    paragraphs = pl.DataFrame(
        [
            (number, start, text[start:end], is_sentence)
            for number, (name, text) in enumerate(documents.select("id", "text").iter_rows())
            for start, end, is_sentence in _stretches(text, marked.get(name, []))
        ],
        {"text": pl.UInt32, "offset": pl.Int64, "paragraph": pl.String, "is_sentence": pl.Boolean},
        orient="row",
    )
    parts, words = [], 0
    with reporter.step("Parsing", len(paragraphs)) as advance:
        for first in range(0, max(len(paragraphs), 1), _PARAGRAPHS_AT_ONCE):
            batch = paragraphs.slice(first, _PARAGRAPHS_AT_ONCE)
            tokens = parse_texts(batch["paragraph"].to_list(), pack, parser).tokens
            parts.append(_in_documents(tokens, batch).with_columns(pl.col("head") + words))
            words += len(tokens)
            advance(first + len(batch), words)
    tokens = pl.concat(parts).with_columns(sentence=pl.col("opens").cum_sum()).drop("opens")
    return Texts(documents, tokens)


def _stretches(text: str, sentences: list[Span]) -> Iterator[tuple[int, int, bool]]:
    """Yield the marked sentences and the paragraphs between them, and which is which."""
    paragraph, done = _paragraph_pattern(text), 0
    for start, end in sorted([*sentences, (len(text), len(text))]):
        yield from ((*found.span(), False) for found in paragraph.finditer(text, done, start))
        # Where two sentences overlap, the earlier keeps the words.
        if text[(start := max(start, done)) : end].strip():
            yield start, end, True
        done = max(done, end)


def _paragraph_pattern(text: str) -> re.Pattern[str]:
    """A line is a paragraph, unless the text was wrapped. A headline alone is no sign of that."""
    lines = _LINE.findall(text)
    wrapped = is_wrapped(lines) and any(line[0].islower() for line in lines)
    return _PARAGRAPH if wrapped else _LINE


def _in_documents(tokens: pl.DataFrame, paragraphs: pl.DataFrame) -> pl.DataFrame:
    """A parser may end a sentence at a comma or a dash, which would part its events."""
    start = pl.col("start") + paragraphs["offset"].gather(tokens["text"])
    after_a_stop = pl.col("form").shift().str.contains(_ENDS_A_SENTENCE)
    # In "2010. godine", the stop is an ordinal's.
    after_an_ordinal = (pl.col("form").shift(2) + pl.col("form").shift()).str.contains(r"\d\.$")
    after_a_stop &= ~(after_an_ordinal & pl.col("form").str.contains(r"^\p{Ll}")).fill_null(False)
    unmarked = ~paragraphs["is_sentence"].gather(tokens["text"])
    return tokens.with_columns(
        opens=pl.col("text").is_first_distinct()
        | (pl.col("sentence").is_first_distinct() & after_a_stop & unmarked),
        text=paragraphs["text"].gather(tokens["text"]),
        start=start,
        end=start + pl.col("form").str.len_chars(),
    )
