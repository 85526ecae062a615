"""Reading published resources while another process may publish. Every lookup starts here."""

import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from verbgraph.curation import journal
from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.resources import Published, PublishedResource, settled
from verbgraph.results import Resource

T = TypeVar("T")
_ATTEMPTS = 20
_COMMIT_SECONDS = 0.2  # about how long a live writer takes from saving the journal to committing
_READING: ContextVar[Published | None] = ContextVar("reading", default=None)


def read_whole(graph: Graph, read: Callable[[Published], T]) -> T:
    """Run `read`, and run it again if a release was published meanwhile.

    A graph that is behind its journal is brought up to it first.
    In nested calls, only the outermost one checks and repeats.
    """
    if (outer := _READING.get()) is not None:
        return read(outer)
    for _ in range(_ATTEMPTS):
        while (before := settled(graph)) is None:
            time.sleep(0.05)
        if behind := [resource.name for resource in before if not journal.is_seen_by(resource)]:
            time.sleep(_COMMIT_SECONDS)
            if settled(graph) == before:
                from verbgraph.release.publish import catch_up  # only this case is worth Polars

                catch_up(behind[0])
            continue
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


def note_sample(resource: PublishedResource, reporter: Reporter) -> None:
    if remark := resource.about.sample_remark:
        reporter.note(remark)


def note_unapplied(resource: PublishedResource | Resource, reporter: Reporter) -> None:
    """Tell the user if a release was loaded that does not show all of the home's decisions."""
    if resource.unapplied:
        reporter.note(
            f"{resource.name} is release {resource.release} as it was loaded, and its curation "
            f"differs from yours on {resource.unapplied:,} point(s). To apply yours now: "
            f"verbgraph curate sync {resource.name}"
        )
