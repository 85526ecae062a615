"""Sorting tables that are too large for memory into buckets on disk."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl


class Spill:
    """Tables whose rows are added in any order, and read back a bucket at a time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._empty: dict[str, pl.DataFrame] = {}
        self._written = 0

    def add(self, tables: Mapping[str, pl.DataFrame]) -> None:
        """Put each row in the bucket that its column `bucket` names."""
        self._written += 1
        for name, table in tables.items():
            self._empty[name] = table.drop("bucket").clear()
            parts = table.partition_by("bucket", as_dict=True, include_key=False)
            for (bucket,), rows in parts.items():
                folder = self._folder / f"{name}-{bucket}"
                folder.mkdir(parents=True, exist_ok=True)
                rows.write_parquet(folder / str(self._written), compression="lz4", statistics=False)

    def scan(self, name: str, bucket: int) -> pl.LazyFrame:
        if paths := sorted((self._folder / f"{name}-{bucket}").glob("*")):
            return pl.scan_parquet(paths, glob=False, hive_partitioning=False)
        return self._empty[name].lazy()
