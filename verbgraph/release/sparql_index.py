"""Filling an Oxigraph store: from a whole release, or from the store of an earlier one."""

import io
import os
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl
import pyoxigraph as ox

from verbgraph.exports.options import Options
from verbgraph.exports.rdf import write_ntriples
from verbgraph.kg.release.about import About
from verbgraph.kg.release.patches import changed_rows
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import senses
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.kg.schema.verbs import PAIR_EDGES, VERB
from verbgraph.release.working_copy import read_tables, write_tables

_ABOUT = "about.json"
_CHUNK_BYTES = 64 << 20
_LOADERS = min(4, os.cpu_count() or 1)


def write_index(release: Release, store: Path, earlier: Path | None) -> None:
    """Make `store`, and beside it the tables from which a later patch learns what to remove.

    `earlier` is a store of the same build, from which the release differs only by curation.
    """
    if earlier:
        _patch(release, store, earlier)
    else:
        _fill(release, store)
    write_tables(release, store.parent)
    store.with_name(_ABOUT).write_bytes(release.about.to_json().encode())


def _fill(release: Release, path: Path) -> None:
    store = ox.Store(path)
    with ThreadPoolExecutor(_LOADERS) as pool:
        loader = _Loader(store, pool)
        write_ntriples(release, loader, Options())
        loader.finish()
    store.optimize()


def _patch(new: Release, path: Path, earlier: Path) -> None:
    about = About.from_json(earlier.with_name(_ABOUT).read_bytes())
    tables = {name: table.lazy() for name, table in read_tables(earlier.parent).items()}
    old = Release(about, tables)
    removed, added = changed_rows(old, new, (VERB, *PAIR_EDGES, *senses.KINDS))
    gone, come = _triples(old, removed), _triples(new, added)
    # The copy is made of hard links, and queries on the earlier store go on undisturbed.
    ox.Store.read_only(str(earlier)).backup(path)
    store = ox.Store(path)
    for quad in ox.parse(b"".join(gone - come), ox.RdfFormat.N_TRIPLES):
        store.remove(quad)
    store.load(b"".join(come - gone), ox.RdfFormat.N_TRIPLES)
    store.flush()


class _Loader(io.BytesIO):
    """Loads N-Triples while they are written, a chunk on each thread."""

    def __init__(self, store: ox.Store, pool: ThreadPoolExecutor) -> None:
        super().__init__()
        self._store, self._pool = store, pool
        self._loading: deque[Future[None]] = deque()

    def write(self, data: Any) -> int:
        written = super().write(data)
        if self.tell() >= _CHUNK_BYTES:
            self._load_lines()
        return written

    def finish(self) -> None:
        self._load_lines()
        for load in self._loading:
            load.result()

    def _load_lines(self) -> None:
        lines, _, rest = self.getvalue().rpartition(b"\n")
        self.seek(0)
        self.truncate()
        super().write(rest)
        if len(self._loading) >= _LOADERS:
            self._loading.popleft().result()
        self._loading.append(
            self._pool.submit(self._store.bulk_load, lines, ox.RdfFormat.N_TRIPLES, lenient=True)
        )


@dataclass(frozen=True)
class _Excerpt(Release):
    """Describes itself as the whole release does, but yields only some rows."""

    rows: Mapping[str, pl.DataFrame] = field(default_factory=dict)

    def batches(self, kind: NodeType | EdgeType) -> Iterator[pl.DataFrame]:
        if len(self.rows.get(kind.name, ())):
            yield self.rows[kind.name]


def _triples(release: Release, rows: Mapping[str, pl.DataFrame]) -> set[bytes]:
    excerpt = _Excerpt(release.about, release.tables, rows=rows)
    write_ntriples(excerpt, text := io.BytesIO(), Options())
    return set(text.getvalue().splitlines(keepends=True))
