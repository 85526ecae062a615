"""DIRT and the clustering of nouns, at the size of VerbCROcean's whitelists."""

import numpy as np
import polars as pl
from scipy import sparse

from bench.inputs.graphs import zipf
from bench.table import Row
from bench.timing import timed
from verbgraph.kg.aspect.clusters import cluster
from verbgraph.kg.aspect.settings import CLUSTERINGS
from verbgraph.kg.aspect.vectors import tf_idf
from verbgraph.kg.relations.counts import SLOTS
from verbgraph.kg.relations.dirt import similar_verbs

_VERBS, _NOUNS = 7_050, 80_218
_CONTEXT_WORDS, _CONTEXTS_EACH, _CLUSTERS = 10_000, 300, 10


def fillers(arguments, verbs, nouns):
    """Count `arguments` subjects and as many objects, with Zipfian verbs and nouns.

    Drawing the two independently gives more distinct pairs than text does: the harder case.
    """
    rng = np.random.default_rng(0)
    tables = [
        pl.DataFrame({"verb": zipf(rng, verbs, arguments), "noun": zipf(rng, nouns, arguments)})
        .group_by("verb", "noun")
        .agg(count=pl.len().cast(pl.Int64))
        .with_columns(slot=pl.lit(slot))
        for slot in SLOTS
    ]
    return pl.concat(tables).with_columns(
        verb=pl.format("v{}ti", "verb"), noun=pl.format("n{}", "noun")
    )


def noun_vectors(nouns):
    rows = np.repeat(np.arange(nouns, dtype=np.int32), _CONTEXTS_EACH)
    shifts = rows % _CLUSTERS * (_CONTEXT_WORDS // _CLUSTERS)
    columns = (np.random.default_rng(0).zipf(1.2, len(rows)) + shifts) % _CONTEXT_WORDS
    return tf_idf(sparse.csr_array((np.ones(len(rows)), (rows, columns.astype(np.int32)))))


def run(inputs):
    verbs, nouns = inputs.scaled(_VERBS), inputs.scaled(_NOUNS, least=100)
    triples = fillers(inputs.scaled(1_000_000), verbs, nouns)
    size = f"{verbs:,} verbs, {nouns:,} nouns, {len(triples):,} triples"
    yield Row("DIRT", "Python", size, timed(similar_verbs, triples))
    vectors = noun_vectors(nouns)
    for algorithm in CLUSTERINGS:
        seconds = timed(cluster, vectors, algorithm, _CLUSTERS)
        yield Row(f"clusters by `{algorithm}`", "Python", f"{nouns:,} nouns", seconds)
