"""The files below a folder, and what a file's name says."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from verbgraph.loaders.text import reading

COMPRESSED = (".gz", ".xz", ".zst", ".bz2")
JSONL = (".jsonl", ".ndjson")


def ending(file: Path) -> str:
    """Return what names a file's format: `.txt` for `a.TXT.gz`."""
    return _uncompressed(file).suffix.lower()


def stem(file: Path) -> str:
    """Return the id of a document that states none."""
    return unicodedata.normalize("NFC", _uncompressed(file).stem)


def is_hidden(name: str) -> bool:
    """Hidden folders hold other programs' copies, such as .ipynb_checkpoints."""
    return name.startswith(".") and name != ".."


def visible_files(folder: Path) -> list[Path]:
    """Return the files that are not hidden, in order, following each linked folder once."""
    return sorted(_walk(folder))


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        with reading(Path(error.filename)):
            raise error

    seen: set[Path] = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        yield from (Path(parent, name) for name in files if not is_hidden(name))


def _uncompressed(file: Path) -> Path:
    return file.with_suffix("") if file.suffix.lower() in COMPRESSED else file
