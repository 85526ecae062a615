"""Finding the files of a corpus, and the names that evidence cites them by."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.loaders.corpus.formats import PARSED_ENDINGS, TEXT_ENDINGS
from verbgraph.loaders.files import (
    describe_left_out,
    ending,
    how_to_convert,
    is_tei_file,
    visible_files,
)

STANDARD_INPUT = Path("-")
_ABOUT_A_CORPUS = re.compile(r"(readme|licen[cs]e|copying)\.", re.IGNORECASE)


class FoundFile(NamedTuple):
    path: Path
    name: str  # what evidence cites: short, and silent about the user's own folders


def find_files(paths: Iterable[Path], reporter: Reporter) -> list[FoundFile]:
    """Return each named file, and the corpus files below each named folder, once."""
    found: dict[Path, tuple[Path, str]] = {}
    for path in paths:
        if path == STANDARD_INPUT:
            named = [(path, "stdin")]
        elif path.is_dir():
            named = [(path / name, name.as_posix()) for name in _below(path, reporter)]
        else:
            named = [(path, path.name)]
        for file, name in named:
            _require_file(file)
            found.setdefault(file.resolve(), (file, name))
    if not found:
        raise InputError("No corpus was named.", "Give files, folders, or - for standard input.")
    return _with_distinct_names(found)


def _below(folder: Path, reporter: Reporter) -> list[Path]:
    names = [path.relative_to(folder) for path in visible_files(folder)]
    # Text beside parsed files is their README, their licence or their source.
    taken = [name for name in names if ending(name) in PARSED_ENDINGS] or [
        name
        for name in names
        if (ending(name) in TEXT_ENDINGS and not _ABOUT_A_CORPUS.match(name.name))
        or is_tei_file(folder / name)
    ]
    others = sorted(set(names) - set(taken))
    if not taken:
        raise InputError(
            f"{folder} holds no corpus file"
            + (f", only {describe_left_out(others)}." if others else "."),
            how_to_convert(others)
            or "In a folder, names must end in .conllu, .conll, .vert, .vrt, .txt, .jsonl or, for "
            "TEI, .xml, plain or with .gz, .xz, .zst or .bz2. A file with another name can be "
            "given by itself.",
        )
    if others:
        kind = "parsed corpora" if ending(taken[0]) in PARSED_ENDINGS else "texts"
        cause = f"{folder}: left out {describe_left_out(others)}, not named as {kind}."
        reporter.note(f"{cause} {how_to_convert(others)}".strip())
    return taken


def _require_file(path: Path) -> None:
    if path == STANDARD_INPUT or path.is_fifo():
        return
    if not path.exists():
        raise InputError(f"{path} does not exist.", "Check the path of the corpus.")
    if not path.is_file():
        raise InputError(f"{path} is not a regular file.", "Save the corpus to a file first.")
    if remedy := how_to_convert([path]):
        raise InputError(f"{path} is not plain text.", remedy)


def _with_distinct_names(found: dict[Path, tuple[Path, str]]) -> list[FoundFile]:
    uses = Counter(name for _, name in found.values())
    clashing = {real for real, (_, name) in found.items() if uses[name] > 1}
    parent = os.path.commonpath(clashing) if clashing else ""
    files = []
    for real, (path, name) in found.items():
        cited = real.relative_to(parent).as_posix() if real in clashing else name
        # A file's name may hold bytes that are not text.
        files.append(FoundFile(path, cited.encode(errors="replace").decode()))
    return files
