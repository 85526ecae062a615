"""The tables of a curated resource, kept so that a decision need not read the whole graph."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from kg.arrow_files import read_tables, write_tables
from kg.errors import InputError
from kg.files import replacing_folder
from kg.home import home, private_folder
from kg.release import Release
from kg.schema import kinds
from kg.store.connection import Graph
from kg.store.reads import about_of, read_release
from loaders.release import read_release_folder
from verbgraph.archive import folder_of

_FOLDER = "working"


def read(graph: Graph, resource: dict[str, Any]) -> Release:
    """Return the published release, from the nearest place that has it."""
    about = about_of(resource)
    with suppress(OSError, pl.exceptions.PolarsError):
        return Release.of(about, read_tables(_folder(about.name) / about.release))
    with suppress(InputError):
        stored = read_release_folder(folder_of(about.name, about.release))
        if stored.about.release == about.release:
            return Release(about, stored.tables)
    release = read_release(graph, resource["build"], about)
    return Release.of(about, {kind.name: release.table(kind) for kind in kinds()})


def write(release: Release) -> None:
    private_folder(_FOLDER)
    discard(release.about.name)
    with replacing_folder(_folder(release.about.name) / release.about.release) as folder:
        write_tables(release, folder)


def discard(name: str) -> None:
    shutil.rmtree(_folder(name), ignore_errors=True)


def _folder(name: str) -> Path:
    return home() / _FOLDER / name
