"""Paths, checksums, and writing a file or folder so that a failure leaves the old one as it was."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from verbgraph.kg.base.errors import InputError

AnyPath = str | os.PathLike[str]
Paths = AnyPath | Iterable[AnyPath]
DRAFT_PREFIX = ".verbgraph-draft-"
_OPEN_FILES = ("/dev/std", "/dev/fd/", "/proc/self/fd/")


def is_stream(path: Path) -> bool:
    """Tell a device, a pipe or a redirected stdout, which is written to and never replaced."""
    return (path.exists() and not path.is_file()) or str(path.absolute()).startswith(_OPEN_FILES)


@contextmanager
def replacing_file(path: Path) -> Iterator[BinaryIO]:
    if is_stream(path):
        with explaining_writes(path), path.open("ab") as stream:
            yield stream
        return
    target = path.resolve()
    draft = _beside(target)
    with explaining_writes(path):
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def replacing_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder that becomes `path`. Whatever was at `path` is then deleted."""
    target = path.resolve()
    draft, old = _beside(target), _beside(target)
    with explaining_writes(path):
        draft.mkdir(parents=True)
        try:
            yield draft
            if target.exists():
                target.rename(old)
            draft.rename(target)
        finally:
            if old.exists() and not target.exists():
                old.rename(target)
            shutil.rmtree(draft, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)


def _beside(target: Path) -> Path:
    return target.with_name(DRAFT_PREFIX + uuid.uuid4().hex)


@contextmanager
def explaining_writes(
    path: Path, remedy: str = "Check that its folder exists, is yours to write and has free space."
) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror or error}.", remedy) from error


def as_paths(given: Paths) -> list[Path]:
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
