"""A resource's annotated documents."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.schema.algebra import is_turned
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, PublishedResource, find_resource
from verbgraph.lookup.cache import ResourceCache
from verbgraph.queries import LOOKUPS
from verbgraph.release.conflicts import document_conflicts
from verbgraph.release.reading import read_whole
from verbgraph.results import Conflict


@dataclass(frozen=True)
class DocumentSummary:
    id: str
    title: str | None
    date: str | None
    opening: str  # the text's first words
    events: int
    links: int
    conflicts: int


@dataclass(frozen=True)
class Interval:
    """An event or a time of a document."""

    id: str
    kind: str  # event, time, or missing if only a link names it
    word: str | None
    start: int | None  # in characters of the document's text
    end: int | None
    category: str | None  # an event's class, or a time's type
    verb: str | None
    value: str | None
    first_step: int | None  # in one order that the links and dates allow; None if nothing orders it
    last_step: int | None


@dataclass(frozen=True)
class Link:
    """A temporal link, which reads "source TYPE target" as it was annotated."""

    id: str
    source: str
    type: str | None
    target: str
    confidence: float | None


@dataclass(frozen=True)
class DocumentPage:
    resource: str
    id: str
    title: str | None
    date: str | None
    text: str
    intervals: tuple[Interval, ...]  # in the order of the text
    links: tuple[Link, ...]
    conflicts: tuple[Conflict, ...]


_SUMMARIES: ResourceCache[list[DocumentSummary]] = ResourceCache(outlasts_curation=True)
_CONFLICTS: ResourceCache[list[Conflict]] = ResourceCache(outlasts_curation=True)


def documents(name: str, *, reporter: Reporter = SILENT) -> list[DocumentSummary]:
    """Return a resource's documents, by id."""

    def summaries(resource: PublishedResource) -> list[DocumentSummary]:
        counts = Counter(conflict.document for conflict in _conflicts(graph, resource))
        rows = graph.read(LOOKUPS["document-list"].text, resource=resource.name)
        return [DocumentSummary(**row, conflicts=counts[row["id"]]) for row in rows]

    def read(now: Published) -> list[DocumentSummary]:
        resource = find_resource(now, name)
        return list(_SUMMARIES.get(resource, lambda: summaries(resource)))

    with connect(reporter) as graph:
        return read_whole(graph, read)


def document(name: str, id: str, *, reporter: Reporter = SILENT) -> DocumentPage:
    """Return a document's text, its events and times, their links, and any conflicts."""

    def read(now: Published) -> DocumentPage:
        resource = find_resource(now, name)
        for spelling in (id, as_typed(id)):
            lookup = LOOKUPS["document"].text
            for row in graph.read(lookup, resource=resource.name, document=spelling):
                row["intervals"] = tuple(Interval(**stored) for stored in row["intervals"])
                row["links"] = tuple(map(_as_annotated, chain.from_iterable(row["links"])))
                own = tuple(c for c in _conflicts(graph, resource) if c.document == spelling)
                return DocumentPage(resource.name, **row, conflicts=own)
        raise NotFoundError(
            f"{resource.name} has no document '{id}'.",
            f"`verbgraph query documents resource={resource.name}` lists its documents.",
        )

    with connect(reporter) as graph:
        return read_whole(graph, read)


def _conflicts(graph: Graph, resource: PublishedResource) -> list[Conflict]:
    return _CONFLICTS.get(resource, lambda: document_conflicts(graph, resource.build))


def _as_annotated(link: dict[str, Any]) -> Link:
    source, target = link["source"], link["target"]
    if is_turned(link["scheme"], link["type"]):
        source, target = target, source
    return Link(link["id"], source, link["type"], target, link["confidence"])
