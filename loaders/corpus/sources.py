"""A corpus file or pipe, ready to read: its format, its checksum and its blocks."""

import hashlib
import itertools
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import sha256
from verbgraph.loaders.corpus.files import STANDARD_INPUT, FoundFile
from verbgraph.loaders.corpus.formats import Format, format_of
from verbgraph.loaders.text import BLOCK_BYTES, OPENING_BYTES, read_blocks, reading


class Source(Protocol):
    """`size` and `sha256` are of a whole file, but only of what a pipe has given so far."""

    @property
    def name(self) -> str: ...
    @property
    def format(self) -> Format: ...
    @property
    def size(self) -> int: ...
    @property
    def sha256(self) -> str: ...

    def blocks(self, size: int) -> Iterator[tuple[bytes, int]]:
        """Yield each block of UTF-8, with how many stored bytes it used up."""


@dataclass(frozen=True)
class File:
    name: str
    format: Format
    size: int
    sha256: str
    path: Path
    encoding: str
    modified: int

    def blocks(self, size: int) -> Iterator[tuple[bytes, int]]:
        position = 0
        with reading(self.path), self.path.open("rb") as stored:
            for block in read_blocks(stored, self.path, self.encoding, size):
                # What is counted is cached under the checksum, so the two must be of one text.
                if self.path.stat().st_mtime_ns != self.modified:
                    raise InputError(
                        f"{self.path} changed while it was being read.",
                        "Build again when nothing is writing to it.",
                    )
                start, position = position, self.size if stored.closed else stored.tell()
                yield block, position - start


class Pipe:
    """Standard input or a named pipe, which can be read only once."""

    def __init__(self, found: FoundFile, encoding: str, columns: str | None) -> None:
        self.name = found.name
        self.size = 0
        self._digest = hashlib.sha256()
        with reading(found.path):
            stored = sys.stdin.buffer if found.path == STANDARD_INPUT else found.path.open("rb")
        blocks = read_blocks(stored, Path(found.name), encoding, BLOCK_BYTES)
        opening = next(blocks)
        self._blocks = itertools.chain([opening], blocks)
        self.format = format_of(found.name, opening[:OPENING_BYTES], columns)

    @property
    def sha256(self) -> str:
        return self._digest.hexdigest()

    def blocks(self, size: int) -> Iterator[tuple[bytes, int]]:
        for block in self._blocks:
            self._digest.update(block)
            self.size += len(block)
            yield block, len(block)


def open_source(found: FoundFile, encoding: str, columns: str | None) -> File | Pipe:
    path = found.path
    if path == STANDARD_INPUT or path.is_fifo():
        return Pipe(found, encoding, columns)
    with reading(path), path.open("rb") as stored:
        status = path.stat()
        opening = next(read_blocks(stored, path, encoding, OPENING_BYTES))
        kind = format_of(found.name, opening, columns)
        return File(
            found.name, kind, status.st_size, sha256(path), path, encoding, status.st_mtime_ns
        )
