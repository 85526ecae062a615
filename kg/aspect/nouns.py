"""Steps 4 to 6: the nouns of each slot, their vectors and their clusters."""

from math import isqrt

import numpy as np
import polars as pl
from sklearn.utils.extmath import row_norms
from verbgraph.kg.aspect.arrays import Matrix, positions
from verbgraph.kg.aspect.clusters import centrality, cluster
from verbgraph.kg.aspect.evidence import Evidence
from verbgraph.kg.aspect.samples import Text
from verbgraph.kg.aspect.settings import AspectSettings
from verbgraph.kg.aspect.vectors import condensed, cooccurrences, from_similarities, ppmi, tf_idf
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS
from verbgraph.kg.words.lexicon import Lexicon

FEWEST_NOUNS = 20  # in a slot, for it to be clustered
_FEWEST_FILLINGS = 5
_DIMENSIONS = 100
_MEMBERS = {
    "slot": pl.String,
    "noun": pl.String,
    "count": pl.Int64,
    "cluster": pl.String,
    "weight": pl.Float64,
}


def frequent_fillers(evidence: Evidence, lexicon: Lexicon) -> pl.DataFrame:
    """Return `slot, noun, count` for the "verb arguments of relevant frequency"."""
    return (
        evidence.table.filter(
            pl.col("view").is_in(CLUSTER_SLOTS),
            pl.col("verb").is_in(lexicon.verbs.words["lemma"].implode()),
            pl.col("feature").is_in(lexicon.nouns.words["lemma"].implode()),
            pl.col("feature").str.contains(r"^\p{L}"),
        )
        .group_by(slot="view", noun="feature")
        .agg(pl.sum("count"))
        .filter(pl.col("count") >= max(_FEWEST_FILLINGS, lexicon.nouns.min_frequency))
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


def cluster_nouns(
    fillers: pl.DataFrame, vectors: Matrix, method: str, settings: AspectSettings
) -> pl.DataFrame:
    """Return the fillers that have a vector, with their `cluster` and their `weight` in it."""
    found = [pl.DataFrame(schema=_MEMBERS)]
    known = row_norms(vectors) > 0.5 if len(fillers) else np.zeros(0, bool)
    for slot in CLUSTER_SLOTS:
        rows = np.flatnonzero(known & (fillers["slot"] == slot).to_numpy())
        if len(rows) >= FEWEST_NOUNS:
            own = vectors[rows]
            k = settings.clusters_in(slot, 10 if method == "paper" else min(40, isqrt(len(rows))))
            numbers = cluster(own, settings.clustering, k)
            members = fillers[rows].with_columns(cluster=numbers, weight=centrality(own, numbers))
            found.append(_named(members))
    return pl.concat(found)


def _named(members: pl.DataFrame) -> pl.DataFrame:
    """Call a slot's clusters object-01, object-02 and so on, the most used first."""
    order = pl.struct(-pl.sum("count").over("cluster"), pl.min("noun").over("cluster"))
    number = order.rank("dense").cast(pl.String).str.zfill(2)
    return members.with_columns(cluster=pl.format("{}-{}", "slot", number))
