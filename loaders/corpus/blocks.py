"""A file or a pipe as blocks of UTF-8, whatever its compression and encoding."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.text import reading, require_encoding, undecodable
from xopen import xopen

# A block is as long as the longest line or sentence, so only one that spans blocks can be too long.
BLOCK_BYTES = 8 << 20


def read_blocks(stored: BinaryIO, path: Path, encoding: str, size: int) -> Iterator[bytes]:
    blocks = _decompressed(stored, path, size)
    if require_encoding(encoding) != "utf-8":
        blocks = _recoded(blocks, path, encoding)
    yield next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    yield from blocks


def too_long(name: str, line: int, what: str, remedy: str) -> InputError:
    return InputError(f"{name}:{line}: {what} is longer than {BLOCK_BYTES >> 20} MB.", remedy)


def _decompressed(stored: BinaryIO, path: Path, size: int) -> Iterator[bytes]:
    with reading(path), xopen(stored, "rb", threads=0) as stream:
        while block := stream.read(size):
            yield block


def _recoded(blocks: Iterator[bytes], path: Path, encoding: str) -> Iterator[bytes]:
    line = 1
    try:
        for text in codecs.iterdecode(blocks, encoding):
            line += text.count("\n")
            yield text.encode()
    except UnicodeError as error:
        raise undecodable(path, line, error, encoding) from error
