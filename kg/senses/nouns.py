"""What the corpus alone says of a noun: the verbs that take it, and the words near those."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import linalg, sparse

from verbgraph.kg.senses.grouping import Numbers
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.usage.vectors import Dense, Sparse, UsageVectors, places_among, unit_rows

_MOST_NOUNS, _FEWEST_USES = 12_000, 5
_COLUMNS = 1 << 18  # a context's column is its hash, so memory does not grow with the corpus
_DIMENSIONS = 100
_SMOOTHING = 0.75
_COMMON_NOUNS = 4_000  # whose mean is taken off each vector, as it tells no noun from another


@dataclass(frozen=True)
class Nouns:
    """The commonest nouns. `vectors` and `takers` end with a row of zeros for any other."""

    lemmas: pl.Series
    vectors: Dense  # of length 1
    takers: Sparse  # how typical each is as the object of each verb
    meanings: Dense  # of those verbs

    @classmethod
    def of(cls, uses: Uses, space: UsageVectors) -> "Nouns":
        nouns = uses.words.filter(~pl.col("name"), pl.col("frequency") >= _FEWEST_USES, kind="noun")
        lemmas = nouns.sort("frequency", "word", descending=True)["word"].head(_MOST_NOUNS)
        verbs, size = space.profiles.lemmas, len(lemmas) + 1
        slots = near = sparse.csr_array((size, _COLUMNS), dtype=np.float32)
        takers = sparse.csr_array((size, len(verbs)), dtype=np.float32)
        for batch in uses.samples():
            rows = batch.dependents.filter(pl.col("slot").is_not_null(), kind="noun")
            rows = rows.select("id", "word", "verb", "slot", "marker")
            rows = rows.with_columns(noun=places_among(rows["word"], lemmas))
            rows = rows.filter(pl.col("noun") >= 0)
            slots += _counted(rows, pl.struct("verb", "slot", "marker").hash() % _COLUMNS, slots)
            around = rows.select("id", "word", "noun").join(batch.uses.select("id", "near"), "id")
            around = around.explode("near").filter(pl.col("near") != pl.col("word"))
            near += _counted(around, pl.col("near").hash() % _COLUMNS, near)
            objects = rows.filter(slot="object")
            objects = objects.with_columns(verb=places_among(objects["verb"], verbs))
            takers += _counted(objects.filter(pl.col("verb") >= 0), pl.col("verb"), takers)
        weights = sparse.hstack([_weighted(_shared(m)) for m in (slots, near)], format="csr")
        return cls(lemmas, _reduced(weights), _weighted(takers), space.references.astype("f"))

    def substitutes(self, rows: Numbers, verb: int) -> Dense:
        """Describe some objects of a verb by the verbs like it that take them too.

        One draws or pulls a curtain, but draws or paints a picture.
        """
        if (rows < 0).all():
            return np.zeros((len(rows), 1), np.float32)
        likeness = (self.meanings @ self.meanings[verb]).clip(0)
        likeness[verb] = 0
        takers = self.takers[rows]
        takers.data *= likeness[takers.indices]
        return unit_rows(takers @ self.meanings)


def _counted(rows: pl.DataFrame, column: pl.Expr, like: Sparse) -> Sparse:
    places = rows["noun"].to_numpy(), rows.select(column.cast(pl.Int64)).to_series().to_numpy()
    return sparse.csr_array((np.ones(len(rows), np.float32), places), like.shape)


def _shared(counts: Sparse) -> Sparse:
    """Keep the contexts that more than one noun has."""
    return counts[:, np.flatnonzero(np.bincount(counts.indices) > 1)]


def _weighted(counts: Sparse) -> Sparse:
    """max(0, ln(P(c | noun) / P(c))) √ln(1 + count), in rows of length 1."""
    cells = counts.tocoo()
    chances = np.bincount(cells.col, cells.data) ** _SMOOTHING
    share = cells.data / np.bincount(cells.row, cells.data)[cells.row]
    weights = np.log(share * chances.sum() / chances[cells.col]).clip(0)
    weights *= np.sqrt(np.log1p(cells.data))
    weights /= np.sqrt(np.bincount(cells.row, weights**2)).clip(1e-9)[cells.row]
    return sparse.csr_array((weights.astype(np.float32), (cells.row, cells.col)), cells.shape)


def _reduced(weights: Sparse) -> Dense:
    """U √Σ of a randomised singular value decomposition (Halko and others, 2011)."""
    found = np.zeros((weights.shape[0], _DIMENSIONS), np.float32)
    if not weights.nnz:
        return found
    has_contexts = np.diff(weights.indptr) > 0
    basis = np.asarray(np.random.default_rng(0).standard_normal(found.shape, np.float32))
    for _ in range(3):
        basis = linalg.qr(weights @ (weights.T @ basis), mode="economic")[0]
    squares, axes = linalg.eigh(basis.T @ (weights @ (weights.T @ basis)))
    found[:, : len(squares)] = basis @ axes * squares.clip(0) ** 0.25
    found = unit_rows(found)
    return unit_rows((found - found[:_COMMON_NOUNS].mean(axis=0)) * has_contexts[:, None])
