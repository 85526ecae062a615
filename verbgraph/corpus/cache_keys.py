"""What a cached result depends on, as a checksum."""

import functools
import hashlib
from pathlib import Path

import polars as pl

from verbgraph import kg, loaders


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


@functools.cache
def code_key() -> str:
    """Identify the code and data that count, so that no other version's counts are ever used."""
    folders = (*kg.__path__, *loaders.__path__, str(Path(__file__).parent))
    # Samples are drawn by Polars' hash, which may change with its version.
    return key_of(pl.__version__, *(folder_key(Path(folder)) for folder in folders))


def folder_key(folder: Path) -> str:
    files = sorted(path for ending in ("py", "toml") for path in folder.rglob(f"*.{ending}"))
    return key_of(*(hashlib.sha256(path.read_bytes()).digest() for path in files))
