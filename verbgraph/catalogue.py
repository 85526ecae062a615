"""Listing, checking and dropping resources."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from kg.progress import SILENT, Reporter
from kg.store.connection import connect
from kg.store.publishing import replacing
from kg.store.releases import published, read_whole
from verbgraph.names import find_resource
from verbgraph.refinement import conflicts
from verbgraph.results import Conflict, Resource


def resources(*, reporter: Reporter = SILENT) -> list[Resource]:
    """Return the published resources, by name."""
    with connect(reporter) as graph:
        return read_whole(graph, lambda now: [as_resource(stored) for stored in now])


def check(name: str, *, reporter: Reporter = SILENT) -> list[Conflict]:
    """Run the graph checks on a published resource, and return its conflicts."""
    with connect(reporter) as graph:
        return read_whole(graph, lambda now: conflicts(graph, find_resource(now, name)["build"]))


def drop(name: str, *, reporter: Reporter = SILENT) -> Resource:
    """Remove a resource from the graph, and return what it was."""
    with connect(reporter) as graph:
        name = read_whole(graph, lambda now: find_resource(now, name)["name"])
        with replacing(graph, name, reporter):
            return as_resource(find_resource(published(graph), name))


def as_resource(stored: Mapping[str, Any]) -> Resource:
    return Resource(**{field.name: stored[field.name] for field in fields(Resource)})
