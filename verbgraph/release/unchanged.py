"""Recognising a draft whose release is published already, and has not been edited in Neo4j."""

from contextlib import suppress
from pathlib import Path

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.home import private_folder
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.tables import Release, columns
from verbgraph.kg.schema import kinds
from verbgraph.kg.store.connection import Graph, connect, outside_address
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import PublishedResource, published
from verbgraph.release.archive import folder_of
from verbgraph.release.stored_tables import read_columns


def still_published(
    graph: Graph, name: str, fingerprint: str, reporter: Reporter
) -> Release | None:
    """Return the published release, if it has this fingerprint and was not edited in Neo4j."""
    for resource in published(graph):
        if (resource.name, resource.fingerprint) == (name, fingerprint):
            if stored := _if_nothing_was_written(graph, resource):
                return stored
            with reporter.step("Comparing with the published release"):
                release = read_release(graph, resource.build, resource.about)
                if release.identified().about.release == resource.release:
                    return release
    return None


def note_as_published(name: str) -> None:
    """Remember the database's state just after a build, so that the next need not read it all."""
    # Bookmarks are known to show every write only on the version of Neo4j that we run ourselves.
    if not outside_address():
        with suppress(OSError, ServerError), connect() as graph:
            _state_file().write_bytes(_state(graph, name))


def _if_nothing_was_written(graph: Graph, resource: PublishedResource) -> Release | None:
    with suppress(OSError):
        if _state_file().read_bytes() == _state(graph, resource.name):
            folder = folder_of(resource.name, resource.release)
            stored = read_columns(folder, {kind.name: columns(kind) for kind in kinds()})
            return stored and Release(resource.about, stored.tables)
    return None


def _state(graph: Graph, name: str) -> bytes:
    return f"{name} {graph.bookmark()}".encode()


def _state_file() -> Path:
    return private_folder("cache") / "last-published"
