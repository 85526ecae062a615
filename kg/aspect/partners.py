"""Grammatical aspect: whether a verb is perfective or imperfective, and its partner of the other.

Both are facts of the language and not of a corpus, so they are inferred from the pack alone.
"""

from itertools import takewhile
from operator import eq

import numpy as np
import polars as pl

from verbgraph.kg.aspect.arrays import positions
from verbgraph.kg.aspect.features import letter_runs
from verbgraph.kg.aspect.labelling import label_words
from verbgraph.kg.lang.vectors import PackVectors
from verbgraph.kg.schema.aspect import IMPERFECTIVE, INFERRED, PERFECTIVE

_SURE = 0.7  # below this probability, a verb gets no grammatical aspect
_LEAST_COSINE = 0.35
_SHORTEST_STEM = 2


def grammatical_aspects(
    verbs: pl.Series, labels: pl.DataFrame, vectors: PackVectors
) -> pl.DataFrame:
    """Return `word, label, basis, confidence` for the verbs whose aspect is known or is likely."""
    if labels["label"].n_unique() > 1:
        words = pl.concat([verbs, labels["word"]]).unique().sort()
        views = (letter_runs(words), *vectors.of(words).values())
        labels = label_words(words, views, labels, INFERRED)
        labels = labels.filter(pl.col("confidence").fill_null(1) >= _SURE)
    return labels.filter(pl.col("word").is_in(verbs.implode()))


def aspect_partners(
    aspects: pl.DataFrame, pairs: pl.DataFrame, vectors: PackVectors
) -> pl.DataFrame:
    """Return `imperfective, perfective, basis`: the labelled `pairs`, and others like them.

    A new pair differs in its endings as a labelled one does, and its verbs have close vectors. A
    pair that differs by a prefix is never inferred, as most prefixes change the meaning too.
    """
    verbs, word = aspects["word"].implode(), pl.col("word")
    known = pairs.filter(pl.col(IMPERFECTIVE).is_in(verbs), pl.col(PERFECTIVE).is_in(verbs))
    unpaired = aspects.filter(~word.is_in(pairs[IMPERFECTIVE].implode()), label=IMPERFECTIVE)
    found = (
        unpaired.join(_ending_changes(pairs), how="cross")
        .filter(word.str.ends_with(pl.col("old")))
        .select(imperfective=word, perfective=word.str.strip_suffix(pl.col("old")) + pl.col("new"))
        .join(aspects.filter(label=PERFECTIVE), left_on=PERFECTIVE, right_on="word", how="semi")
        .unique()
    )
    words = pl.concat(found.get_columns()).unique()
    first, second = (positions(column, words) for column in found)
    cosines = [(rows[first] * rows[second]).sum(axis=1) for rows in vectors.of(words).values()]
    found = found.with_columns(cosine=np.mean(cosines, axis=0), basis=pl.lit(INFERRED))
    likely = found.filter(pl.col("cosine") >= _LEAST_COSINE).sort("cosine", PERFECTIVE)
    return pl.concat([known, likely.unique(IMPERFECTIVE, keep="last").drop("cosine")])


def _ending_changes(pairs: pl.DataFrame) -> pl.DataFrame:
    """Return the `old, new` endings that turn the imperfective of a pair into its perfective."""
    changes = {
        (old[stem:], new[stem:])
        for old, new in pairs.select(IMPERFECTIVE, PERFECTIVE).rows()
        if (stem := sum(takewhile(bool, map(eq, old, new)))) >= _SHORTEST_STEM
    }
    return pl.DataFrame(list(changes), {"old": pl.String, "new": pl.String}, orient="row")
