"""The layout of a release folder, which its writer and its reader share."""

from pathlib import Path
from typing import Any

from verbgraph.kg.base.files import sha256

MANIFEST = "manifest.json"


def table_file(name: str) -> str:
    return f"{name}.parquet"


def input_record(path: Path, name: str) -> dict[str, Any]:
    return described_input(name, path.stat().st_size, sha256(path))


def described_input(name: str, size: int, checksum: str) -> dict[str, Any]:
    return {"file": name, "bytes": size, "sha256": checksum}
