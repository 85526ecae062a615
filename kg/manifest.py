"""The layout of a release folder, which its writer and its reader share."""

import hashlib
from pathlib import Path
from typing import Any

MANIFEST = "manifest.json"


def table_file(name: str) -> str:
    return f"{name}.parquet"


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def input_record(path: Path, name: str) -> dict[str, Any]:
    return described_input(name, path.stat().st_size, sha256(path))


def described_input(name: str, size: int, checksum: str) -> dict[str, Any]:
    return {"file": name, "bytes": size, "sha256": checksum}
