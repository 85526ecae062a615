"""The files in a zip or tar archive. Nothing is unpacked under a name that the archive gives."""

import io
import shutil
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.files import is_hidden
from verbgraph.loaders.text import MAX_TEXT_BYTES, read_bytes, reading

ARCHIVES = (".tar", ".tgz", ".zip")
_MOST_UNPACKED_BYTES = 8 * MAX_TEXT_BYTES


@dataclass(frozen=True)
class Member:
    archive: Path
    name: Path
    size: int
    _open: Callable[[], IO[bytes] | None]

    def copy_to(self, stream: IO[bytes]) -> None:
        with reading(self.archive):
            shutil.copyfileobj(self._open() or io.BytesIO(), stream)

    def read(self) -> bytes:
        self.copy_to(stream := io.BytesIO())
        return stream.getvalue()


def members(file: Path, most_bytes: int = _MOST_UNPACKED_BYTES) -> list[Member]:
    """List the archive's regular files that are not hidden."""
    packed = io.BytesIO(read_bytes(file))
    with reading(file):
        if file.suffix.lower() == ".zip":
            zipped = zipfile.ZipFile(packed)
            found = [
                Member(file, Path(entry.filename), entry.file_size, partial(zipped.open, entry))
                for entry in zipped.infolist()
                if not entry.is_dir()
            ]
        else:
            tarred = tarfile.TarFile(fileobj=packed)
            found = [
                Member(file, Path(entry.name), entry.size, partial(tarred.extractfile, entry))
                for entry in tarred
                if entry.isfile() and not entry.issparse()
            ]
    if sum(member.size for member in found) > most_bytes:
        raise InputError(
            f"{file} unpacks to more than {most_bytes >> 30} GB.",
            "Unpack it yourself, and give the folder.",
        )
    return [member for member in found if not any(map(is_hidden, member.name.parts))]
