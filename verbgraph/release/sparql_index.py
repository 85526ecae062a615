"""Filling an Oxigraph store with the triples that queries need, and patching it after curation."""

import io
import os
import shutil
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl
import pyoxigraph as ox

from verbgraph.exports.options import Options
from verbgraph.exports.rdf import model
from verbgraph.exports.rdf.syntax import NTriples
from verbgraph.exports.rdf.terms import Description
from verbgraph.kg.release.about import About
from verbgraph.kg.release.manifest import table_file
from verbgraph.kg.release.patches import changed_rows
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import kinds, senses
from verbgraph.kg.schema.rdf_terms import class_of
from verbgraph.kg.schema.verbs import PAIR_EDGES, VERB
from verbgraph.kg.sparql.needs import ANY, TYPE, Needs
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.resources import PublishedResource
from verbgraph.release import archive, working_copy
from verbgraph.release.stored_tables import intact_files

_ABOUT = "about.json"
# Small chunks put every core to work on a small load, and large ones leave less to merge.
_FIRST_CHUNK_BYTES, _LAST_CHUNK_BYTES = 8 << 20, 64 << 20
_LOADERS = min(4, os.cpu_count() or 1)
_CURATED = (VERB, *PAIR_EDGES, *senses.KINDS)


def keep_tables(graph: Graph, resource: PublishedResource, folder: Path) -> None:
    """Copy the published release's tables, from which its store is filled even after it is gone."""
    if files := intact_files(archive.folder_of(resource.name, resource.release), kinds()):
        for file in files.values():
            shutil.copyfile(file, folder / file.name)
    else:
        release = working_copy.read(graph, resource)
        for kind in kinds():
            with (folder / table_file(kind.name)).open("wb") as stream:
                release.table(kind).write_parquet(stream, compression="lz4", statistics=False)
    (folder / _ABOUT).write_bytes(resource.about.to_json().encode())


def extend(folder: Path, path: Path, earlier: Path | None, held: Needs, needs: Needs) -> None:
    """Make a store at `path` that has what `earlier` holds, and what `needs` adds to that."""
    store, release = _copy(earlier, path), _kept_release(folder)
    with ThreadPoolExecutor(_LOADERS) as pool:
        loader = _Loader(store, pool)
        _syntax(release).write(_selected(release, None, held, needs), loader)
        loader.finish()
    # Each chunk leaves files of its own, and a query on unmerged files takes three times as long.
    store.optimize()


def patch(folder: Path, path: Path, earlier: Path, held: Needs) -> None:
    """Make a store at `path` from that of a release which differs from this only by curation."""
    old, new = _kept_release(earlier.parent), _kept_release(folder)
    removed, added = changed_rows(old, new, _CURATED)
    gone, come = _triples(old, removed, held), _triples(new, added, held)
    store = _copy(earlier, path)
    for quad in ox.parse(b"".join(gone - come), ox.RdfFormat.N_TRIPLES):
        store.remove(quad)
    store.load(b"".join(come - gone), ox.RdfFormat.N_TRIPLES)
    store.flush()


def _kept_release(folder: Path) -> Release:
    tables = {k.name: pl.scan_parquet(folder / table_file(k.name), glob=False) for k in kinds()}
    return Release(About.from_json((folder / _ABOUT).read_bytes()), tables)


def _copy(earlier: Path | None, path: Path) -> ox.Store:
    """The copy is made of hard links, and queries on the earlier store go on undisturbed."""
    if earlier:
        ox.Store.read_only(str(earlier)).backup(path)
    return ox.Store(path)


def _syntax(release: Release) -> NTriples:
    return NTriples(Options().base(release.about.name))


def _triples(release: Release, rows: Mapping[str, pl.DataFrame], held: Needs) -> set[bytes]:
    _syntax(release).write(_selected(release, rows, Needs(), held), text := io.BytesIO())
    return set(text.getvalue().splitlines(keepends=True))


def _selected(
    release: Release, rows: Mapping[str, pl.DataFrame] | None, held: Needs, needs: Needs
) -> Iterator[Description]:
    """Describe the release, or only some `rows` of it, as far as is needed and not yet held."""

    def wanted(owners: list[str], descriptions: Iterable[Description]) -> Iterator[Description]:
        for each in descriptions:
            if new := [
                statement
                for statement in each.statements
                if _is_among(needs, owners, *statement) and not _is_among(held, owners, *statement)
            ]:
                yield replace(each, statements=new)

    lang = release.about.lang
    yield from wanted([ANY], [*model.opening(release, Options()), model.CLOSING])
    for kind in kinds():
        owners = [class_of(kind), *map(class_of, kind.parts)]
        # A table without rows shows what its kind can state, so most tables need not be read.
        empty = release.tables[kind.name].clear().collect()
        if any(wanted(owners, model.describe_rows(kind, empty, lang))):
            for batch in release.batches(kind) if rows is None else [rows.get(kind.name, empty)]:
                yield from wanted(owners, model.describe_rows(kind, batch, lang))


def _is_among(needs: Needs, owners: list[str], predicate: str, value: object) -> bool:
    terms = (predicate, str(value)) if predicate == TYPE else (predicate,)
    return any(needs.has(owner, term) for owner in owners for term in terms)


class _Loader(io.BytesIO):
    """Loads N-Triples while they are written, a chunk on each thread."""

    def __init__(self, store: ox.Store, pool: ThreadPoolExecutor) -> None:
        super().__init__()
        self._store, self._pool = store, pool
        self._loading: deque[Future[None]] = deque()
        self._chunk_bytes = _FIRST_CHUNK_BYTES

    def write(self, data: Any) -> int:
        written = super().write(data)
        if self.tell() >= self._chunk_bytes:
            self._load_lines()
            self._chunk_bytes = min(self._chunk_bytes * 3 // 2, _LAST_CHUNK_BYTES)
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
