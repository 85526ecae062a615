"""SPARQL on a resource's published release."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from kg.errors import InputError
from kg.progress import SILENT, Reporter
from kg.sparql import Engine
from kg.store.connection import Graph, connect
from kg.store.releases import Published, read_whole
from queries import SPARQL
from verbgraph.named import RESOURCE, bind, find_query
from verbgraph.names import find_resource
from verbgraph.results import Rows
from verbgraph.settings import QUERY_ROWS, QUERY_SECONDS, require_query_limits
from verbgraph.sparql_stores import store_of


@dataclass(frozen=True)
class SparqlSession:
    """Runs many queries on the release that was published when it was opened."""

    _graph: Graph
    _resource: dict[str, Any]
    _engine: Engine

    def query(
        self,
        text: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        timeout: float = QUERY_SECONDS,
        max_rows: int = QUERY_ROWS,
    ) -> Rows:
        """Run a SPARQL query, or the twin of the named query that `text` names."""
        require_query_limits(timeout, max_rows)
        if re.fullmatch(r"[\w-]+", text):
            text = self._twin(text, parameters or {})
        elif parameters:
            raise InputError(
                "Only a named query takes parameters.", "Write the values into the text."
            )
        return Rows(*self._engine.query(text, timeout, max_rows))

    def _twin(self, name: str, given: Mapping[str, Any]) -> str:
        query = find_query(name)
        if name not in SPARQL:
            raise InputError(
                f"{name} has no SPARQL twin.", f"Run it as Cypher: verbgraph query {name}"
            )
        if RESOURCE in given:
            raise InputError(
                "`sparql` takes its resource as its first argument.", "Leave out resource=."
            )
        values = bind(
            query, {RESOURCE: self._resource["name"], **given}, self._graph, [self._resource]
        )
        return twin_text(name, values)


def twin_text(name: str, values: Mapping[str, Any]) -> str:
    # A JSON string or number is a SPARQL literal too.
    return re.sub(
        r"\$(\w+)", lambda use: json.dumps(values[use[1]], ensure_ascii=False), SPARQL[name].text
    )


@contextmanager
def open_sparql(name: str, *, reporter: Reporter = SILENT) -> Iterator[SparqlSession]:
    """Open a resource for SPARQL. The first use of a release indexes it."""

    def read(now: Published) -> SparqlSession:
        resource = find_resource(now, name)
        return SparqlSession(graph, resource, Engine(store_of(graph, resource, reporter) / "store"))

    with connect(reporter) as graph:
        session = read_whole(graph, read)
        with closing(session._engine):
            yield session


def sparql(
    name: str,
    text: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    timeout: float = QUERY_SECONDS,
    max_rows: int = QUERY_ROWS,
    reporter: Reporter = SILENT,
) -> Rows:
    """Run one read-only SPARQL query on resource `name`. One that uses SERVICE is refused."""
    with open_sparql(name, reporter=reporter) as session:
        return session.query(text, parameters, timeout=timeout, max_rows=max_rows)
