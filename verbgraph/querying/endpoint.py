"""A SPARQL service over every resource, for many threads: the protocol without HTTP."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.schema.rdf_terms import PREFIXES
from verbgraph.kg.sparql.formats import MEDIA_TYPES
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, find_resource, resource_names
from verbgraph.querying.sparql import SparqlSession, graph_iri
from verbgraph.release.reading import read_whole
from verbgraph.release.sparql_stores import is_prepared, key_of, lease_store
from verbgraph.settings import QUERY_BYTES, QUERY_ROWS, QUERY_SECONDS, query_limits


@dataclass(frozen=True)
class SparqlAnswer:
    """A query's answer as a document, and the release that it came from."""

    media_type: str
    body: bytes
    resource: str
    release: str


class SparqlEndpoint:
    """Keeps each resource's store open, and moves to a new release as soon as it is published."""

    media_types = MEDIA_TYPES  # of answers, the preferred first
    prefixes = tuple(PREFIXES)  # those that a query need not declare

    def __init__(self, *, reporter: Reporter = SILENT) -> None:
        self._reporter = reporter
        self._current: dict[str, SparqlSession] = {}
        self._users: Counter[SparqlSession] = Counter()  # has every open session, even at 0
        self._lock = threading.Lock()
        self._opening: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def answer(
        self,
        text: str,
        media_types: Sequence[str] = MEDIA_TYPES,
        *,
        resource: str | None = None,
        default_graphs: Sequence[str] = (),
        timeout: float = QUERY_SECONDS,
        max_rows: int = QUERY_ROWS,
        max_bytes: int = QUERY_BYTES,
    ) -> SparqlAnswer:
        """Write a query's answer in the first of `media_types` that suits the query's form.

        It reads `resource`, or the one that `default_graphs` names, or the one whose IRIs the text
        has, or else the one with the most relations.
        """
        limits = query_limits(timeout, max_rows, max_bytes)
        with self._session(resource, default_graphs, text) as session:
            document = session.engine.document(text, media_types, limits, bool(default_graphs))
            return SparqlAnswer(*document, session.resource.name, session.resource.release)

    @contextmanager
    def session(self, resource: str | None = None) -> Iterator[SparqlSession]:
        """Borrow the session of the release that is published now, to get plain rows from it."""
        with self._session(resource, (), "") as session:
            yield session

    def close(self) -> None:
        """End every query that still runs."""
        with self._lock:
            sessions = list(self._users)
            self._users.clear()
            self._current.clear()
        for session in sessions:
            session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _session(
        self, name: str | None, graphs: Sequence[str], text: str
    ) -> Iterator[SparqlSession]:
        with connect(self._reporter) as graph:
            now = read_whole(graph, lambda now: now)
            self._retire({key_of(resource) for resource in now})
            session = self._borrow(graph, now, _chosen(now, name, graphs, text))
        try:
            yield session
        finally:
            with self._lock:
                if session in self._users:
                    self._users[session] -= 1
            self._retire()

    def _borrow(self, graph: Graph, now: Published, name: str) -> SparqlSession:
        wanted = key_of(find_resource(now, name))
        with self._lock:
            opening = self._opening[name]
        # Indexing holds up the queries on this resource, which need it, and no others.
        with opening:
            with self._lock:
                session = self._current.get(name)
                if session and key_of(session.resource) == wanted and is_prepared(session.resource):
                    self._users[session] += 1
                    return session
            session = SparqlSession(lease_store(graph, name, self._reporter))
            with self._lock:
                self._current[name] = session
                self._users[session] += 1
            return session

    def _retire(self, published: set[str] | None = None) -> None:
        """Close the sessions that are outdated and have no query left."""
        with self._lock:
            for name, session in list(self._current.items()):
                if published is not None and key_of(session.resource) not in published:
                    del self._current[name]
            idle = [s for s, n in self._users.items() if not n and s not in self._current.values()]
            for session in idle:
                del self._users[session]
        for session in idle:
            session.close()


def _chosen(now: Published, name: str | None, graphs: Sequence[str], text: str) -> str:
    names = resource_names(now, name)
    iris = {graph_iri(name): name for name in names}
    if asked := {iri.removesuffix("/") + "/" for iri in graphs}:
        if len(asked) > 1 or not asked <= iris.keys():
            raise InputError(
                f"The default graph cannot be {' and '.join(graphs)}.",
                f"Leave it out, or give one of: {', '.join(iris)}.",
            )
        return iris[asked.pop()]
    mentioned = [name for iri, name in iris.items() if f"<{iri}" in text or f"<{iri[:-1]}>" in text]
    return (mentioned or names)[0]
