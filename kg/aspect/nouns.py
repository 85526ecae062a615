"""Steps 4 to 6: the nouns of each slot, their vectors and their clusters."""

from math import isqrt

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import row_norms

from verbgraph.kg.aspect.arrays import Matrix, pivot, positions
from verbgraph.kg.aspect.clusters import centrality, cluster
from verbgraph.kg.aspect.evidence import Evidence
from verbgraph.kg.aspect.labelling import label_words
from verbgraph.kg.aspect.settings import AspectSettings
from verbgraph.kg.aspect.text import Text
from verbgraph.kg.aspect.vectors import condensed, cooccurrences, from_similarities, ppmi, tf_idf
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS, PREDICTED
from verbgraph.kg.words.lexicon import Lexicon

FEWEST_NOUNS = 20  # in a slot, for it to be clustered
_FEWEST_FILLINGS = 5
_DIMENSIONS = 100
_TYPE_WEIGHT = 1.5
_FEWEST_TYPED = 50  # labelled nouns, for the types of the others to be learned
_ENDINGS = range(2, 8)
_MEMBERS = {
    "slot": pl.String,
    "noun": pl.String,
    "count": pl.Int64,
    "cluster": pl.String,
    "weight": pl.Float64,
}


def frequent_fillers(evidence: Evidence, lexicon: Lexicon) -> pl.DataFrame:
    """Return `slot, noun, count` for the "verb arguments of relevant frequency"."""
    # Thresholds go with the root of a corpus's size, and so with that of its sample's.
    fewest = max(_FEWEST_FILLINGS, lexicon.nouns.min_frequency * lexicon.sampled_share**0.5)
    return (
        evidence.table.filter(
            pl.col("view").is_in(CLUSTER_SLOTS),
            pl.col("verb").is_in(lexicon.verbs.words["lemma"].implode()),
            pl.col("feature").is_in(lexicon.nouns.words["lemma"].implode()),
            pl.col("feature").str.contains(r"^\p{L}"),
        )
        .group_by(slot="view", noun="feature")
        .agg(pl.sum("count"))
        .filter(pl.col("count") >= fewest)
        .sort("slot", "noun")
    )


def noun_vectors(
    fillers: pl.DataFrame, source: Text | pl.DataFrame, method: str, context_words: int
) -> Matrix:
    """Give each filler a row, from the text around it or from a table of similarities."""
    nouns = fillers["noun"].unique().sort()
    if len(nouns) < FEWEST_NOUNS:
        return np.zeros((len(fillers), 1))
    if isinstance(source, Text):
        counts = cooccurrences(source, source.nouns, nouns, context_words)
        vectors = tf_idf(counts) if method == "paper" else condensed(ppmi(counts), _DIMENSIONS)
    else:
        vectors = from_similarities(source, nouns)
    return vectors[positions(fillers["noun"], nouns)]


def type_nouns(
    fillers: pl.DataFrame, vectors: Matrix, evidence: Evidence, labels: pl.DataFrame
) -> pl.DataFrame:
    """Return `word, label, basis`: a noun's type in the pack, or else the one that is predicted.

    The prediction goes by the noun's contexts, the verbs that take it and its last letters.
    """
    firsts = fillers["noun"].arg_unique()
    nouns = fillers["noun"].gather(firsts)
    labels = labels.filter(pl.col("word").is_in(nouns.implode()))
    if len(labels) < _FEWEST_TYPED or labels["label"].n_unique() < 2:
        return labels
    takers = evidence.table.filter(pl.col("view").is_in(CLUSTER_SLOTS))
    takers = takers.select("feature", pl.format("{} {}", "view", "verb"), "count")
    endings = TfidfVectorizer(analyzer=lambda noun: [noun[-length:] for length in _ENDINGS])
    views = (
        vectors[firsts.to_numpy()],
        condensed(ppmi(pivot(takers, nouns)), _DIMENSIONS),
        endings.fit_transform(nouns),
    )
    return label_words(nouns, views, labels, PREDICTED).drop("confidence")


def cluster_nouns(
    fillers: pl.DataFrame,
    vectors: Matrix,
    types: pl.Series | None,
    method: str,
    settings: AspectSettings,
) -> pl.DataFrame:
    """Return the fillers that have a vector, with their `cluster` and their `weight` in it.

    Contexts alone group nouns by topic, so the fillers' `types`, if given, count for more.
    """
    features = vectors
    if types is not None and types.count():
        marks = types.to_dummies(drop_nulls=True).to_numpy()
        features = normalize(np.hstack([vectors, _TYPE_WEIGHT * marks]))
    found = [pl.DataFrame(schema=_MEMBERS)]
    known = row_norms(vectors) > 0.5 if len(fillers) else np.zeros(0, bool)
    for slot in CLUSTER_SLOTS:
        rows = np.flatnonzero(known & (fillers["slot"] == slot).to_numpy())
        if len(rows) >= FEWEST_NOUNS:
            own = vectors[rows]
            k = settings.clusters_in(slot, 10 if method == "paper" else min(40, isqrt(len(rows))))
            numbers = cluster(features[rows], settings.clustering, k)
            members = fillers[rows].with_columns(cluster=numbers, weight=centrality(own, numbers))
            found.append(_named(members))
    return pl.concat(found)


def _named(members: pl.DataFrame) -> pl.DataFrame:
    """Call a slot's clusters object-01, object-02 and so on, the most used first."""
    order = pl.struct(-pl.sum("count").over("cluster"), pl.min("noun").over("cluster"))
    number = order.rank("dense").cast(pl.String).str.zfill(2)
    return members.with_columns(cluster=pl.format("{}-{}", "slot", number))
