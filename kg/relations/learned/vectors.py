"""A pack's pretrained verb vectors, as `scripts/verb_vectors.py` makes them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from verbgraph.kg.lang.files import DIMENSIONS, SOURCES
from verbgraph.kg.relations.learned.matrices import (
    Features,
    Places,
    Sparse,
    Values,
    Verbs,
    nearest,
    off_diagonal,
    pair_products,
)

NEIGHBOURS = 30
_CLOSEST = 10


@dataclass(frozen=True)
class Vectors:
    lemmas: pl.Series
    rows: dict[str, Values]  # by source: of length 1, or 0 for a verb that has no vector

    @classmethod
    def of(cls, lemmas: pl.Series, rows: dict[str, Values]) -> "Vectors":
        lengths = {name: np.linalg.norm(rows[name], axis=1, keepdims=True) for name in SOURCES}
        return cls(lemmas, {name: rows[name] / lengths[name].clip(1e-9) for name in SOURCES})

    def for_verbs(self, verbs: Verbs) -> "Vectors":
        wanted = self.lemmas.is_in(verbs.lemmas.implode())
        rows: Features = {source: np.zeros((len(verbs), DIMENSIONS)) for source in SOURCES}
        for source, own in self.rows.items():
            rows[source][verbs.places(self.lemmas.filter(wanted))] = own[wanted.to_numpy()]
        return Vectors(verbs.lemmas, rows)

    def without(self, lemmas: pl.Series) -> "Vectors":
        kept = ~self.lemmas.is_in(lemmas.implode()).to_numpy()
        return Vectors(self.lemmas, {name: own * kept[:, None] for name, own in self.rows.items()})

    def joined(self, sources: tuple[str, ...]) -> Values:
        """Return rows whose dot product is the mean of the sources' cosines."""
        return np.asarray(np.hstack([self.rows[name] for name in sources]) / len(sources) ** 0.5)

    @cached_property
    def neighbours(self) -> Sparse:
        rows = self.joined(SOURCES)
        return off_diagonal(nearest(rows, rows, NEIGHBOURS + 1))

    @cached_property
    def _crowding(self) -> Features:
        return {
            source: nearest(rows, rows, _CLOSEST).sum(axis=1) / _CLOSEST
            for source, rows in self.rows.items()
        }

    def features(self, first: Places, second: Places) -> Features:
        """Give each cosine, and how close the first verb's nearest are, by which to judge it."""
        found: Features = {}
        for source, rows in self.rows.items():
            found[source] = pair_products(rows, rows, first, second)
            found[f"{source} crowding"] = self._crowding[source][first]
        return found
