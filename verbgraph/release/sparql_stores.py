"""The Oxigraph store of each resource's published release, which grows as queries need more.

Each release has a folder of its own, so none can be stale. Whoever reads one holds a lock in it,
and an outdated folder is deleted only when no such lock is held. Oxigraph cannot be written while
it is read, so a store grows as a copy with the next number, which then takes its place.
"""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout

from verbgraph.kg.base.files import DRAFT_PREFIX, replacing_folder
from verbgraph.kg.base.home import private_folder
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.sparql.needs import Needs
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.resources import Published, PublishedResource, find_resource
from verbgraph.release.reading import read_whole

_FOLDER = "sparql"
_LAYOUT = 4  # raise it when a release's RDF changes, so that its store is made again
_STORE = "store-"
_HELD = "held.json"
_PREPARED = "prepared"
_OUTDATED = "outdated"
_READER = "reader-"
_INDEXING = "Indexing what this query needs for SPARQL"


class Lease:
    """Keeps a release's folder from being deleted, until it is closed or its process ends."""

    def __init__(self, resource: PublishedResource, reporter: Reporter) -> None:
        self.resource, self._reporter = resource, reporter
        self._folder = _folder_of(resource)
        self._lock = FileLock(self._folder / (_READER + uuid.uuid4().hex), thread_local=False)
        self._lock.acquire()

    def newest(self) -> tuple[Path | None, Needs]:
        """Return the store, if there is one yet, and what it holds."""
        return _newest(self._folder)

    def grow(self, needs: Needs) -> None:
        from verbgraph.release.sparql_index import extend

        with _growing_lock(self._folder):
            earlier, held = self.newest()
            if not held.covers(needs):
                with self._reporter.step(_INDEXING), _next(self._folder, held | needs) as path:
                    extend(self._folder, path, earlier, held, needs)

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
    """Return the folder of the release that is published now, made first if need be."""
    with _indexing_lock(name):
        resource = read_whole(graph, lambda now: find_resource(now, name))
        if not is_prepared(resource):
            resource = _prepare(graph, name)
        lease = Lease(resource, reporter)
        _mark_outdated(name, but=_folder_of(resource))
        return lease


def is_prepared(resource: PublishedResource) -> bool:
    """A user may delete a release's folder at any time, and a lock alone brings it back empty."""
    return (_folder_of(resource) / _PREPARED).exists()


def discard(name: str) -> None:
    with _indexing_lock(name):
        _mark_outdated(name)


def _prepare(graph: Graph, name: str) -> PublishedResource:
    """Keep the release's tables. After a curation, also take over the earlier release's store."""
    from verbgraph.release.sparql_index import keep_tables, patch

    def read(now: Published) -> PublishedResource:
        keep_tables(graph, resource := find_resource(now, name), draft)
        return resource

    # The release is known only once it has been read whole, so its folder is named last.
    with replacing_folder(unnamed := _stores(name) / f"{DRAFT_PREFIX}next") as draft:
        resource = read_whole(graph, read)
        marks = _stores(name).glob(f"{resource.build}.{_LAYOUT}-*/{_PREPARED}")
        if mark := max(marks, key=lambda mark: mark.stat().st_mtime, default=None):
            # A store that is growing right now is not worth the wait.
            with suppress(Timeout), _growing_lock(mark.parent).acquire(blocking=False):
                earlier, held = _newest(mark.parent)
                if earlier:
                    with _next(draft, held) as path:
                        patch(draft, path, earlier, held)
        (draft / _PREPARED).touch()
    if not is_prepared(resource):
        shutil.rmtree(_folder_of(resource), ignore_errors=True)
        unnamed.rename(_folder_of(resource))
    return resource


def _newest(folder: Path) -> tuple[Path | None, Needs]:
    while store := max(folder.glob(f"{_STORE}*"), default=None):
        try:
            return store, msgspec.json.decode((store / _HELD).read_bytes(), type=Needs)
        except FileNotFoundError:
            if store.exists():  # it is damaged, and was not just replaced
                _delete(store)
    return None, Needs()


@contextmanager
def _next(folder: Path, held: Needs) -> Iterator[Path]:
    """Yield the path of a new store, which then replaces the folder's others."""
    others = sorted([*folder.glob(f"{DRAFT_PREFIX}*"), *folder.glob(f"{_STORE}*")])
    number = max((int(s.name.removeprefix(_STORE)) for s in folder.glob(f"{_STORE}*")), default=0)
    with replacing_folder(folder / f"{_STORE}{number + 1:06}") as draft:
        draft.rmdir()  # Oxigraph copies only to a path that is not there
        yield draft
        (draft / _HELD).write_bytes(msgspec.json.encode(held))
    for other in others:
        with suppress(OSError):  # Windows keeps a store that is open
            _delete(other)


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
            _delete(mark.parent)


def _delete(folder: Path) -> None:
    """Rename it first, so that a half-deleted store is never taken for a whole one."""
    doomed = folder.rename(folder.with_name(DRAFT_PREFIX + uuid.uuid4().hex))
    shutil.rmtree(doomed, ignore_errors=True)


def _growing_lock(folder: Path) -> BaseFileLock:
    return FileLock(folder / "growing.lock")


def _indexing_lock(name: str) -> BaseFileLock:
    return FileLock(private_folder(_FOLDER) / f".{name}.lock")


def _stores(name: str) -> Path:
    return private_folder(_FOLDER) / name


def _folder_of(resource: PublishedResource) -> Path:
    return _stores(resource.name) / key_of(resource)
