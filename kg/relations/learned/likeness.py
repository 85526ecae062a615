"""How alike a corpus uses two verbs, by their usage vectors."""

from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from verbgraph.kg.relations.learned import SOURCES
from verbgraph.kg.relations.learned.matrices import (
    Features,
    Places,
    Sparse,
    Values,
    Verbs,
    at,
    nearest,
    off_diagonal,
    pair_products,
    ranks,
    strongest,
    within_rank,
)
from verbgraph.kg.relations.learned.vectors import Vectors
from verbgraph.kg.usage.vectors import Profiles, places_among

UNKNOWN = "usage: unknown"  # 1 for a verb that has a usage vector, and none in the pack
_RANKED = 250  # so many nearest verbs are given a rank
_REFERENCE_VERBS = 2_000  # among fewer verbs than this, a high rank says less
_PEAK = 10
_KNOWN_AMONG = 40


class Likeness:
    """Rows and columns are `verbs`. Only the `listed` ones that have enough uses are compared."""

    def __init__(self, profiles: Profiles, known: Vectors, verbs: Verbs, listed: pl.Series) -> None:
        space = profiles.among(known.lemmas, known.joined(SOURCES))
        compared = profiles.lemmas.is_in(listed.implode()).to_numpy()
        places = verbs.places(profiles.lemmas.filter(compared))
        self.uses = np.zeros(len(verbs))
        self.uses[places] = profiles.uses[compared]
        self._placed, self._references = np.zeros((2, len(verbs), space.verbs.shape[1]))
        self._placed[places] = space.verbs[compared]
        self._references[places] = space.references[compared]
        self.is_unknown = (self.uses > 0) & (places_among(verbs.lemmas, space.known_lemmas) < 0)

    @cached_property
    def neighbours(self) -> Sparse:
        """For each verb, the cosines of the verbs that it is used most like."""
        return self._nearest(np.flatnonzero(self.uses), self._references)

    @cached_property
    def ranks(self) -> Sparse:
        """The place of each of those among the verb's neighbours, from 1."""
        return ranks(self.neighbours)

    def closest(self, most: int) -> Sparse:
        return within_rank(self.neighbours, self.ranks, most)

    def closest_known(self, most: int) -> Sparse:
        """Keep each verb's nearest among those that the pack knows, which are those with labels."""
        return strongest(self.closest(_KNOWN_AMONG).multiply(~self.is_unknown[None, :]), most)

    def shares(self, first: Places, second: Places) -> Values:
        """Return the share of all verbs up to the second, among the first one's neighbours.

        An unknown verb's guessed meaning ranks low for every other verb. So where the second is
        one, the first is ranked among that verb's own neighbours, by the two usage vectors.
        """
        by_usage = ranks(self._nearest(np.flatnonzero(self.is_unknown), self._placed))
        places = np.where(
            self.is_unknown[second] & ~self.is_unknown[first],
            at(by_usage, second, first),
            at(self.ranks, first, second),
        )
        return np.where(places > 0, places / (self.uses > 0).sum().clip(1), 1)

    def _nearest(self, rows: Places, targets: Values) -> Sparse:
        shape, columns = (len(self.uses),) * 2, np.flatnonzero(self.uses)
        if not len(rows):
            return sparse.csr_array(shape)
        cells = nearest(self._placed[rows], targets[columns], _RANKED + 1).tocoo()
        return off_diagonal(
            sparse.csr_array((cells.data, (rows[cells.row], columns[cells.col])), shape)
        )

    def features(self, first: Places, second: Places) -> Features:
        rank = at(self.ranks, first, second)
        rank *= max(1, _REFERENCE_VERBS / max(int(np.count_nonzero(self.uses)), 1))
        own = np.einsum("ij,ij->i", self._placed, self._references)
        return {
            "uses": np.log1p(self.uses)[first],
            "unknown": self.is_unknown[first].astype(float),
            "as usual": (own * ~self.is_unknown)[first],
            "peak": (self.closest(_PEAK).sum(axis=1) / _PEAK)[first],
            "used as": self.used_as(first, second),
            "rank": np.where(rank > 0, rank.clip(1) ** -0.5, 0),
            "alike": self.alike(first, second),
        }

    def used_as(self, first: Places, second: Places) -> Values:
        """Return the cosine of the first verb's usage with the second's meaning."""
        return pair_products(self._placed, self._references, first, second)

    def alike(self, first: Places, second: Places) -> Values:
        """Return the cosine of the two usage vectors, which owes nothing to either's spelling."""
        return pair_products(self._placed, self._placed, first, second)
