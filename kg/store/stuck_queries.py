"""Ending a Cypher query that outlives its timeout.

Neo4j ends a query only between rows. One that is stuck in a single expression, such as a huge
`reduce`, keeps a core busy until the server's process ends.
"""

import time

from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.store.connection import Graph, outside_address
from verbgraph.kg.store.server import LocalServer, end

TIMEOUT_KEY = "verbgraph_timeout_ms"  # in the metadata of each transaction that a user's query has
_PATIENCE_SECONDS = 4.0
_TRANSACTIONS = f"""
    SHOW TRANSACTIONS YIELD metaData, elapsedTime, currentQuery
    WHERE NOT coalesce(currentQuery, '') CONTAINS 'SHOW TRANSACTIONS'
        OR metaData.{TIMEOUT_KEY} IS NOT NULL
    RETURN coalesce(elapsedTime.milliseconds >= metaData.{TIMEOUT_KEY}, false) AS overdue
"""


def end_stuck_queries(graph: Graph) -> str | None:
    """Restart the local server if it has a stuck query and no other work.

    If a query is stuck, return a sentence that says what was done, or else what the user can do.
    """
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while any(overdue := [row["overdue"] for row in graph.read(_TRANSACTIONS)]):
        if time.monotonic() >= deadline:
            break
        time.sleep(0.2)
    else:
        return None
    stuck = "It is stuck in one expression, and keeps a core of Neo4j busy"
    if outside_address():
        return f"{stuck} until it is done or that server is restarted."
    if not all(overdue):
        return f"{stuck}. Neo4j has other work now; after that, end it with `verbgraph db stop`."
    server = LocalServer()
    if process := server.process():
        end(process, patience=0)  # an orderly stop would wait for the query
    server.launch(SILENT)
    return "It was stuck in one expression, so Neo4j was restarted to end it. Nothing was lost."
