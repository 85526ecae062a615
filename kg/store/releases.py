"""Which releases are published, and reading them while another process publishes."""

import time
from collections.abc import Callable
from contextvars import ContextVar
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

_FLAG = f"OPTIONAL MATCH (flag:{SWAP_FLAG}) WHERE flag.raised > timestamp() - $age"
# Each count ends a step, so the flag is looked at both before and after the resources.
_STATE = f"""
    {_FLAG} WITH count(flag) AS earlier
    OPTIONAL MATCH (r:{OWNER}:{RESOURCE}) WITH earlier, r ORDER BY r.name
    WITH earlier, collect(properties(r)) AS resources
    {_FLAG} WITH earlier, resources, count(flag) AS later
    RETURN resources, earlier + later AS flags
"""
_READING: ContextVar[Published | None] = ContextVar("reading", default=None)


def published(graph: Graph) -> Published:
    """Return the properties of each resource, by name."""
    return _readable(graph.read(_STATE, age=_FLAG_MILLISECONDS)[0]["resources"])


def _readable(resources: Published) -> Published:
    for resource in resources:
        if resource.get("format", GRAPH_FORMAT) > GRAPH_FORMAT:
            raise ServerError(
                f"Resource '{resource['name']}' is stored in graph format {resource['format']}, "
                f"and this verbgraph reads formats up to {GRAPH_FORMAT}.",
                "Upgrade verbgraph. The graph was left as it is.",
            )
    return resources


def read_whole(graph: Graph, read: Callable[[Published], T]) -> T:
    """Run `read`, and run it again if a release was swapped under it.

    A read within another leaves both to the outer one.
    """
    if (outer := _READING.get()) is not None:
        return read(outer)
    for _ in range(_ATTEMPTS):
        while (before := _settled(graph)) is None:
            time.sleep(0.05)
        reading = _READING.set(before)
        try:
            result = read(before)
        except Exception:
            if _settled(graph) == before:
                raise
        else:
            if _settled(graph) == before:
                return result
        finally:
            _READING.reset(reading)
    raise ServerError(
        "New releases kept being published during the read.", "Try again when the builds are done."
    )


def _settled(graph: Graph) -> Published | None:
    """Return the resources, or None during a swap."""
    (row,) = graph.read(_STATE, age=_FLAG_MILLISECONDS)
    return None if row["flags"] else _readable(row["resources"])
