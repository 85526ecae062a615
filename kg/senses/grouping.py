"""Grouping the cues of one headword into senses, and giving each of its uses one of them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage

from verbgraph.kg.senses.headwords import FEWEST_USES
from verbgraph.kg.usage.vectors import Dense, Sparse, unit_rows

Numbers = NDArray[np.integer[Any]]

_WEIGHTS = 0.5, 0.32, 0.18  # of the three vectors of `Cues`, in the likeness of two cues
# A cue whose neighbours' weights add up to less than this is hardly mixed with them.
_LONELY = 0.1
# On average, of the nouns of one group. It errs towards splitting, which a curator can mend.
_LEAST_LIKENESS = 0.57
# The cosine from which two groups are one sense. Subjects and frames tell less than objects do.
_SAME_SENSE, _OBJECT_MARGIN = 0.58, 0.08
_LEAST_SHARE, _MOST_SENSES = 0.015, 8
_PRIOR_CONTEXTS = 200  # a sense's contexts are smoothed by so many of the whole headword's
_NOUN_EVIDENCE = 25


class Cues(NamedTuple):
    """The frequent cues of a headword, a row each."""

    counts: Numbers
    slots: Numbers  # equal for nouns in the same slot, and -1 for a cue that is no noun
    is_object: NDArray[np.bool_]
    vectors: Dense  # of its uses
    nouns: Dense
    substitutes: Dense  # zeros for a cue that is no object


def group_cues(cues: Cues, weight: float) -> Numbers:
    """Number the senses from 0, and return each cue's. One that fits in none gets -1.

    `weight` is the headword's share of its verb's uses.
    """
    groups: Numbers = np.arange(len(cues.counts))
    views = zip(_WEIGHTS, (cues.vectors, cues.nouns, cues.substitutes), strict=True)
    likeness = np.sum([share * view @ view.T for share, view in views], axis=0)
    for slot in np.unique(cues.slots[cues.slots >= 0]):
        rows = np.flatnonzero(cues.slots == slot)
        groups[rows] = rows[_clustered(_smoothed(likeness[np.ix_(rows, rows)]), _LEAST_LIKENESS)]

    # A group has more uses than a cue, and so a surer vector, by which groups can be joined.
    _, groups = np.unique(groups, return_inverse=True)
    members = np.equal.outer(np.arange(groups.max() + 1), groups)
    centres = unit_rows((members * np.sqrt(cues.counts)) @ cues.vectors)
    has_objects = members @ cues.is_object
    margins = _OBJECT_MARGIN * np.logical_or.outer(has_objects, has_objects)
    groups = _clustered(centres @ centres.T - margins, _SAME_SENSE)[groups]

    sizes = np.bincount(groups, cues.counts)
    largest = np.argsort(-sizes, kind="stable")[:_MOST_SENSES]
    kept = largest[sizes[largest] >= max(FEWEST_USES, _LEAST_SHARE * sizes.sum() / weight**0.7)]
    numbers = np.full(len(sizes), -1)
    numbers[kept] = np.arange(len(kept))
    return numbers[groups]


def _smoothed(likeness: Dense) -> Dense:
    """Mix each cue with those most like it, since a few uses describe it poorly, and compare."""
    neighbours = likeness.clip(0) ** 2 * (1 - np.eye(len(likeness)))
    mix = np.eye(len(likeness)) + neighbours / (neighbours.sum(axis=1, keepdims=True) + _LONELY)
    products = mix @ likeness @ mix.T
    lengths = np.sqrt(products.diagonal().clip(1e-9))
    return np.asarray(products / np.outer(lengths, lengths))


def _clustered(likeness: Dense, least: float) -> Numbers:
    """Cluster by average linkage, and return for each row the first row of its cluster."""
    if len(likeness) < 2:
        return np.arange(len(likeness))
    # Rounding keeps the last bits of a processor's arithmetic from deciding a tie.
    distances = (1 - likeness[np.triu_indices(len(likeness), 1)]).astype(float).round(4).clip(0)
    # SciPy's own cutting of the tree takes several times as long as making it.
    clusters = [[row] for row in range(len(likeness))]
    firsts = np.arange(len(likeness))
    merges: Any = linkage(distances, "average").tolist()
    for left, right, distance, _ in merges:
        if distance > 1 - least:
            break
        clusters.append(rows := clusters[int(left)] + clusters[int(right)])
        firsts[rows] = min(rows)
    return firsts


def assign_rest(senses: Numbers, cues: Numbers, contexts: Sparse, nouns: Dense) -> Numbers:
    """Give a sense to the uses that have -1, by naive Bayes on their contexts and by their noun.

    Each argument has a row for each use. The uses that share one of `cues` decide together.
    """
    known = senses >= 0
    members = np.equal.outer(senses, np.arange(senses.max() + 1)).astype(np.float32)
    columns, places = np.unique(contexts.indices, return_inverse=True)
    contexts = type(contexts)((contexts.data, places, contexts.indptr), (len(senses), len(columns)))
    counts = contexts.T @ members
    overall = counts.sum(axis=1, keepdims=True)
    chances = overall.clip(1) / overall.sum().clip(1)
    likelihood = (counts + _PRIOR_CONTEXTS * chances) / (counts.sum(axis=0) + _PRIOR_CONTEXTS)
    # A use's contexts repeat each other, so each counts for half.
    scores = contexts @ (np.log(likelihood) * (overall > 0)) / 2 + np.log(members.sum(axis=0))

    has_noun = nouns.any(axis=1)
    with_nouns = members[has_noun].sum(axis=0)
    centres = nouns.T @ members / with_nouns.clip(1)
    scores += _NOUN_EVIDENCE * nouns @ centres

    _, together = np.unique(cues, return_inverse=True)
    sums = np.stack([np.bincount(together, column) for column in scores.T], axis=1)
    return np.where(known, senses, sums.round(3).argmax(axis=1)[together])
