"""The layout of a release folder, which its writer and its reader share."""

from pathlib import Path
from typing import Annotated, Any, TypedDict

import msgspec

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import sha256

MANIFEST = "manifest.json"
PATCH = "patch.json"
ReleaseId = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]*\Z")]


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


class Patch(Versioned):
    """A curated release as a home stores it: the rows in which it differs from its `parent`.

    The parent's folder lies beside this one. The chain of parents ends at a whole release.
    """

    release: ReleaseId
    created: str
    parent: ReleaseId
    counts: dict[str, int]
    removed: dict[str, list[tuple[str, ...]]]  # for each table, the rows' keys
    added: dict[str, list[dict[str, Any]]]


def require_format(path: Path, kind: str, version: int, latest: int) -> None:
    if version > latest:
        raise InputError(
            f"{path} is in {kind} format {version}, and this verbgraph reads formats up to "
            f"{latest}.",
            "Upgrade verbgraph. Nothing was changed.",
        )


def format_of(text: bytes) -> int:
    return msgspec.json.decode(text, type=Versioned).format


def table_file(name: str) -> str:
    return f"{name}.parquet"


def input_record(path: Path, name: str) -> InputRecord:
    return described_input(name, path.stat().st_size, sha256(path))


def described_input(name: str, size: int, checksum: str) -> InputRecord:
    return {"file": name, "bytes": size, "sha256": checksum}
