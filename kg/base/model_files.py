"""Opening a NumPy archive that may be damaged or huge. Nothing in it is unpickled."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import polars as pl
from verbgraph.kg.base.errors import InputError

_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, MemoryError)
_MISFITTING = (KeyError, TypeError, ValueError, pl.exceptions.PolarsError)


@contextmanager
def stored_arrays(
    archive: Path | BinaryIO, name: Path | str, kind: str, remedy: str, max_bytes: int
) -> Iterator[Any]:
    """Yield the arrays by name. Where the block cannot use them, that too counts as damage."""
    try:
        with np.load(archive, allow_pickle=False) as arrays:
            if sum(entry.file_size for entry in arrays.zip.infolist()) > max_bytes:
                raise InputError(f"{name} unpacks to more than {max_bytes >> 20:,} MB.", remedy)
            yield arrays
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.", remedy) from error
    except (*_UNREADABLE, *_MISFITTING) as error:
        raise InputError(f"{name} is not {kind}, or is damaged.", remedy) from error
