"""Counting a repeated passage once, wherever in the corpus its copies are.

A passage is a sentence, or two that follow each other. It is known by a 64-bit fingerprint.
"""

from functools import reduce

import numpy as np
import polars as pl

from verbgraph.kg.words.counters import add_up, tally

_ROWS_AT_ONCE = 4_000_000


def fingerprints(tokens: pl.DataFrame) -> pl.DataFrame:
    """Return each `sentence` and its `passage`, in corpus order.

    The parse is part of it, so that it cannot matter which copy is the one that counts.
    """
    starts = np.flatnonzero(np.diff(tokens["sentence"].to_numpy(), prepend=-1))
    start = pl.Series(np.repeat(starts, np.diff(starts, append=len(tokens))))
    words = tokens.select(
        "form",
        "lemma",
        pl.col("word_class", "role").to_physical(),
        head=pl.col("head") - start,
        position=pl.int_range(pl.len()) - start,
    )
    passage = np.add.reduceat(words.hash_rows().to_numpy(), starts)
    return pl.DataFrame({"sentence": tokens["sentence"].gather(starts), "passage": passage})


def tally_once(rows: pl.LazyFrame, expected: int) -> pl.DataFrame:
    """Return the distinct rows but for their `passage`, each with its `count` of passages.

    About `expected` rows are read in rounds. All copies of a passage fall in the same round.
    """
    rounds = expected // _ROWS_AT_ONCE + 1
    shares = (rows.filter(pl.col("passage") % rounds == share) for share in range(rounds))
    tallies = (tally(share.unique().drop("passage").collect()) for share in shares)
    return reduce(lambda total, more: add_up(pl.concat([total, more]).lazy()), tallies)
