"""A draft is all that a build has found before it publishes.

Each resource's last draft is kept, so that a build with nothing changed need only publish it.
"""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
import polars as pl
from filelock import FileLock

from verbgraph.corpus.cache_keys import key_of
from verbgraph.kg.base.files import explaining_writes, replacing_folder, sha256
from verbgraph.kg.base.home import private_folder
from verbgraph.kg.base.progress import Advance, Reporter
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.release.about import NO_MODEL, About
from verbgraph.kg.release.manifest import table_file
from verbgraph.loaders.corpus.files import FoundFile
from verbgraph.release import concordances
from verbgraph.settings import Settings

_INDEX = "draft.json"
_PACKAGES = ("verbgraph", "verbgraph.kg", "verbgraph.loaders")


@dataclass(frozen=True)
class Draft:
    about: About
    tables: dict[str, pl.DataFrame]  # of the graph, by the name of their kind
    listings: dict[str, pl.DataFrame]  # the fields of `BuildSummary` that are tables
    figures: dict[str, Any]  # its other fields that counting and the steps settle
    notes: list[str]  # what they told the user
    has_concordance: bool


class _Index(msgspec.Struct):
    key: str
    draft: dict[str, Any]
    tables: list[str]
    listings: list[str]


class NoteTaker(Reporter):
    """Passes everything on, and keeps the notes that a later build of the same draft repeats."""

    def __init__(self, reporter: Reporter) -> None:
        self.original = reporter
        self.notes: list[str] = []

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Advance]:
        with self.original.step(title, total) as advance:
            yield advance

    def note(self, message: str) -> None:
        self.notes.append(message)
        self.original.note(message)

    def note_progress(self, message: str) -> None:
        self.original.note_progress(message)


class LastDraft:
    """The place of one resource's draft, as one request to build sees it."""

    def __init__(
        self,
        name: str,
        corpus: Sequence[FoundFile],
        pack: LanguagePack,
        settings: Settings,
        *choices: object,
    ) -> None:
        """`choices` are whatever else the draft depends on."""
        self._folder = private_folder("cache") / "drafts" / name
        self._corpus = corpus
        # What a pipe holds is known only once it is read.
        self._is_of_files = all(file.path.is_file() for file in corpus)
        sizes = [(file.name, file.path.stat().st_size) for file in corpus if self._is_of_files]
        named = [_state_of(path) for path in (pack.folder, *_paths_in(settings))]
        self._key = key_of(_software(), sizes, pack, settings, named, choices)

    def find(self) -> Draft | None:
        """Return the kept draft, if this request would make it again."""
        if not (self._is_of_files and self._folder.exists()):
            return None
        began = time.perf_counter()
        try:
            with self._lock():
                draft = self._read()
            if draft is None or (
                draft.has_concordance and not concordances.folder_of(draft.about).exists()
            ):
                return None
            recorded = {record["file"]: record["sha256"] for record in draft.about.inputs}
            if any(recorded.get(file.name) != sha256(file.path) for file in self._corpus):
                return None
        except (OSError, ValueError, pl.exceptions.PolarsError):
            return None  # A power cut can leave a file short. The draft is simply made again.
        seconds = time.perf_counter() - began
        as_cached = {"cached_tokens": draft.about.tokens, "counting_seconds": seconds}
        return replace(draft, figures=draft.figures | as_cached)

    def keep(self, draft: Draft) -> None:
        # A build without a relation model may have lacked only the network to fetch one.
        if not self._is_of_files or draft.about.settings.get("relation_model") == NO_MODEL:
            return
        plain = msgspec.to_builtins(replace(draft, tables={}, listings={}))
        index = _Index(self._key, plain, list(draft.tables), list(draft.listings))
        with explaining_writes(self._folder), self._lock(), replacing_folder(self._folder) as new:
            (new / _INDEX).write_bytes(msgspec.json.encode(index))
            for name, table in (draft.tables | draft.listings).items():
                table.write_parquet(new / table_file(name), compression="lz4", statistics=False)

    def _read(self) -> Draft | None:
        index = msgspec.json.decode((self._folder / _INDEX).read_bytes(), type=_Index)
        if index.key != self._key:
            return None
        tables, listings = (
            {name: pl.read_parquet(self._folder / table_file(name), glob=False) for name in names}
            for names in (index.tables, index.listings)
        )
        draft = msgspec.convert(index.draft, Draft)
        return replace(draft, tables=tables, listings=listings)

    def _lock(self) -> FileLock:
        return FileLock(self._folder.with_name(".lock"))


def _software() -> list[object]:
    """Describe our code and data, the installed libraries, and the variables that steer them."""
    own = [_state_of(Path(str(files(package)))) for package in _PACKAGES]
    libraries = sorted({path.name for root in sys.path for path in Path(root).glob("*.dist-info")})
    variables = sorted(item for item in os.environ.items() if item[0].startswith("VERBGRAPH_"))
    return [own, libraries, variables]


def _paths_in(settings: Any) -> Iterator[Path]:
    """Yield each setting that was given and could name a file or a folder."""
    for field in fields(settings):
        value = getattr(settings, field.name)
        if is_dataclass(value):
            yield from _paths_in(value)
        elif isinstance(value, str | os.PathLike) and value and value != field.default:
            yield Path(os.path.expanduser(value))  # noqa: PTH111, as Path's raises on "~text"


def _state_of(path: Path) -> list[object]:
    """Describe a file, or the files below a folder, so that any edit changes the description."""
    below = (
        Path(folder, name)
        for folder, _, names in os.walk(path)
        if not folder.endswith("__pycache__")
        for name in names
    )
    found = ((file, file.stat()) for file in sorted([path, *below]) if os.path.isfile(file))  # noqa: PTH113
    return [(file.absolute(), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in found]
