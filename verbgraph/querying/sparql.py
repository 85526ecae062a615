"""SPARQL on a resource's published release."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from verbgraph.exports.options import Options
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.sparql.engine import Engine
from verbgraph.kg.store.connection import connect
from verbgraph.queries import SPARQL
from verbgraph.querying.catalogue import RESOURCE
from verbgraph.querying.hints import sparql_hints
from verbgraph.querying.named import bind, find_query, inlined, require_known_filters
from verbgraph.release.reading import note_unapplied
from verbgraph.release.sparql_stores import Lease, lease_store
from verbgraph.results import Rows
from verbgraph.settings import QUERY_BYTES, QUERY_ROWS, QUERY_SECONDS, query_limits


class SparqlSession:
    """Runs many queries, from any thread, on the release that was published when it was opened."""

    def __init__(self, lease: Lease) -> None:
        self._lease = lease
        self.resource = lease.resource
        self.engine = Engine(lease, graph_iri(lease.resource.name))

    def query(
        self,
        text: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float = QUERY_SECONDS,
        max_rows: int = QUERY_ROWS,
        max_bytes: int = QUERY_BYTES,
        reporter: Reporter = SILENT,
    ) -> Rows:
        """Run a SPARQL query, or the twin of the named query that `text` names."""
        limits = query_limits(timeout, max_rows, max_bytes)
        note_unapplied(self.resource, reporter)
        if not re.fullmatch(r"[\w-]+", text):
            if parameters:
                raise InputError(
                    "Only a named query takes parameters.", "Write the values into the text."
                )
            answer = Rows(*self.engine.rows(text, limits))
            for hint in () if answer.rows else sparql_hints(text):
                reporter.note(hint)
            return answer
        query, given = find_query(text), parameters or {}
        if text not in SPARQL:
            raise InputError(
                f"{text} has no SPARQL twin.", f"Run it as Cypher: verbgraph query {text}"
            )
        if RESOURCE in given:
            raise InputError(
                "`sparql` takes its resource as its first argument.", "Leave out resource=."
            )
        with connect() as graph:
            values = bind(query, {RESOURCE: self.resource.name, **given}, graph, [self.resource])
            answer = Rows(*self.engine.rows(twin_text(text, values), limits))
            if not answer.rows:
                require_known_filters(graph, query, values)
        return answer

    def close(self) -> None:
        self.engine.close()
        self._lease.close()


def graph_iri(name: str) -> str:
    """The IRI of a resource's graph. Those of its verbs and edges start with it."""
    return Options().base(name)


def twin_text(name: str, values: Mapping[str, Any]) -> str:
    return inlined(SPARQL[name], values)


@contextmanager
def open_sparql(name: str, *, reporter: Reporter = SILENT) -> Iterator[SparqlSession]:
    """Open a resource for SPARQL. A query first indexes what it needs and no earlier one did."""
    with connect(reporter) as graph:
        lease = lease_store(graph, name, reporter)
    with closing(SparqlSession(lease)) as session:
        yield session


def sparql(
    name: str,
    text: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    timeout: float = QUERY_SECONDS,
    max_rows: int = QUERY_ROWS,
    max_bytes: int = QUERY_BYTES,
    reporter: Reporter = SILENT,
) -> Rows:
    """Run one read-only SPARQL query on resource `name`. One that uses SERVICE is refused."""
    with open_sparql(name, reporter=reporter) as session:
        return session.query(
            text,
            parameters,
            timeout=timeout,
            max_rows=max_rows,
            max_bytes=max_bytes,
            reporter=reporter,
        )
