"""Array types, and the step from a table of counts to a matrix."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Matrix = Any  # a SciPy sparse array or a dense one, as scikit-learn takes them


def positions(values: pl.Series, known: pl.Series) -> Ints:
    """Say where each value stands in `known`, or -1."""
    places = pl.int_range(len(known), dtype=pl.Int32, eager=True)
    return values.replace_strict(known, places, default=-1, return_dtype=pl.Int32).to_numpy()


def pivot(cells: pl.DataFrame, rows: pl.Series, columns: pl.Series | None = None) -> Matrix:
    """Turn a table of row, column and value into a sparse matrix, by default of all columns."""
    row, column, value = cells.filter(pl.first().is_in(rows.implode()))
    columns = column.unique().sort() if columns is None else columns
    return sparse.csr_array(
        (value.cast(float).to_numpy(), (positions(row, rows), positions(column, columns))),
        shape=(len(rows), max(len(columns), 1)),
    )
