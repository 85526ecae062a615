"""The Oxigraph store of each resource's published release, made on first use.

Each release has a folder of its own, so none can be stale. Whoever reads one holds a lock in it,
and an outdated folder is deleted only when no such lock is held.
"""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import BaseFileLock, FileLock, Timeout

from verbgraph.kg.base.files import replacing_folder
from verbgraph.kg.base.home import private_folder
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.resources import Published, PublishedResource, find_resource
from verbgraph.release.reading import read_whole

if TYPE_CHECKING:
    from verbgraph.kg.release.tables import Release

_FOLDER = "sparql"
_LAYOUT = 3  # raise it when a release's RDF changes, so that its store is made again
_STORE = "store"
_OUTDATED = "outdated"
_READER = "reader-"


class Lease:
    """Keeps a store from being deleted, until it is closed or its process ends."""

    def __init__(self, resource: PublishedResource) -> None:
        self.resource = resource
        self.store = _folder_of(resource) / _STORE
        self._lock = FileLock(self.store.with_name(_READER + uuid.uuid4().hex), thread_local=False)
        self._lock.acquire()

    def close(self) -> None:
        self._lock.release()
        name = self.resource.name
        # Whoever holds the lock may be indexing, and will clean up afterwards.
        with suppress(OSError, Timeout):
            Path(self._lock.lock_file).unlink(missing_ok=True)
            with _indexing_lock(name).acquire(blocking=False):
                _delete_unused(name)


def key_of(resource: PublishedResource) -> str:
    """Name a store by both ids, because curation keeps the build and changes the release."""
    return f"{resource.build}.{_LAYOUT}-{resource.release}"


def lease_store(graph: Graph, name: str, reporter: Reporter) -> Lease:
    """Return the store of the release that is published now, made first if need be."""
    with _indexing_lock(name):
        resource = read_whole(graph, lambda now: find_resource(now, name))
        if not (_folder_of(resource) / _STORE).exists():
            with reporter.step("Indexing the release for SPARQL"):
                resource = _index(graph, name)
        lease = Lease(resource)
        _mark_outdated(name, but=_folder_of(resource))
        return lease


def discard(name: str) -> None:
    with _indexing_lock(name):
        _mark_outdated(name)


def _index(graph: Graph, name: str) -> PublishedResource:
    from verbgraph.release import working_copy
    from verbgraph.release.sparql_index import write_index

    def read(now: Published) -> tuple[PublishedResource, "Release"]:
        resource = find_resource(now, name)
        return resource, working_copy.read(graph, resource)

    resource, release = read_whole(graph, read)
    if not (_folder_of(resource) / _STORE).exists():
        stores = _stores(name).glob(f"{resource.build}.{_LAYOUT}-*/{_STORE}")
        latest = max(stores, key=lambda store: store.stat().st_mtime, default=None)
        with replacing_folder(_folder_of(resource)) as draft:
            write_index(release, draft / _STORE, latest)
    return resource


def _mark_outdated(name: str, but: Path | None = None) -> None:
    for folder in _stores(name).glob("*/"):
        if folder == but:
            (folder / _OUTDATED).unlink(missing_ok=True)
        else:
            (folder / _OUTDATED).touch()
    _delete_unused(name)


def _delete_unused(name: str) -> None:
    for mark in list(_stores(name).glob(f"*/{_OUTDATED}")):
        with suppress(Timeout):
            for reader in mark.parent.glob(f"{_READER}*"):
                with FileLock(reader, blocking=False):
                    pass
            # Renamed first, so that a half-deleted store is never taken for a whole one.
            doomed = mark.parent.rename(mark.parent.with_name(f".{uuid.uuid4().hex}"))
            shutil.rmtree(doomed, ignore_errors=True)


def _indexing_lock(name: str) -> BaseFileLock:
    return FileLock(private_folder(_FOLDER) / f".{name}.lock")


def _stores(name: str) -> Path:
    return private_folder(_FOLDER) / name


def _folder_of(resource: PublishedResource) -> Path:
    return _stores(resource.name) / key_of(resource)
