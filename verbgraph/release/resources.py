"""Listing and checking resources."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import ParamSpec, TypeVar

from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.resources import PublishedResource, find_resource
from verbgraph.notebook.tables import shown_as_table
from verbgraph.release.conflicts import conflicts
from verbgraph.release.reading import read_whole
from verbgraph.results import Conflict, Resource

P = ParamSpec("P")
T = TypeVar("T")


@shown_as_table
def resources(*, reporter: Reporter = SILENT) -> list[Resource]:
    """Return the published resources, by name."""
    with connect(reporter) as graph:
        return read_whole(graph, lambda now: [as_resource(stored) for stored in now])


@shown_as_table
def check(name: str, *, reporter: Reporter = SILENT) -> list[Conflict]:
    """Run the graph checks on a published resource, and return its conflicts."""
    with connect(reporter) as graph:
        return read_whole(graph, lambda now: conflicts(graph, find_resource(now, name).build))


def consistent(read: Callable[P, T]) -> Callable[P, T]:
    """Make all lookups within a function see the same releases, by repeating it if need be.

    It also saves each lookup its own check for a new release. The function must not write.
    """

    @wraps(read)
    def whole(*arguments: P.args, **options: P.kwargs) -> T:
        with connect() as graph:
            return read_whole(graph, lambda _: read(*arguments, **options))

    return whole


def as_resource(stored: PublishedResource) -> Resource:
    return Resource(**{field.name: getattr(stored, field.name) for field in fields(Resource)})
