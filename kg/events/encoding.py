"""Turning features, whose values are text, into the matrix that a classifier reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import coo_array

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Features:
    """What is known of some words, or of some pairs: a row each."""

    single: pl.DataFrame  # a column for each feature that has at most one value in a row
    bags: dict[str, pl.DataFrame]  # `row` and `value`, for a feature that may have several
    vectors: Matrix  # each distinct vector once, because most words are repeats
    vector_rows: NDArray[np.uint32]  # which of those each row has

    @classmethod
    def of(cls, single: pl.DataFrame, **bags: pl.DataFrame) -> "Features":
        return cls(single, bags, np.zeros((1, 0), np.float32), np.zeros(len(single), np.uint32))

    def __len__(self) -> int:
        return len(self.vector_rows)

    def columns(self) -> Iterator[tuple[str, NDArray[np.int32], pl.Series]]:
        """Yield each feature's name, and its rows with their values."""
        every_row = np.arange(len(self), dtype=np.int32)
        for column in self.single:
            yield column.name, every_row, column.cast(pl.String)
        for name, bag in self.bags.items():
            yield name, bag["row"].to_numpy().astype(np.int32), bag["value"].cast(pl.String)


@dataclass(frozen=True)
class Vocabulary:
    """The values of each feature that a classifier knows. Each value is one binary column."""

    values: dict[str, list[str]]

    @classmethod
    def of(cls, features: Features, min_count: int) -> "Vocabulary":
        def frequent(column: pl.Series) -> list[str]:
            counts = column.drop_nulls().rename("value").value_counts()
            return counts.filter(pl.col("count") >= min_count)["value"].sort().to_list()

        return cls({name: frequent(column) for name, _, column in features.columns()})

    def __len__(self) -> int:
        return sum(map(len, self.values.values()))

    def only(self, kept: NDArray[np.bool_]) -> "Vocabulary":
        keep = iter(kept)
        return Vocabulary({n: [v for v in known if next(keep)] for n, known in self.values.items()})

    def encode(self, features: Features) -> coo_array:
        """Mark each known value with 1."""
        rows, columns = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        for name, of_rows, values in features.columns():
            if not self.values.get(name):
                continue
            first, kind = self._lookups[name]
            codes = values.cast(kind, strict=False).to_physical()
            rows.append(of_rows[codes.is_not_null().to_numpy()])
            columns.append(codes.drop_nulls().to_numpy().astype(np.int32) + first)
        cells = np.concatenate(rows), np.concatenate(columns)
        ones = np.ones(len(cells[0]), np.float32)
        return coo_array((ones, cells), shape=(len(features), len(self)))

    @cached_property
    def _lookups(self) -> dict[str, tuple[int, pl.Enum]]:
        lookups, first = {}, 0
        for name, known in self.values.items():
            lookups[name] = first, pl.Enum(known)
            first += len(known)
        return lookups
