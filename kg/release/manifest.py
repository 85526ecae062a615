"""The layout of a release folder, which its writer and its reader share."""

from pathlib import Path
from typing import TypedDict

import msgspec
from verbgraph.kg.base.files import sha256

MANIFEST = "manifest.json"


class InputRecord(TypedDict):
    file: str
    bytes: int
    sha256: str


class Versioned(msgspec.Struct):
    """The one field that every version of a stored file has. It is read before the rest."""

    format: int


class Manifest(Versioned):
    """What a manifest holds beside the fields of `About`."""

    counts: dict[str, int]  # each table's number of rows
    files: dict[str, str]  # each file's SHA-256


def table_file(name: str) -> str:
    return f"{name}.parquet"


def input_record(path: Path, name: str) -> InputRecord:
    return described_input(name, path.stat().st_size, sha256(path))


def described_input(name: str, size: int, checksum: str) -> InputRecord:
    return {"file": name, "bytes": size, "sha256": checksum}
