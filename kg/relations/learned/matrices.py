"""Verb-by-verb matrices, held sparse, and their values at chosen pairs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from verbgraph.kg.relations.learned import lot

Values = NDArray[np.floating[Any]]
Places = NDArray[np.integer[Any]]
Features = dict[str, Values]  # by name, a value for each pair
Sparse = Any

_BLOCK_CELLS = 1_000_000
_BLOCK_PAIRS = 500  # so that their rows stay in the processor's cache


@dataclass(frozen=True)
class Verbs:
    """Sorted lemmas, whose places number the rows and columns of every matrix."""

    lemmas: pl.Series

    @classmethod
    def of(cls, *lemmas: pl.Series) -> "Verbs":
        return cls(pl.concat([series.alias("lemma") for series in lemmas]).unique().sort())

    def __len__(self) -> int:
        return len(self.lemmas)

    def places(self, lemmas: pl.Series) -> Places:
        return lemmas.cast(pl.Enum(self.lemmas)).to_physical().cast(pl.Int64).to_numpy()

    def lots(self, byte: int) -> Places:
        return np.array([lot(lemma, byte) for lemma in self.lemmas], np.int64)

    def matrix(self, pairs: pl.DataFrame, value: str | None = None) -> Sparse:
        """Sum a column, or count the rows, at each `verb1, verb2`."""
        values = pairs[value].to_numpy().astype(float) if value else np.ones(len(pairs))
        places = self.places(pairs["verb1"]), self.places(pairs["verb2"])
        return sparse.csr_array((values, places), shape=(len(self), len(self)))


def at(matrix: Sparse, first: Places, second: Places) -> Values:
    matrix = matrix.tocsr()
    # A copy, since sorting in place would change the order of the caller's later sums.
    ordered = matrix if matrix.has_sorted_indices else matrix.tocsc().tocsr()
    return np.asarray(ordered[first, second]) if len(first) else np.zeros(0)


def row_products(left: Sparse, right: Sparse, first: Places, second: Places) -> Values:
    """Return (left @ right.T)[first, second], without making that product."""
    if left.nnz < right.nnz:
        return row_products(right, left, second, first)
    # Only the sparser side's rows are copied for each pair. The other is looked up at their cells.
    cells = right.tocsr()[second]
    cells.data *= at(left, np.repeat(first, np.diff(cells.indptr)), cells.indices)
    return np.asarray(cells @ np.ones(cells.shape[1]))


def averaging(matrix: Sparse) -> Sparse:
    """Scale each row to a sum of 1, or leave it empty."""
    return (sparse.diags_array(1 / matrix.sum(axis=1).clip(1e-9)) @ matrix).tocsr()


def pair_products(left: Values, right: Values, first: Places, second: Places) -> Values:
    """Return (left @ right.T)[first, second] for dense rows."""
    half = len(first) // 2
    if (
        left is right
        and half
        and np.array_equal(first, np.roll(second, half))
        and not len(first) % 2
    ):
        # The second half asks for the same pairs the other way round.
        return np.tile(pair_products(left, right, first[:half], second[:half]), 2)
    blocks = np.array_split(np.arange(len(first)), len(first) // _BLOCK_PAIRS + 1)
    return np.concatenate([np.einsum("ij,ij->i", left[first[b]], right[second[b]]) for b in blocks])


def ranks(matrix: Sparse) -> Sparse:
    """Number each row's cells from 1, the largest first. A tie goes to the first column."""
    cells = matrix.tocsr().sorted_indices()
    cells.eliminate_zeros()
    rows = np.repeat(np.arange(cells.shape[0]), np.diff(cells.indptr))
    order = np.lexsort((-cells.data.round(9), rows))
    cells.data = np.zeros(len(order))
    cells.data[order] = np.arange(1, len(order) + 1) - cells.indptr[rows]
    return cells


def within_rank(matrix: Sparse, ranked: Sparse, most: int) -> Sparse:
    kept = ranked.copy()
    kept.data = (kept.data <= most).astype(float)
    kept.eliminate_zeros()
    return kept.multiply(matrix).tocsr()


def strongest(matrix: Sparse, most: int) -> Sparse:
    """Keep each row's largest cells."""
    return within_rank(matrix, ranks(matrix), most)


def nearest(rows: Values, columns: Values, most: int) -> Sparse:
    """Return each row's largest positive dot products with the columns."""
    step, rank = _BLOCK_CELLS // len(columns) + 1, min(most, len(columns))
    blocks = []
    for start in range(0, len(rows), step):
        products = rows[start : start + step] @ columns.T
        lowest = np.partition(products, -rank, axis=1)[:, [-rank]].clip(1e-9)
        blocks.append(sparse.csr_array(np.where(products >= lowest, products, 0)))
    return sparse.vstack(blocks, format="csr")


def off_diagonal(matrix: Sparse) -> Sparse:
    return (matrix - sparse.diags_array(matrix.diagonal())).tocsr()
