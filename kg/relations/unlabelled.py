"""Relations in a language that has no labelled pairs, from what its corpus shows.

A pair's probability of a relation is logistic in a few features that mean the same in every
language. `scripts/unlabelled_weights.py` fits the weights on languages that do have a model.
"""

import numpy as np
import polars as pl
from scipy import sparse, special

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.relations.evidence import all_patterns
from verbgraph.kg.relations.learned.corpus import lift
from verbgraph.kg.relations.learned.edges import SMALL_CORPUS
from verbgraph.kg.relations.learned.labels import PAIR
from verbgraph.kg.relations.learned.matrices import (
    Sparse,
    Values,
    Verbs,
    at,
    nearest,
    off_diagonal,
    ranks,
    row_products,
)
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.kg.usage.vectors import Profiles, UsageVectors
from verbgraph.kg.words.counters import Tables
from verbgraph.kg.words.lexicon import Lexicon

LOWEST_CONFIDENCE = 0.3
_HIGHEST_CONFIDENCE = 0.9
_RANKED = 100
_NEAREST = 10  # for support, each verb must be among so many that the other is used most like
_NEAREST_SHARE = 0.1  # and among this share of all verbs
_SHARED_LETTERS = 4
_SIMILARITY = "similarity"

# The intercept comes first, and then a weight for each of the features.
WEIGHTS = {
    "antonymy": (-3.04, 0.31, -0.2, -0.08, 0.23, -0.05, 0.54, 0.16, -0.3, 0.54, -0.09),
    "happens-before": (-2.59, 0.24, 0.02, -0.2, 0.02, -0.03, 0.1, 0.31, -0.06, 0.05, 0.33),
    "similarity": (-3.73, 6.71, -0.16, -0.19, -0.08, 0.22, -0.12, 0.29, -0.31, 0.21, 2.36),
}
_UNFITTED = 0.03  # the other relations' hits were too seldom right to fit any weights


def pair_features(
    found: Tables, profiles: Profiles, lexicon: Lexicon, pack: LanguagePack
) -> tuple[pl.DataFrame, Values]:
    """Return `verb1, relation, verb2, hits, likeness` for each candidate, and its features.

    A candidate has a hit of the relation's patterns, or is a pair of verbs that are used alike.
    `found` is what `gather_evidence` gives.
    """
    verbs = Verbs.of(lexicon.verbs.words["lemma"])
    rows, places = _usage(profiles, verbs)
    compared = np.count_nonzero(np.diff(rows.indptr))
    nearest_places = (places > 0) != (places > min(_NEAREST, _NEAREST_SHARE * compared))
    alike = nearest_places.multiply(nearest_places.T)
    links = verbs.matrix(found["links"].filter(pl.col("link") == "coordinated"), "count")
    links = links + links.T
    frequency = lexicon.of_sample().verbs.words.sort("lemma")["frequency"].to_numpy().astype(float)
    named = pl.Series([pattern.relation for pattern in all_patterns(pack)], dtype=pl.String)
    all_hits = found["hits"].with_columns(relation=named.gather(found["hits"]["pattern"]))

    pairs, features = [], []
    for name, kind in RELATIONS.items():
        hits = verbs.matrix(all_hits.filter(relation=name), "count")
        proposed = hits + alike if name == _SIMILARITY else hits
        if kind.symmetric:
            hits, proposed = hits + hits.T, sparse.triu(proposed + proposed.T)
        first, second = proposed.nonzero()
        cosine = row_products(rows, rows, first, second)
        ends = np.stack([at(places, first, second), at(places, second, first)])
        closeness = np.log(np.where(ends > 0, ends, 3 * _RANKED))
        sizes = np.log(np.stack([frequency[first], frequency[second]]))
        columns = (
            np.sqrt(cosine),
            *np.sort(closeness, axis=0),
            *np.sort(sizes, axis=0),
            np.log1p(at(hits, first, second)),
            lift(hits, first, second),
            np.log1p(at(links, first, second)),
            lift(links, first, second),
            _share_a_stem(verbs.lemmas.gather(first), verbs.lemmas.gather(second)),
        )
        features.append(np.column_stack(columns))
        is_alike = pl.Series((at(alike, first, second) > 0) & kind.used_alike)
        pairs.append(
            pl.DataFrame(
                {"verb1": verbs.lemmas.gather(first), "verb2": verbs.lemmas.gather(second)}
            ).with_columns(
                relation=pl.lit(name),
                hits=at(hits, first, second),
                likeness=pl.when(is_alike).then(pl.Series(cosine.round(3))),
            )
        )
    return pl.concat(pairs), np.vstack(features)


def likely_pairs(pairs: pl.DataFrame, features: Values, tokens: int) -> pl.DataFrame:
    """Return `verb1, relation, verb2, likeness, confidence` for the candidates worth an edge."""
    confidence = np.full(len(pairs), _UNFITTED)
    for name, (intercept, *weights) in WEIGHTS.items():
        own = (pairs["relation"] == name).to_numpy()
        confidence[own] = special.expit(intercept + features[own] @ weights)
    scored = pairs.with_columns(confidence=(confidence * _HIGHEST_CONFIDENCE).round(3))
    rare_hit = (pl.col("hits") > 0) & (tokens < SMALL_CORPUS)
    kept = scored.filter((pl.col("confidence") >= LOWEST_CONFIDENCE) | rare_hit)
    return kept.select(*PAIR, "relation", "likeness", "confidence")


def _usage(profiles: Profiles, verbs: Verbs) -> tuple[Sparse, Sparse]:
    """Return each verb's profile, and the place of the others among its nearest, from 1."""
    listed = profiles.lemmas.is_in(verbs.lemmas.implode()).to_numpy()
    own = np.flatnonzero(listed)
    cells = verbs.places(profiles.lemmas.filter(listed)), own
    choice = sparse.csr_array((np.ones(len(own)), cells), (len(verbs), len(listed)))
    if not len(own):
        return choice @ profiles.rows, sparse.csr_array((len(verbs),) * 2)
    no_lemmas = profiles.lemmas.clear()
    vectors = choice @ UsageVectors(profiles, no_lemmas, np.zeros((0, 1))).verbs
    return choice @ profiles.rows, ranks(off_diagonal(nearest(vectors, vectors, _RANKED + 1)))


def _share_a_stem(first: pl.Series, second: pl.Series) -> Values:
    """Flag the pairs that begin alike, or of which one ends in the other, as derived verbs do."""
    one, other = pl.lit(first), pl.lit(second)
    begin_alike = one.str.head(_SHARED_LETTERS) == other.str.head(_SHARED_LETTERS)
    related = begin_alike | one.str.ends_with(other) | other.str.ends_with(one)
    return pl.select(related.cast(pl.Float64)).to_series().to_numpy()
