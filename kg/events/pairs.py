"""Pairs of events, and what lies between the two: in the text, and in the tree.

A table of pairs has the rows of their words, `a` and `b`, with a no later in the text than b.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

# Decoding takes time in the fourth power of this. More events are related in runs of so many.
MAX_RELATED = 60

_LONGEST_CLIMB = 12


def event_pairs(events: pl.DataFrame, neighbours: bool = False) -> pl.DataFrame:
    """Pair the events of each sentence, and with `neighbours` those of adjacent sentences too.

    `events` has `row`, `sentence` and `text`, in the order of the text. A pair's `source` and
    `target` are places in it.
    """
    ends = events.select("row", "sentence", "text").with_row_index("source")
    place = pl.int_range(pl.len()).over("sentence")
    # A run of neighbours ends with a sentence, so that no pair within one is lost.
    passage = (pl.int_range(pl.len()).over("text") - place) // MAX_RELATED
    ends = ends.with_columns(
        passage=passage if neighbours else "sentence", run=place // MAX_RELATED
    )
    return (
        ends.join(ends, on=["text", "passage", "run"], maintain_order="left_right")
        .filter(pl.col("source") < pl.col("source_right"))
        .filter(pl.col("sentence_right") - pl.col("sentence") <= 1)
        .select("source", target="source_right", a="row", b="row_right")
    )


def run_of() -> pl.Expr:
    """Number the runs of events that are related to each other. Most sentences are one run."""
    place = pl.int_range(pl.len()).over("sentence")
    return pl.struct("sentence", place // MAX_RELATED).rle_id()


def ends_of(links: pl.DataFrame) -> NDArray[np.intp]:
    return links.select("source", "target").to_numpy().astype(np.intp)


def at_ends(columns: pl.DataFrame, pairs: pl.DataFrame) -> pl.DataFrame:
    """Read each column at both words: `lemma` gives `a_lemma` and `b_lemma`."""
    a, b = (columns[pairs[end]].select(pl.all().name.prefix(f"{end}_")) for end in "ab")
    return a.hstack(b)


def between(column: pl.Series, pairs: pl.DataFrame) -> pl.DataFrame:
    """Return each pair's `row` with every `value` between its words, but for nulls."""
    stated = column.is_not_null().arg_true()
    first, last = stated.search_sorted(pairs["a"], "right"), stated.search_sorted(pairs["b"])
    places = pl.select(value=pl.int_ranges(first, last)).with_row_index("row")
    places = places.explode("value").drop_nulls()
    return places.with_columns(value=column.drop_nulls().gather(places["value"]))


def tree_paths(heads: pl.Series, pairs: pl.DataFrame) -> pl.DataFrame:
    """Follow both words up to where they meet, which may be above their sentences' roots.

    `a_steps` counts the steps from a. `a_branch` is the last word below the meeting place on the
    way from a, or null if they meet at a. Likewise for b.
    """
    top = len(heads)
    above = np.append(heads.fill_null(top).to_numpy().astype(np.intp), top)
    a, b = (_climb(above, pairs[end].to_numpy()) for end in "ab")
    meets = a[:, :, None] == b[:, None, :]
    paths = {}
    for end, climb, met in (("a", a, meets.any(axis=2)), ("b", b, meets.any(axis=1))):
        steps = np.where(met.any(axis=1), met.argmax(axis=1), _LONGEST_CLIMB)
        branch = pl.Series(climb[np.arange(len(pairs)), steps - 1], dtype=pl.UInt32)
        paths[f"{end}_steps"] = pl.Series(steps)
        paths[f"{end}_branch"] = branch.set(pl.Series(steps == 0) | (branch == top), None)
    return pl.DataFrame(paths)


def _climb(above: NDArray[np.intp], rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return each word with its ancestors, nearest first."""
    climb = [rows]
    for _ in range(_LONGEST_CLIMB):
        climb.append(above[climb[-1]])
    return np.stack(climb, axis=1)
