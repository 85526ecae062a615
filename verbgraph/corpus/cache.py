"""The counts of shards on disk. A shard's folder appears whole or not at all."""

import contextlib
import os
import shutil
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import polars as pl
from filelock import FileLock

from verbgraph.corpus.cache_keys import key_of
from verbgraph.corpus.job import CountedShard, PieceId
from verbgraph.kg.base.files import explaining_writes, replacing_folder
from verbgraph.kg.base.home import private_folder
from verbgraph.kg.words.counters import Tables

_INDEX = "shard.json"
_DAYS_KEPT_UNUSED = 30


class _Index(msgspec.Struct):
    pieces: list[PieceId]
    tokens: int
    is_complete: bool
    checksums: dict[str, int]


@dataclass(frozen=True)
class StoredShard:
    folder: Path
    pieces: list[PieceId]
    tokens: int
    is_complete: bool

    @property
    def level(self) -> int:
        return self.pieces[0].level

    def tables(self, counter: str) -> Tables:
        files = sorted(self.folder.glob(f"{counter}.*"))
        return {path.suffix[1:]: pl.read_parquet(path, glob=False) for path in files}


@dataclass(frozen=True)
class StoredCounts:
    """What one counter made of a corpus."""

    counter: str
    stored: Sequence[StoredShard]

    def scan(self, table: str) -> pl.LazyFrame:
        paths = [shard.folder / f"{self.counter}.{table}" for shard in self.stored]
        return pl.scan_parquet(paths, glob=False, hive_partitioning=False)

    def shards(self) -> Iterator[Tables]:
        return (shard.tables(self.counter) for shard in self.stored)


class CountCache:
    """The shards that were counted with the same code and settings."""

    def __init__(self, key: str) -> None:
        self._folder = cache_folder("counts") / key

    def covering(self, files: Iterable[tuple[str, str, str]]) -> list[StoredShard]:
        """Choose shards that hold only these files, each a name, a checksum and a layout.

        No two of them hold the same piece.
        """
        wanted = set(files)
        indexes = ((folder, _read_index(folder)) for folder in sorted(self._folder.glob("[!.]*")))
        fitting = [
            (folder, index)
            for folder, index in indexes
            if index and all(piece[:3] in wanted for piece in index.pieces)
        ]
        chosen: list[StoredShard] = []
        taken: set[PieceId] = set()
        fitting.sort(key=lambda found: (not found[1].is_complete, -found[1].tokens))
        for folder, index in fitting:
            if taken.isdisjoint(index.pieces) and (shard := _if_intact(folder, index)):
                chosen.append(shard)
                taken.update(index.pieces)
        return chosen

    def find(self, pieces: list[PieceId], complete: bool) -> StoredShard | None:
        """A complete shard serves also where none is needed."""
        folder = self._folder / key_of(pieces, complete)
        index = _read_index(folder)
        found = _if_intact(folder, index) if index else None
        return found if found or complete else self.find(pieces, True)

    def store(self, counted: CountedShard) -> StoredShard:
        pieces, tokens, is_complete, files = counted
        folder = self._folder / key_of(pieces, is_complete)
        checksums = {name: zlib.crc32(data) for name, data in files.items()}
        index = msgspec.json.encode(_Index(pieces, tokens, is_complete, checksums))
        with explaining_writes(self._folder):
            self._folder.mkdir(exist_ok=True)
            # A build beside this one may have stored the same shard, and be reading it.
            with FileLock(self._folder / ".lock"):
                if stored := self.find(pieces, is_complete):
                    return stored
                with replacing_folder(folder) as draft:
                    for name, data in {**files, _INDEX: index}.items():
                        (draft / name).write_bytes(data)
        return StoredShard(folder, pieces, tokens, is_complete)


def cache_folder(kind: str) -> Path:
    folder = private_folder("cache") / kind
    with explaining_writes(folder):
        folder.mkdir(exist_ok=True)
    return folder


def forget_unused_counts() -> None:
    oldest = time.time() - _DAYS_KEPT_UNUSED * 86_400
    for folder in cache_folder("counts").glob("*/*/"):
        with contextlib.suppress(OSError):  # another build is doing the same
            if folder.stat().st_mtime < oldest:
                shutil.rmtree(folder)


def _read_index(folder: Path) -> _Index | None:
    try:
        return msgspec.json.decode((folder / _INDEX).read_bytes(), type=_Index)
    except (OSError, ValueError):
        return None


def _if_intact(folder: Path, index: _Index) -> StoredShard | None:
    """A power cut can leave a file short. Such a shard is simply counted again."""
    try:
        found = {name: zlib.crc32((folder / name).read_bytes()) for name in index.checksums}
        os.utime(folder)
    except OSError:
        return None
    shard = StoredShard(folder, index.pieces, index.tokens, index.is_complete)
    return shard if found == index.checksums else None
