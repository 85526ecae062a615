"""A release's tables as Arrow files, for copies that must be quick and may be deleted."""

from pathlib import Path

import polars as pl
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import kinds


def write_tables(release: Release, folder: Path) -> None:
    for kind in kinds():
        release.table(kind).write_ipc(folder / f"{kind.name}.arrow", compression="lz4")


def read_tables(folder: Path) -> dict[str, pl.DataFrame]:
    return {k.name: pl.read_ipc((folder / f"{k.name}.arrow").read_bytes()) for k in kinds()}
