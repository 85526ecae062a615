"""What the query page and /sparql share: the open SPARQL stores, the limits and the threads."""

from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from fastapi import Request

import verbgraph
from verbgraph.settings import query_limits

MOST_BYTES = 64_000_000
_MOST_AT_ONCE = 32

T = TypeVar("T")


class Queries:
    def __init__(self, timeout: float, max_rows: int, reporter: verbgraph.Reporter) -> None:
        self.limits = query_limits(timeout, max_rows, MOST_BYTES)
        self.endpoint = verbgraph.SparqlEndpoint(reporter=reporter)
        self._threads = anyio.CapacityLimiter(_MOST_AT_ONCE)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Run on threads that are not the pages', so that slow queries leave those free."""
        return await anyio.to_thread.run_sync(
            work, *arguments, abandon_on_cancel=True, limiter=self._threads
        )

    def close(self) -> None:
        self.endpoint.close()


def queries_of(request: Request) -> Queries:
    queries: Queries = request.app.state.queries
    return queries
