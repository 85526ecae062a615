"""Counting a repeated passage once, wherever in the corpus its copies are.

A passage is a sentence, or two that follow each other. It is known by a 64-bit fingerprint.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

_PASSAGES_AT_ONCE = 16_000_000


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


class Repeats:
    """Holds only the passages that are in several shards, and which of those were counted."""

    def __init__(self, passages: pl.LazyFrame) -> None:
        """`passages` has each shard's distinct ones."""
        passage = pl.col("passage")
        rounds = passages.select(pl.len()).collect().item() // _PASSAGES_AT_ONCE + 1
        shares = (passages.filter(passage % rounds == share) for share in range(rounds))
        found = [_repeated(share.collect(engine="streaming")["passage"]) for share in shares]
        self._repeated = np.sort(np.concatenate(found))
        self._counted = np.zeros(len(self._repeated), bool)

    def counted_before(self, passages: pl.Series) -> pl.Series:
        """Return those of a shard's passages that an earlier call was given."""
        if not len(self._repeated):
            return passages.clear()
        given = passages.to_numpy()
        places = np.searchsorted(self._repeated, given).clip(max=len(self._repeated) - 1)
        places = places[self._repeated[places] == given]
        before = self._repeated[places[self._counted[places]]]
        self._counted[places] = True
        return pl.Series(before)


def _repeated(passages: pl.Series) -> NDArray[np.uint64]:
    ordered = np.sort(passages.to_numpy())
    return np.unique(ordered[1:][ordered[1:] == ordered[:-1]])
