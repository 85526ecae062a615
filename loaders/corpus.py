"""Finding the files of a corpus."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kg.errors import InputError
from kg.progress import Reporter
from loaders.text import reading

_CORPUS_NAME = re.compile(r"\.conllu?(\.(gz|xz|zst|bz2))?$", re.IGNORECASE)


class CorpusFile(NamedTuple):
    path: Path
    name: str  # what evidence cites: short, and silent about the user's own folders
    size: int


def find_files(paths: Iterable[Path], reporter: Reporter) -> list[CorpusFile]:
    """Return each named file, and the CoNLL-U files below each named folder, once."""
    found: dict[Path, tuple[Path, str]] = {}
    for path in paths:
        if path.is_dir():
            named = [(path / name, name.as_posix()) for name in _below(path, reporter)]
        else:
            named = [(path, path.name)]
        for file, name in named:
            _require_file(file)
            found.setdefault(file.resolve(), (file, name))
    if not found:
        raise InputError("No corpus was named.", "Give CoNLL-U files, or folders of them.")
    return _with_distinct_names(found)


def _below(folder: Path, reporter: Reporter) -> list[Path]:
    names = sorted(path.relative_to(folder) for path in _walk(folder))
    others = [name for name in names if not _CORPUS_NAME.search(name.name)]
    if len(others) == len(names):
        raise InputError(
            f"{folder} holds no CoNLL-U file.",
            "In a folder, names must end in .conllu, plain or with .gz, .xz or .zst. "
            "A file with another name can be given by itself.",
        )
    if others:
        reporter.note(
            f"{folder}: left out {len(others):,} file(s) not named *.conllu, such as {others[0]}."
        )
    return sorted(set(names) - set(others))


def _walk(folder: Path) -> Iterator[Path]:
    """Yield the files that are not hidden, following each linked folder once."""

    def refuse(error: OSError) -> None:
        with reading(Path(error.filename)):
            raise error

    seen: set[Path] = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in files if not name.startswith("."))


def _require_file(path: Path) -> None:
    if not path.exists():
        raise InputError(f"{path} does not exist.", "Check the path of the corpus.")
    if not path.is_file():
        raise InputError(f"{path} is not a regular file.", "Save the corpus to a file first.")


def _with_distinct_names(found: dict[Path, tuple[Path, str]]) -> list[CorpusFile]:
    uses = Counter(name for _, name in found.values())
    clashing = {real for real, (_, name) in found.items() if uses[name] > 1}
    parent = os.path.commonpath(clashing) if clashing else ""
    files = []
    for real, (path, name) in found.items():
        cited = real.relative_to(parent).as_posix() if real in clashing else name
        # A file's name may hold bytes that are not text.
        files.append(CorpusFile(path, cited.encode(errors="replace").decode(), path.stat().st_size))
    return files
