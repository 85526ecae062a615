"""A corpus's parts: the subcorpora that can be looked at alone, and compared."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from verbgraph.loaders.corpus.files import FoundFile
from verbgraph.loaders.files import stem


def parts_by_file(files: Sequence[FoundFile], given: Sequence[Path]) -> dict[str, str]:
    """Name each file's part: one of several folders given, a first-level folder, or the file."""
    folders = {path for path in given if path.is_dir()} if len(set(given)) > 1 else set()

    def part(file: FoundFile) -> str:
        if folder := next((parent for parent in file.path.parents if parent in folders), None):
            return folder.resolve().name.encode(errors="replace").decode()
        first, slash, _ = file.name.partition("/")
        return first if slash else stem(Path(first))

    return {file.name: unicodedata.normalize("NFC", part(file)) for file in files}
