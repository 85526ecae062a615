"""Step 7: the paper's verb vectors, and the distances between verbs that `best` uses instead."""

from collections.abc import Collection, Mapping

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from verbgraph.kg.aspect.arrays import Floats, Ints, Matrix, pivot
from verbgraph.kg.aspect.cues import CUE, CUE_NAMES
from verbgraph.kg.aspect.evidence import CONTEXT, Evidence
from verbgraph.kg.aspect.vectors import condensed, ppmi
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS

# The parts of a verb vector, by their letters in the paper's Figure 4.
PARTS = {"a": CUE, "s": "subject", "d": "object", "p": "prepositional"}


def verb_vectors(
    evidence: Evidence, members: pl.DataFrame, counting: str, parts: Collection[str] = PARTS
) -> Floats:
    """Give each aspectual feature and each cluster a dimension: sqrt(count / uses).

    That makes 9 + 3 + 5 + 3 = 20 dimensions, or 9 + 10 + 10 + 10 = 39.
    """
    amount = pl.sum("count") if counting == "tokens" else pl.len()

    def area(view: str) -> Matrix:
        if view == CUE:
            return pivot(evidence.cells(CUE), evidence.verbs, pl.Series(CUE_NAMES))
        own = members.filter(slot=view).select("cluster", feature="noun")
        taken = evidence.cells(view).join(own, on="feature").group_by("verb", "cluster").agg(amount)
        return pivot(taken, evidence.verbs, own["cluster"].unique().sort())

    counts = np.hstack([area(PARTS[part]).toarray() for part in parts])
    return np.asarray(np.sqrt(counts / evidence.uses["count"].to_numpy()[:, None]))


def hellinger(counts: Matrix) -> Matrix:
    """w = sqrt(count / the row's total), so that a dot product compares two distributions."""
    return normalize(counts, "l1").sqrt()


def topics(counts: Matrix) -> Floats:
    return condensed(ppmi(counts), 100)


# What `best` looks at: a view, how it is scaled, and its weight. These were chosen on the packs'
# model-labelled verbs, which hold none of the paper's test verbs.
_GRAMMAR = ("form", "function", "governor", "frame", "dependent", "auxiliary", "pronoun")
_VIEWS = (
    *((view, hellinger, 1) for view in (*_GRAMMAR, "preposition")),
    ("construction", hellinger, 3),
    ("adverb", hellinger, 2),
    ("adverb", ppmi, 2),
    *((slot, ppmi, 1) for slot in CLUSTER_SLOTS),
    (CONTEXT, ppmi, 3),
    (CONTEXT, topics, 2),
)
_SPELLING_WEIGHT = 2
_SOURCE_WEIGHTS = {"words": 2}


def verb_distances(evidence: Evidence, to: Ints) -> Floats:
    """The weighted mean over the views of |x - y|² / variance, from every verb to some of them."""
    views = [(scale(evidence.matrix(view)), weight) for view, scale, weight in _VIEWS]
    views.append((letter_runs(evidence.verbs), _SPELLING_WEIGHT))
    total = sum(weight * _scaled_distances(vectors, to) for vectors, weight in views)
    return np.asarray(total / sum(weight for _, weight in views))


def lexical_distances(lemmas: pl.Series, vectors: Mapping[str, Floats], to: Ints) -> Floats:
    """The weighted mean of 2 - 2 cosine over the verbs' pretrained vectors and their letters."""
    views = [(rows, _SOURCE_WEIGHTS.get(source, 1)) for source, rows in vectors.items()]
    views.append((letter_runs(lemmas), 1))
    cosines = sum(w * safe_sparse_dot(rows, rows[to].T, dense_output=True) for rows, w in views)
    distances = np.asarray(2 - 2 * cosines / sum(weight for _, weight in views))
    distances[to, np.arange(len(to))] = 0  # also for a verb that lacks one of the vectors
    return distances


def letter_runs(words: pl.Series) -> Matrix:
    """Runs of letters show particles, prefixes and Croatian's imperfective suffixes."""
    return TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5)).fit_transform(words)


def _scaled_distances(vectors: Matrix, to: Ints) -> Floats:
    lengths = row_norms(vectors, squared=True)
    variance = lengths.mean() - np.square(vectors.mean(axis=0)).sum()
    products = safe_sparse_dot(vectors, vectors[to].T, dense_output=True)
    return np.asarray((lengths[:, None] + lengths[to] - 2 * products) / max(variance, 1e-6))
