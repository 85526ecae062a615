"""Turning stored bytes into text: a small file whole, or a corpus in blocks."""

import codecs
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from verbgraph.kg.base.errors import InputError
from xopen import xopen

MAX_TEXT_BYTES = 1 << 30
# No line or sentence may be longer than a block, so only one that spans blocks needs measuring.
BLOCK_BYTES = 8 << 20


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Explain a file that cannot be opened or decompressed."""
    try:
        yield
    except InputError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}.", "Check its path and its permissions."
        ) from error
    except Exception as error:  # each decompressor has its own error class
        raise InputError(
            f"{path} is truncated or damaged: {error}.",
            "Download or compress it again, and check that its name ends as its format does.",
        ) from error


def read_bytes(path: Path) -> bytes:
    with reading(path), xopen(path, "rb", threads=0) as stream:
        stored = stream.read(MAX_TEXT_BYTES + 1)
    if len(stored) > MAX_TEXT_BYTES:
        raise InputError(f"{path} is larger than {MAX_TEXT_BYTES >> 30} GB.", "Split it.")
    return stored


def read_text(path: Path, encoding: str, option: str = "`encoding=`") -> str:
    stored = read_bytes(path)
    require_encoding(encoding)
    try:
        return unicodedata.normalize("NFC", stored.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError as error:
        raise undecodable(path, 1, error, encoding, option) from error


def read_blocks(stored: BinaryIO, path: Path, encoding: str, size: int) -> Iterator[bytes]:
    """Yield blocks of UTF-8, whatever the stream's compression and encoding."""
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


def require_encoding(encoding: str) -> str:
    """Return the standard name of a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"There is no encoding '{encoding}'.", "Try cp1250 or utf-16.") from error
    return codecs.lookup(encoding).name


def undecodable(
    file: Path | str,
    first_line: int,
    error: UnicodeError,
    encoding: str = "UTF-8",
    option: str = "`encoding=`",
) -> InputError:
    line = first_line
    if isinstance(error, UnicodeDecodeError):
        line += error.object.count(b"\n", 0, error.start)
    return InputError(
        f"{file}:{line}: the text is not {encoding}.",
        f"Save it as UTF-8, or name its {option}: Windows writes cp1250, cp1252 or utf-16.",
    )
