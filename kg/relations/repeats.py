"""Counting a repeated passage once, wherever in the corpus its copies are.

A passage is a sentence, or two that follow each other. It is known by a 64-bit fingerprint.
"""

from functools import reduce

import numpy as np
import polars as pl

from verbgraph.kg.words.counters import add_up, tally
from verbgraph.kg.words.tokens import TokenTable, spans_of, to_codes

_ROWS_AT_ONCE = 4_000_000


def fingerprints(table: TokenTable) -> pl.DataFrame:
    """Return each `sentence` and its `passage`, in corpus order.

    The parse is part of it, so that it cannot matter which copy is the one that counts.
    """
    tokens, spans = table.tokens, table.once(spans_of)
    head = (tokens["head"] - pl.Series(spans.starts.take(spans.place)) + 1).fill_null(0).to_numpy()
    shape = (head << 16 | spans.position).astype(np.uint64) << 16
    shape |= to_codes(tokens["word_class"]).astype(np.uint16) << 8 | to_codes(tokens["role"])
    words = (tokens["form"].hash(1) ^ tokens["lemma"].hash(2) ^ pl.Series(shape).hash(3)).hash(4)
    sentences = tokens["sentence"].gather(spans.starts)
    return pl.DataFrame({"sentence": sentences, "passage": spans.sums(words)})


def tally_once(rows: pl.LazyFrame, expected: int) -> pl.DataFrame:
    """Return the distinct rows but for their `passage`, each with its `count` of passages.

    About `expected` rows are read in rounds. All copies of a passage fall in the same round.
    """
    rounds = expected // _ROWS_AT_ONCE + 1
    shares = (rows.filter(pl.col("passage") % rounds == share) for share in range(rounds))
    tallies = (tally(share.unique().drop("passage").collect()) for share in shares)
    return reduce(lambda total, more: add_up(pl.concat([total, more]).lazy()), tallies)
