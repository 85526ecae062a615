"""Cypher queries: named ones, and the user's own."""

import time
from collections.abc import Mapping
from typing import Any

from verbgraph.kg.base.errors import InputError, LimitError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.readonly import run_read_only
from verbgraph.kg.store.resources import Published, find_resource
from verbgraph.kg.store.stuck_queries import end_stuck_queries
from verbgraph.querying.catalogue import RESOURCE
from verbgraph.querying.hints import cypher_hints
from verbgraph.querying.named import bind, find_query, require_known_filters
from verbgraph.release.reading import note_unapplied, read_whole
from verbgraph.results import Rows
from verbgraph.settings import QUERY_BYTES, QUERY_ROWS, QUERY_SECONDS, query_limits


def query(
    named: str | None = None,
    parameters: Mapping[str, Any] | None = None,
    *,
    cypher: str | None = None,
    timeout: float = QUERY_SECONDS,
    max_rows: int = QUERY_ROWS,
    max_bytes: int = QUERY_BYTES,
    reporter: Reporter = SILENT,
) -> Rows:
    """Run a named query or `cypher`. One that would write, or reach a file or host, is refused."""
    limits = query_limits(timeout, max_rows, max_bytes)
    if (named is None) == (cypher is None):
        raise InputError("A query is either named or given as Cypher.", "Give one of the two.")
    library_query = None if named is None else find_query(named)
    given = parameters or {}

    def read(now: Published) -> Rows:
        if library_query is None:
            for resource in now:
                if given.get(RESOURCE) in (None, resource.name):
                    note_unapplied(resource, reporter)
            answer = Rows(*run_read_only(graph, cypher or "", given, limits, began))
            if all(value in (None, 0) for row in answer.rows for value in row):
                for hint in cypher_hints(graph, cypher or ""):
                    reporter.note(hint)
            return answer
        values = bind(library_query, given, graph, now, reporter)
        note_unapplied(find_resource(now, str(values[RESOURCE])), reporter)
        if len(now) > 1 and RESOURCE not in given:
            reporter.note(f"Looking in {values[RESOURCE]}; resource=NAME picks another.")
        answer = Rows(*run_read_only(graph, library_query.text, values, limits, began))
        if not answer.rows:
            require_known_filters(graph, library_query, values)
        return answer

    with connect(reporter) as graph:
        began = time.monotonic()
        try:
            return read_whole(graph, read)
        except LimitError as error:
            if outcome := end_stuck_queries(graph):
                raise LimitError(f"{error.cause} {outcome}", error.remedy) from None
            raise
