"""A user's own Cypher."""

from collections.abc import Mapping
from typing import Any

from kg.progress import SILENT, Reporter
from kg.store.connection import connect
from kg.store.readonly import run_read_only
from kg.store.releases import read_whole
from verbgraph.results import Rows
from verbgraph.settings import QUERY_ROWS, QUERY_SECONDS, require_within


def query(
    *,
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    timeout: float = QUERY_SECONDS,
    max_rows: int = QUERY_ROWS,
    reporter: Reporter = SILENT,
) -> Rows:
    """Run a read-only Cypher query. One that would write, or reach a file or host, is refused."""
    require_within("timeout", timeout, 0.001, 86_400)
    require_within("max-rows", max_rows, 1, 10**12)
    with connect(reporter) as graph:
        answer = read_whole(
            graph, lambda _: run_read_only(graph, cypher, parameters or {}, timeout, max_rows)
        )
    return Rows(*answer)
