"""The tables of a curated resource, kept so that a decision need not read the whole graph."""

import shutil
from contextlib import suppress
from pathlib import Path

import polars as pl

from verbgraph.kg.base.files import replacing_folder
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import kinds
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import PublishedResource
from verbgraph.release.archive import stored_copy

_FOLDER = "working"


def read(graph: Graph, resource: PublishedResource) -> Release:
    """Return the published release, from this copy, its stored folder or else Neo4j."""
    about = resource.about
    with suppress(OSError, pl.exceptions.PolarsError):
        return Release.of(about, read_tables(_folder(about.name) / about.release))
    if stored := stored_copy(about.name, about.release):
        return Release(about, stored.tables)
    release = read_release(graph, resource.build, about)
    return Release.of(about, {kind.name: release.table(kind) for kind in kinds()})


def write(release: Release) -> None:
    private_folder(_FOLDER)
    discard(release.about.name)
    with replacing_folder(_folder(release.about.name) / release.about.release) as folder:
        write_tables(release, folder)


def discard(name: str) -> None:
    shutil.rmtree(_folder(name), ignore_errors=True)


def write_tables(release: Release, folder: Path) -> None:
    for kind in kinds():
        release.table(kind).write_ipc(folder / f"{kind.name}.arrow", compression="lz4")


def read_tables(folder: Path) -> dict[str, pl.DataFrame]:
    return {k.name: pl.read_ipc((folder / f"{k.name}.arrow").read_bytes()) for k in kinds()}


def _folder(name: str) -> Path:
    return home() / _FOLDER / name
