"""Reading a small text file whole."""

import codecs
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from verbgraph.kg.base.errors import InputError
from xopen import xopen

MAX_TEXT_BYTES = 1 << 30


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
