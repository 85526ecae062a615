"""Reading published resources while another process may publish. Every lookup starts here."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.resources import Published, settled

T = TypeVar("T")
_ATTEMPTS = 20
_READING: ContextVar[Published | None] = ContextVar("reading", default=None)


def read_whole(graph: Graph, read: Callable[[Published], T]) -> T:
    """Run `read`, and run it again if a release was published meanwhile.

    In nested calls, only the outermost one checks and repeats.
    """
    if (outer := _READING.get()) is not None:
        return read(outer)
    for _ in range(_ATTEMPTS):
        while (before := settled(graph)) is None:
            time.sleep(0.05)
        reading = _READING.set(before)
        try:
            result = read(before)
        except Exception:
            if settled(graph) == before:
                raise
        else:
            if settled(graph) == before:
                return result
        finally:
            _READING.reset(reading)
    raise ServerError(
        "New releases kept being published during the read.", "Try again when the builds are done."
    )
