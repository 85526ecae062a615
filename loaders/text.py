"""Turning stored bytes into text: a small file whole, or a corpus in blocks."""

import codecs
import itertools
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from verbgraph.kg.base.errors import InputError

MAX_TEXT_BYTES = 1 << 30
# No line or sentence may be longer than a block, so only one that spans blocks needs measuring.
BLOCK_BYTES = 8 << 20
OPENING_BYTES = 1 << 16  # a file's format is told from so much of it
ENCODING_OPTION = "`encoding=`"

# The mark of little-endian UTF-32 begins with that of UTF-16, so it is tried first.
_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    **dict.fromkeys((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "UTF-32"),
    **dict.fromkeys((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "UTF-16"),
}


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


def read_text(path: Path, encoding: str, option: str = ENCODING_OPTION) -> str:
    return unicodedata.normalize("NFC", decode(read_bytes(path), path, encoding, option))


def decode(stored: bytes, file: Path | str, encoding: str, option: str = ENCODING_OPTION) -> str:
    """`option` is the parameter that names this file's encoding, if there is one."""
    return decode_utf8(b"".join(as_utf8(iter([stored]), file, encoding, option)), file, 1, option)


def decode_utf8(text: bytes, file: Path | str, line: int, option: str = ENCODING_OPTION) -> str:
    """Decode a part of what `as_utf8` gave, which starts on `line`."""
    try:
        return text.decode()
    except UnicodeError as error:
        raise undecodable(file, line, error, option=option) from error


def read_blocks(stored: BinaryIO, path: Path, encoding: str, size: int) -> Iterator[bytes]:
    """Yield blocks of UTF-8, whatever the stream's compression and encoding."""
    return as_utf8(_decompressed(stored, path, size), path, encoding)


def read_opening(path: Path) -> bytes:
    """Return a file's first bytes, as UTF-8 if it has a byte order mark."""
    with reading(path), xopen(path, "rb", threads=0) as stream:
        opening: bytes = stream.read(OPENING_BYTES)
    return opening.decode(_marked_encoding(opening) or "utf-8", "replace").lstrip("\ufeff").encode()


def _marked_encoding(opening: bytes) -> str | None:
    return next((name for mark, name in _MARKS.items() if opening.startswith(mark)), None)


def as_utf8(
    blocks: Iterator[bytes], file: Path | str, encoding: str, option: str = ENCODING_OPTION
) -> Iterator[bytes]:
    """Recode a file's blocks, and yield at least one. A byte order mark overrides `encoding`.

    What is said to be UTF-8 passes unchecked, since its reader has to decode it anyway.
    """
    require_encoding(encoding)
    first = next(blocks, b"")
    encoding = _marked_encoding(first) or encoding
    blocks = itertools.chain([first], blocks)
    if require_encoding(encoding) != "utf-8":
        blocks = _recoded(blocks, file, encoding, option)
    first = next(blocks, b"").removeprefix(codecs.BOM_UTF8)
    # Without its mark, UTF-16 can pass for UTF-8 in which every other character is NUL.
    if b"\0" in first[:2] or first.count(b"\0", 0, 64) > 8:
        raise undecodable(file, 1, UnicodeError(), encoding, option)
    yield first
    yield from blocks


def too_long(name: str, line: int, what: str, remedy: str) -> InputError:
    return InputError(f"{name}:{line}: {what} is longer than {BLOCK_BYTES >> 20} MB.", remedy)


def _decompressed(stored: BinaryIO, path: Path, size: int) -> Iterator[bytes]:
    with reading(path), xopen(stored, "rb", threads=0) as stream:
        while block := stream.read(size):
            yield block


def _recoded(
    blocks: Iterator[bytes], file: Path | str, encoding: str, option: str
) -> Iterator[bytes]:
    if "utf" not in require_encoding(encoding):
        blocks = _refusing_utf8(blocks, file, encoding, option)
    line = 1
    try:
        for text in codecs.iterdecode(blocks, encoding):
            line += text.count("\n")
            yield text.encode()
    except UnicodeError as error:
        raise undecodable(file, line, error, encoding, option) from error


def _refusing_utf8(
    blocks: Iterator[bytes], file: Path | str, encoding: str, option: str
) -> Iterator[bytes]:
    """Any bytes can be read in a one-byte encoding, but other text is never UTF-8 by chance."""
    for block in blocks:
        try:
            is_utf8 = not codecs.getincrementaldecoder("utf-8")().decode(block).isascii()
        except UnicodeError:
            yield block
            break
        if is_utf8:
            raise InputError(
                f"{file} is UTF-8, not {encoding}.",
                f"Leave {option} out. If other files need it, convert them to UTF-8 first.",
            )
        yield block
    yield from blocks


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
    option: str = ENCODING_OPTION,
) -> InputError:
    line = first_line
    if isinstance(error, UnicodeDecodeError):
        line += error.object.count(b"\n", 0, error.start)
    naming = option and f", or name its {option}: Windows writes cp1250, cp1252 or utf-16-le"
    name = encoding.replace("utf", "UTF")
    return InputError(f"{file}:{line}: the text is not {name}.", f"Save it as UTF-8{naming}.")
