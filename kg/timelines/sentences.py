"""Cutting a text into sentences where its annotation does not, so that a link can be quoted."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import polars as pl

from verbgraph.kg.timelines.annotations import SCHEMAS, Annotations

Span = tuple[int, int]

# A blank line, or a full stop before a capital. Short capitalised words such as "Mr." and initials
# are taken for abbreviations.
_BREAK = re.compile(
    r"""\n[ \t]*\n
    | [.!?] (?<!\b[A-Z]\.) (?<!\b[A-Z][a-z]\.) (?<!\b[A-Z][a-z]{2}\.)
      ["'”“»«)]* (?=\s+["`„“»«(]*(\w))""",
    re.VERBOSE,
)


def with_cut_sentences(marked: Annotations) -> Annotations:
    spans = marked.sentences.rows_by_key("document")
    mentions = pl.concat(part.select("document", "start") for part in (marked.events, marked.times))
    starts = mentions.drop_nulls().sort("start").rows_by_key("document")
    rows = [
        (name, *span)
        for name, text in marked.documents.select("id", "text").iter_rows()
        for span in _spans(text, spans.get(name, []), [start for (start,) in starts.get(name, [])])
    ]
    return replace(marked, sentences=pl.DataFrame(rows, SCHEMAS["sentences"], orient="row"))


def _spans(text: str, marked: Sequence[Span], starts: Sequence[int]) -> list[Span]:
    """Keep the `marked` sentences, and add any between them in which an event or time starts."""
    if not marked:
        return _split(text)
    spans, covered = [*marked], 0
    for start, end in sorted([*marked, (len(text), len(text))]):
        between = ((covered + a, covered + b) for a, b in _split(text[covered:start]))
        spans += [(a, b) for a, b in between if bisect_left(starts, a) < bisect_left(starts, b)]
        covered = max(covered, end)
    return sorted(spans)


def _split(text: str) -> list[Span]:
    """Split a text into sentences, leaving out the white space between them."""
    cuts = (found.end() for found in _BREAK.finditer(text) if not found[1] or found[1].isupper())
    spans = []
    for start, end in pairwise((0, *cuts, len(text))):
        if sentence := text[start:end].strip():
            first = text.index(sentence[0], start)
            spans.append((first, first + len(sentence)))
    return spans
