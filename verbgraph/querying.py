"""Cypher queries: named ones, and the user's own."""

from collections.abc import Mapping
from typing import Any

from kg.errors import InputError
from kg.progress import SILENT, Reporter
from kg.store.connection import connect
from kg.store.readonly import run_read_only
from kg.store.releases import Published, read_whole
from verbgraph.named import RESOURCE, bind, find_query
from verbgraph.results import Rows
from verbgraph.settings import QUERY_ROWS, QUERY_SECONDS, require_query_limits


def query(
    named: str | None = None,
    parameters: Mapping[str, Any] | None = None,
    *,
    cypher: str | None = None,
    timeout: float = QUERY_SECONDS,
    max_rows: int = QUERY_ROWS,
    reporter: Reporter = SILENT,
) -> Rows:
    """Run a named query or `cypher`. One that would write, or reach a file or host, is refused."""
    require_query_limits(timeout, max_rows)
    if (named is None) == (cypher is None):
        raise InputError("A query is either named or given as Cypher.", "Give one of the two.")
    stock = None if named is None else find_query(named)
    given = parameters or {}

    def read(now: Published) -> Rows:
        if stock is None:
            return Rows(*run_read_only(graph, cypher or "", given, timeout, max_rows))
        values = bind(stock, given, graph, now)
        if len(now) > 1 and RESOURCE not in given:
            reporter.note(f"Looking in {values[RESOURCE]}; resource=NAME picks another.")
        return Rows(*run_read_only(graph, stock.text, values, timeout, max_rows))

    with connect(reporter) as graph:
        return read_whole(graph, read)
