"""A resource's annotated documents."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from typing import Any

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.about import LOADED
from verbgraph.kg.schema.algebra import is_turned
from verbgraph.kg.schema.events import EVENT
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, PublishedResource, find_resource
from verbgraph.kg.timelines.spans import day_number
from verbgraph.lookup.cache import ResourceCache
from verbgraph.notebook.tables import Page, shown_as_table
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
    polarity: str | None = None  # NEG if the text says that an event did not happen
    modality: str | None = None  # why an event is not stated as a fact, such as would
    sentence: tuple[int, int] | None = None  # its start and end
    is_document_date: bool = False
    days: tuple[float, float] | None = None  # between which a time lies, as date.toordinal counts
    dated: tuple[str, str] | None = None  # an event's in, from or until, and the id of that time


@dataclass(frozen=True)
class Link:
    """A temporal link, which reads "source TYPE target" as it was annotated."""

    id: str
    source: str
    type: str | None
    target: str
    confidence: float | None


@dataclass(frozen=True)
class DocumentPage(Page):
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


@shown_as_table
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
                row["intervals"] = _intervals(row["intervals"])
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
    # A conflict stops a build, and Neo4j takes a second to plan the checks.
    if resource.method != LOADED and not resource.restored:
        return []
    return _CONFLICTS.get(resource, lambda: document_conflicts(graph, resource.build))


def _intervals(stored: list[dict[str, Any]]) -> tuple[Interval, ...]:
    dates = [(each["id"], *each["span"]) for each in stored if each["span"][0]]
    dates.sort(key=lambda date: day_number(date[2]) - day_number(date[1]))
    intervals = []
    for each in stored:
        (earliest, latest), starts, ends = map(each.pop, ("span", "starts", "ends"))
        each["sentence"] = each["sentence"] and tuple(each["sentence"])
        if earliest:
            each["days"] = day_number(earliest), day_number(latest)
        elif each["kind"] == EVENT:
            each["dated"] = _narrowest_date(starts, ends, dates)
        intervals.append(Interval(**each))
    return tuple(intervals)


def _narrowest_date(
    starts: list[str], ends: list[str], dates: list[tuple[str, str, str]]
) -> tuple[str, str] | None:
    """Find a date that must hold an event, or else its start or its end, between their bounds."""
    for word, (lower, upper) in {"in": (starts[0], ends[1]), "from": starts, "until": ends}.items():
        for id, earliest, latest in dates if lower and upper else ():
            if earliest <= lower and upper <= latest:
                return word, id
    return None


def _as_annotated(link: dict[str, Any]) -> Link:
    source, target = link["source"], link["target"]
    if is_turned(link["scheme"], link["type"]):
        source, target = target, source
    return Link(link["id"], source, link["type"], target, link["confidence"])
