"""Word vectors, small enough to travel inside a model."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.events.encoding import Matrix

_STEPS = 32  # in a vector's length: coarse steps compress well, and cost no accuracy


@dataclass(frozen=True)
class WordVectors:
    lemmas: list[str]
    steps: NDArray[np.int8]  # a row for each lemma

    @classmethod
    def reduced(cls, lemmas: list[str], vectors: Matrix, dimensions: int) -> "WordVectors":
        """Keep the principal components, at unit length."""
        from sklearn.decomposition import PCA
        from sklearn.preprocessing import normalize

        components = PCA(dimensions, svd_solver="full").fit_transform(normalize(vectors))
        return cls(lemmas, (normalize(components) * _STEPS).round().astype(np.int8))

    def table(self) -> Matrix:
        """Return each lemma's vector, and then zeros for any other."""
        return np.pad(self.steps, [(0, 1), (0, 0)]).astype(np.float32) / np.float32(_STEPS)

    def rows(self, lemmas: pl.Series) -> NDArray[np.uint32]:
        """Find lemmas in the table."""
        rows = lemmas.cast(pl.Enum(self.lemmas), strict=False).to_physical().cast(pl.UInt32)
        return rows.fill_null(len(self.lemmas)).to_numpy()


NO_VECTORS = WordVectors([], np.zeros((0, 0), np.int8))
