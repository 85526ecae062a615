"""The text of the corpus that a release quotes: whatever the schema marks with `quotes`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import polars as pl

from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import kinds
from verbgraph.kg.schema.events import SENTENCE
from verbgraph.kg.schema.types import Kind


def without_quotations(release: Release) -> Release:
    """Empty every quotation. Its source and offsets stay, so a corpus's owner can look it up."""
    emptied = {k.name: release.tables[k.name].with_columns(_emptied(k)) for k in kinds()}
    return replace(release, tables=emptied)


def count_quotations(release: Release, among: Iterable[Kind]) -> tuple[int, int]:
    """Return the number of distinct passages that these kinds quote, and of their words."""
    passages = [
        release.tables[kind.name].select(passage=passage)
        # A sentence node only repeats a part of its document's text.
        for kind in among
        if kind is not SENTENCE
        for passage in _passages(kind)
    ]
    if not passages:
        return 0, 0
    words = pl.concat(passages).unique().select(words=pl.col("passage").str.count_matches(r"\S+"))
    counts = words.filter(pl.col("words") > 0).select(pl.len(), pl.sum("words"))
    return counts.collect(engine="streaming").row(0)


def _emptied(kind: Kind) -> Iterator[pl.Expr]:
    for prop in kind.properties:
        if prop.quotes:
            yield pl.lit("" if prop.required else None, pl.String).alias(prop.name)
    # The lists of a part must keep their equal lengths.
    yield from (pl.col(name).list.eval(pl.element().str.head(0)) for name in _quoting_lists(kind))


def _passages(kind: Kind) -> Iterator[pl.Expr]:
    yield from (pl.col(prop.name) for prop in kind.properties if prop.quotes)
    yield from (pl.col(name).explode() for name in _quoting_lists(kind))


def _quoting_lists(kind: Kind) -> list[str]:
    return [name for part in kind.parts for name, item in part.lists.items() if item.quotes]
