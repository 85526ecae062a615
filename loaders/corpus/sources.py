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
from verbgraph.loaders.text import BLOCK_BYTES, read_blocks, reading, require_encoding, undecodable

_OPENING_BYTES = 1 << 16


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
        self.format = _format(found.name, opening[:_OPENING_BYTES], encoding, columns)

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
        opening = next(read_blocks(stored, path, encoding, _OPENING_BYTES))
        kind = _format(found.name, opening, encoding, columns)
        return File(
            found.name, kind, status.st_size, sha256(path), path, encoding, status.st_mtime_ns
        )


def _format(name: str, opening: bytes, encoding: str, columns: str | None) -> Format:
    if b"\0" in opening[:2]:  # UTF-16 or UTF-32, which without a mark can pass for UTF-8
        raise undecodable(name, 1, UnicodeError())
    if _is_garbled(opening, encoding):
        raise InputError(
            f"{name} is UTF-8, not {encoding}.",
            "Leave `encoding=` out. If other files need it, convert them to UTF-8 with iconv.",
        )
    return format_of(name, opening, columns)


def _is_garbled(opening: bytes, encoding: str) -> bool:
    """Any bytes can be read in a one-byte encoding, but other text is never UTF-8 by chance."""
    text = opening.decode(errors="ignore").rpartition("\n")[0]
    try:
        return "utf" not in require_encoding(encoding) and text.encode(encoding).decode() != text
    except UnicodeError:
        return False
