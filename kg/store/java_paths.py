"""Paths as Java's launcher can take them.

On Windows it reads its arguments in the system's code page, so it cannot find `C:\\Users\\Perić`
on a Western European system. The old short name of that folder, such as `PERI~1`, works.
"""

import ctypes
import sys
from collections.abc import Iterable
from pathlib import Path

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.home import HOME_VARIABLE
from verbgraph.kg.store.settings import FOLDER_VARIABLE

_CODE_PAGE = "mbcs"
_LONGEST_PATH = 32_768


def for_java(path: Path) -> str:
    return str(path) if _is_readable(str(path)) else _short_name(path)


def require_readable(paths: Iterable[Path]) -> None:
    """A disk may have short names turned off."""
    for path in paths:
        if not _is_readable(for_java(path)):
            raise ServerError(
                f"Java cannot read the letters of {path} on this system.",
                f"Use folders with English letters, such as C:\\verbgraph, for {HOME_VARIABLE}, "
                f"for {FOLDER_VARIABLE} and for the Python environment.",
            )


def _is_readable(text: str) -> bool:
    return sys.platform != "win32" or text.encode(_CODE_PAGE, "replace").decode(_CODE_PAGE) == text


def _short_name(path: Path) -> str:
    """Return the path itself if it has no short name, or does not exist."""
    name = ctypes.create_unicode_buffer(_LONGEST_PATH)
    if sys.platform == "win32":
        ctypes.windll.kernel32.GetShortPathNameW(str(path), name, len(name))
    return name.value or str(path)
