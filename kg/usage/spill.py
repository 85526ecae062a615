"""Sorting tables that may be too large for memory into buckets."""

import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import polars as pl

from verbgraph.kg.words.counters import Tables


class Spill:
    """Tables whose rows come in any order, and are read back a bucket at a time."""

    def __init__(self, folder: Path, parts: Iterable[Tables], most_rows: int) -> None:
        """Put each row in the bucket that its column `bucket` names.

        Whenever more than `most_rows` are in memory, they are moved to files in the folder.
        """
        self._folder, self._numbers = folder, count()
        waiting: list[Tables] = []
        for tables in parts:
            if sum(len(table) for part in waiting for table in part.values()) > most_rows:
                self._write(_by_bucket(waiting))
                waiting.clear()
            waiting.append(tables)
        self._empty = {name: table.drop("bucket").clear() for name, table in waiting[0].items()}
        self._held = _by_bucket(waiting)
        if folder.exists():  # a large corpus needs its memory for the steps
            self._write(self._held)
            self._held = {}

    def scan(self, name: str, bucket: int) -> pl.LazyFrame:
        key = f"{name}-{bucket}"
        if paths := sorted((self._folder / key).glob("*")):
            return pl.scan_parquet(paths, glob=False, hive_partitioning=False)
        return self._held.get(key, self._empty[name]).lazy()

    def forget(self, name: str, bucket: int) -> None:
        self._held.pop(f"{name}-{bucket}", None)
        shutil.rmtree(self._folder / f"{name}-{bucket}", ignore_errors=True)

    def _write(self, buckets: Tables) -> None:
        for key, table in buckets.items():
            (self._folder / key).mkdir(parents=True, exist_ok=True)
            path = self._folder / key / str(next(self._numbers))
            table.write_parquet(path, compression="lz4", statistics=False)


def _by_bucket(parts: list[Tables]) -> Tables:
    """Name each bucket's rows NAME-BUCKET."""
    found: Tables = {}
    for name in parts[0]:
        table = pl.concat(part[name] for part in parts)
        buckets = table.partition_by("bucket", as_dict=True, include_key=False)
        found |= {f"{name}-{bucket}": rows for (bucket,), rows in buckets.items()}
    return found
