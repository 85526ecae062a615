"""Vectors for nouns from the corpus alone: the verbs that take each, and the words near those."""

import numpy as np
import polars as pl
from scipy import linalg, sparse
from verbgraph.kg.usage.uses import Uses
from verbgraph.kg.usage.vectors import Dense, Sparse, places_among, unit_rows

_MOST_NOUNS, _FEWEST_USES = 12_000, 5
_COLUMNS = 1 << 18  # a context's column is its hash, so memory does not grow with the corpus
_DIMENSIONS = 100
_SMOOTHING = 0.75


def noun_vectors(uses: Uses) -> tuple[pl.Series, Dense]:
    """Return the commonest nouns, and a vector of length 1 for each. A last row is all zeros."""
    nouns = uses.words.filter(~pl.col("name"), pl.col("frequency") >= _FEWEST_USES, kind="noun")
    lemmas = nouns.sort("frequency", "word", descending=True)["word"].head(_MOST_NOUNS)
    shape = len(lemmas), _COLUMNS
    slots = near = sparse.csr_array(shape, dtype=np.float32)
    for batch in uses.samples():
        rows = batch.dependents.filter(pl.col("slot").is_not_null(), kind="noun")
        rows = rows.select("id", "word", column=pl.struct("verb", "slot", "marker").hash())
        rows = rows.with_columns(noun=places_among(rows["word"], lemmas)).filter(
            pl.col("noun") >= 0
        )
        slots = slots + _counted(rows, shape)
        around = rows.join(batch.uses.select("id", "near"), "id").explode("near")
        around = around.filter(pl.col("near") != pl.col("word"))
        near = near + _counted(around.select("noun", column=pl.col("near").hash()), shape)
    weights = sparse.hstack([_weighted(slots), _weighted(near)], format="csr")
    return lemmas, np.vstack([_reduced(weights), np.zeros((1, _DIMENSIONS), np.float32)])


def _counted(cells: pl.DataFrame, shape: tuple[int, int]) -> Sparse:
    places = cells["noun"].to_numpy(), (cells["column"] % _COLUMNS).cast(pl.Int64).to_numpy()
    return sparse.csr_array((np.ones(len(cells), np.float32), places), shape)


def _weighted(counts: Sparse) -> Sparse:
    """max(0, ln(P(c | noun) / P(c))) √ln(1 + count), in rows of length 1."""
    shared = np.flatnonzero(np.bincount(counts.indices, minlength=_COLUMNS) > 1)
    cells = counts[:, shared].tocoo()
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
    basis = np.asarray(np.random.default_rng(0).standard_normal(found.shape, np.float32))
    for _ in range(3):
        basis = linalg.qr(weights @ (weights.T @ basis), mode="economic")[0]
    squares, axes = linalg.eigh(basis.T @ (weights @ (weights.T @ basis)))
    found[:, : len(squares)] = basis @ axes * squares.clip(0) ** 0.25
    return unit_rows(found * (np.diff(weights.indptr) > 0)[:, None])
