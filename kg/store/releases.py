"""Which releases are published, and reading them while another process publishes."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from kg.errors import ServerError
from kg.schema import GRAPH_FORMAT, OWNER, RESOURCE
from kg.store.connection import Graph

# Neo4j applies a commit piece by piece, and a reader can see the pieces. So a writer puts up
# this flag for the moment of the swap. A killed writer's flag expires.
SWAP_FLAG = f"{OWNER}Swap"
_FLAG_MILLISECONDS = 10_000
_ATTEMPTS = 20

Published = list[dict[str, Any]]
T = TypeVar("T")


def published(graph: Graph) -> Published:
    """Return the properties of each resource, by name."""
    rows = graph.read(f"MATCH (r:{OWNER}:{RESOURCE}) RETURN properties(r) AS r ORDER BY r.name")
    resources = [row["r"] for row in rows]
    for resource in resources:
        if resource.get("format", GRAPH_FORMAT) > GRAPH_FORMAT:
            raise ServerError(
                f"Resource '{resource['name']}' is stored in graph format {resource['format']}, "
                f"and this verbgraph reads formats up to {GRAPH_FORMAT}.",
                "Upgrade verbgraph. The graph was left as it is.",
            )
    return resources


def read_whole(graph: Graph, read: Callable[[Published], T]) -> T:
    """Run `read`, and run it again if a release was swapped under it."""
    for _ in range(_ATTEMPTS):
        before = published(graph)
        if _swapping(graph):
            while _swapping(graph):
                time.sleep(0.05)
            continue
        try:
            result = read(before)
        except Exception:
            if _unchanged(graph, before):
                raise
        else:
            if _unchanged(graph, before):
                return result
    raise ServerError(
        "New releases kept being published during the read.", "Try again when the builds are done."
    )


def _unchanged(graph: Graph, before: Published) -> bool:
    return not _swapping(graph) and published(graph) == before


def _swapping(graph: Graph) -> bool:
    fresh = f"MATCH (flag:{SWAP_FLAG}) WHERE flag.raised > timestamp() - $age RETURN 1"
    return bool(graph.read(fresh, age=_FLAG_MILLISECONDS))
