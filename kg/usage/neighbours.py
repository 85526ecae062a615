"""Naming the verbs that are similar and opposite to a set of uses, such as one sense of a verb."""

import numpy as np
import polars as pl
from scipy import sparse

from verbgraph.kg.usage.vectors import FEWEST_USES, Dense, Sparse, UsageVectors, places_among

_VOTERS = 12
_SHARPNESS = 3  # a voter's weight is this power of its cosine
_OWN_BONUS = 2  # how much more a verb counts if the set's own verb has that relation to it
_LEAST_SHARE = 0.15  # of the voters' weight
_BLOCK_SETS = 1_000
_SCHEMA = pl.Schema(
    {"set": pl.Int64, "relation": pl.String, "verb": pl.String, "score": pl.Float64}
)


def related_verbs(
    space: UsageVectors, vectors: Dense, verbs: pl.Series, pairs: pl.DataFrame, most: int = 5
) -> pl.DataFrame:
    """Return `set, relation, verb, score` with each set's best verbs first.

    `vectors` are the placed sets, `set` is a row of them, and `verbs` has each one's own verb.
    `pairs` has `verb1, relation, verb2` for verbs that are known to be similar or opposite.
    Only their verbs are named. Opposites are used alike too, so nearness cannot tell the two
    apart. Instead the nearest verbs vote, each for itself and for the verbs that it is related to.
    """
    lemmas = space.profiles.lemmas
    similar, opposite = (
        _graph(pairs.filter(relation=n), lemmas) for n in ("similarity", "antonymy")
    )
    eligible = ((similar + opposite).sum(axis=1) > 0) & (space.profiles.uses >= 2 * FEWEST_USES)
    owners = places_among(verbs, lemmas)
    found = [pl.DataFrame(schema=_SCHEMA)]
    for start in range(0, len(verbs) if eligible.any() else 0, _BLOCK_SETS):
        own = owners[start : start + _BLOCK_SETS]
        cosines = (vectors[start : start + _BLOCK_SETS] @ space.references.T).clip(0) * eligible
        cosines[np.flatnonzero(own >= 0), own[own >= 0]] = 0
        own_similar, own_opposite = (
            graph[own].toarray() * (own >= 0)[:, None] for graph in (similar, opposite)
        )
        weights = _largest(cosines, _VOTERS) ** _SHARPNESS * (1 + _OWN_BONUS * own_similar)
        weights /= weights.sum(axis=1, keepdims=True).clip(1e-9)
        # A voter that is the verb's own opposite speaks the other way round.
        alike, contrary = (sparse.csr_array(weights * (own_opposite == side)) for side in (0, 1))
        for_similar = (alike + alike @ similar + contrary @ opposite).toarray()
        for_opposite = (contrary + contrary @ similar + alike @ opposite).toarray()
        is_opposite = (own_opposite > 0) | ((for_opposite > for_similar) & (own_similar == 0))
        for name, votes, known in (
            ("similarity", for_similar * ~is_opposite, own_similar),
            ("antonymy", for_opposite * is_opposite, own_opposite),
        ):
            scores = np.sqrt(votes) * (votes >= _LEAST_SHARE) * cosines * (1 + known / 2)
            sets, others = np.nonzero(_largest(scores, most))
            best = scores[sets, others].round(3)
            named = pl.DataFrame(
                {"set": sets + start, "verb": lemmas.gather(others), "score": best}
            )
            found.append(named.with_columns(relation=pl.lit(name))[_SCHEMA.names()].cast(_SCHEMA))
    ranked = pl.concat(found).sort("set", "relation", -pl.col("score"), "verb")
    return ranked.filter(pl.int_range(pl.len()).over("set", "relation") < most)


def _graph(pairs: pl.DataFrame, lemmas: pl.Series) -> Sparse:
    first, second = (places_among(pairs[end], lemmas) for end in ("verb1", "verb2"))
    both = (first >= 0) & (second >= 0)
    cells = sparse.csr_array((both[both], (first[both], second[both])), (len(lemmas),) * 2)
    return (cells + cells.T).astype(np.float32)


def _largest(values: Dense, most: int) -> Dense:
    """Put 0 in the place of all but each row's largest values."""
    rank = min(most, values.shape[1])
    return np.where(values >= np.partition(values, -rank, axis=1)[:, [-rank]], values, 0)
