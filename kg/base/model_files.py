"""Opening and writing a stored model, which may be damaged, huge or newer. Nothing is unpickled."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import replacing_file

MAX_BYTES = 1 << 30

_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, MemoryError, OSError)
_MISFITTING = (KeyError, TypeError, ValueError, pl.exceptions.PolarsError)


@dataclass(frozen=True)
class ModelFile:
    """A kind of stored model. Within its `read` blocks, data that does not fit counts as damage."""

    kind: str  # such as "a relation model"
    remedy: str
    format: int = 1  # the one that this version writes; it reads all earlier ones too

    @contextmanager
    def read(self, path: Path) -> Iterator[bytes]:
        try:
            with path.open("rb") as stream:
                self._require_size(path, path.stat().st_size)
                stored = stream.read(MAX_BYTES)
        except OSError as error:
            raise InputError(f"{path} cannot be read: {error.strerror}.", self.remedy) from error
        try:
            yield stored
        except (*_UNREADABLE, *_MISFITTING, pl.exceptions.PanicException) as error:
            raise InputError(f"{path} is not {self.kind}, or is damaged.", self.remedy) from error

    @contextmanager
    def read_arrays(self, path: Path) -> Iterator[Any]:
        """Yield the arrays of a NumPy archive, by name."""
        with self.read(path) as stored, np.load(io.BytesIO(stored), allow_pickle=False) as arrays:
            self._require_size(path, sum(entry.file_size for entry in arrays.zip.infolist()))
            yield arrays

    @staticmethod
    def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
        with replacing_file(path) as stream:
            np.savez_compressed(stream, **arrays)

    def require_usable(self, path: Path, format: int, lang: str, wanted: str | None) -> None:
        """Refuse a model of a later format, or of another language than the wanted one."""
        if format > self.format:
            raise InputError(
                f"{path} has format {format}, and this version reads up to format {self.format}.",
                "Upgrade verbgraph, or train the model again.",
            )
        if wanted not in (None, lang):
            raise InputError(f"{path} is a model for {lang}, not {wanted}.", self.remedy)

    def _require_size(self, path: Path, size: int) -> None:
        if size > MAX_BYTES:
            raise InputError(f"{path} holds more than {MAX_BYTES >> 30} GB.", self.remedy)
