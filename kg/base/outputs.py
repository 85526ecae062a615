"""Writing to a path that a user named, without destroying what they put or changed there.

The home keeps the checksums of what was last written to each path. Only a file that still has its
checksum is replaced unasked. If that record is lost, the worst outcome is a refusal.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import msgspec

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import (
    DRAFT_PREFIX,
    AnyPath,
    explaining_writes,
    is_stream,
    replacing_file,
    sha256,
)
from verbgraph.kg.base.home import private_folder

# File managers leave these behind in any folder that someone has looked at.
_LITTER = (".ds_store", "thumbs.db", "desktop.ini", ".directory")
_LITTER_PREFIXES = ("._", DRAFT_PREFIX)
_REMEDY = "Write to another path, or replace it with `force=True`. Nothing was changed."


class _Record(msgspec.Struct):
    checksums: dict[str, str] = {}  # by the file's name
    release: str | None = None  # its id, if the files are a release that `load` restores


@dataclass(frozen=True)
class Output:
    """A file or a folder to write. Call a `check` before long work, so that a refusal is quick."""

    given: AnyPath
    force: bool = False

    @property
    def path(self) -> Path:
        return Path(self.given)

    def check(self, release: str = "") -> None:
        """`release` is the id of the release that will be written, if the file is one."""
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder.", "Give the name of a file.")
        # An empty file holds nobody's work, and scripts make one to reserve a name.
        if not is_stream(self.path) and self.path.exists() and self.path.stat().st_size:
            self._require_unedited([self.path.resolve()])
            self._require_same(release)

    def check_folder(self, release: str | None = None) -> None:
        """`release` is the id of the release that will be written, once that is known."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file.", "Give `out=` a folder.")
        files = self._contents()
        self._require_unedited(files)
        if files and release is not None:
            self._require_same(release)

    @contextmanager
    def replaced(self, release: str = "") -> Iterator[Path]:
        """Yield the path to a function that replaces the file by itself."""
        self.check(release)
        yield self.path
        if not is_stream(self.path):
            self._remember(_Record({self.path.resolve().name: sha256(self.path)}, release or None))

    @contextmanager
    def file(self, release: str = "") -> Iterator[BinaryIO]:
        with self.replaced(release) as path, replacing_file(path) as stream:
            yield stream
            self.check(release)  # someone may have saved the file in the meantime

    @contextmanager
    def folder(self, release: str = "") -> Iterator[Path]:
        """Yield an empty folder, whose files then take the place of the earlier output.

        Even with `force`, a file that is not ours is lost only to a new one of the same name.
        """
        self.check_folder(release)
        is_new = not self.path.exists()
        with explaining_writes(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=self.path) as draft:
                    yield Path(draft)
                    self.check_folder(release)
                    self._move_in(list(Path(draft).iterdir()), release)
            finally:
                if is_new and not any(self.path.iterdir()):
                    self.path.rmdir()

    def _move_in(self, files: list[Path], release: str) -> None:
        record = _Record({file.name: sha256(file) for file in files}, release or None)
        earlier = self._record()
        for file in self._contents():
            if _is_unedited(file, earlier):
                file.unlink()
        for file in files:
            file.replace(self.path / file.name)
        self._remember(record)

    def _contents(self) -> list[Path]:
        return [
            file
            for file in sorted(self.path.glob("*"))
            if file.name.lower() not in _LITTER and not file.name.startswith(_LITTER_PREFIXES)
        ]

    def _require_unedited(self, files: list[Path]) -> None:
        record = self._record()
        for file in files:
            if not (self.force or _is_unedited(file, record)):
                raise InputError(
                    f"{file} was changed after verbgraph wrote it."
                    if file.name in record.checksums
                    else f"{file} exists, and verbgraph has no record of writing it.",
                    _REMEDY,
                )

    def _require_same(self, release: str) -> None:
        if (held := self._record().release) and held != release and not self.force:
            raise InputError(f"{self.path} holds release {held}, which may be cited.", _REMEDY)

    def _record(self) -> _Record:
        with suppress(OSError, ValueError):
            return msgspec.json.decode(self._record_file().read_bytes(), type=_Record)
        return _Record()

    def _remember(self, record: _Record) -> None:
        with replacing_file(self._record_file()) as stream:
            stream.write(msgspec.json.encode(record))

    def _record_file(self) -> Path:
        spelling = os.fsencode(os.path.normcase(self.path.resolve()))
        return private_folder("written") / f"{hashlib.sha256(spelling).hexdigest()[:32]}.json"


def _is_unedited(file: Path, record: _Record) -> bool:
    expected = record.checksums.get(file.name)
    return expected is not None and file.is_file() and sha256(file) == expected
