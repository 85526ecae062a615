"""Looking up a verb, and the evidence for a pair of verbs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from verbgraph.kg.base.errors import require_one_of
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.kg.schema.verbs import CANDIDATE, INFERRED, RELATION_OF_EDGE, RELATIONS
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import (
    Published,
    PublishedResource,
    resource_names,
    select_resources,
)
from verbgraph.lookup.lemmas import resolve_lemmas
from verbgraph.lookup.nouns import find_cluster
from verbgraph.lookup.senses import Entry, headword_page, read_senses, resolve_entries
from verbgraph.notebook.tables import shown_as_table
from verbgraph.queries import LOOKUPS, RULES, STEPS
from verbgraph.release.reading import note_sample, note_unapplied, read_whole
from verbgraph.results import (
    Argument,
    Aspect,
    AspectPartner,
    Edge,
    Evidence,
    GrammaticalAspect,
    VerbPage,
)


@shown_as_table
def verb(lemma: str, *, name: str | None = None, reporter: Reporter = SILENT) -> list[VerbPage]:
    """Return the verb's page in each resource that has it, or in resource `name` alone."""

    def page(resource: str, entry: Entry) -> VerbPage:
        if entry.headword:
            return headword_page(graph, resource, entry)
        lemma = entry.verb
        (row,) = graph.read(LOOKUPS["verb-relations"].text, resource=resource, lemma=lemma)
        return VerbPage(
            resource,
            lemma,
            row["frequency"],
            edges=tuple(_edges(resource, row["edges"])),
            senses=tuple(read_senses(graph, resource, entry)),
            aspect=next((Aspect(**stored) for stored in row["aspects"]), None),
            arguments=tuple(Argument(**stored) for stored in row["arguments"]),
            grammatical_aspect=next(
                (GrammaticalAspect(**g) for g in row["grammatical_aspects"]), None
            ),
            partners=tuple(AspectPartner(**stored) for stored in row["partners"]),
        )

    def read(now: Published) -> list[VerbPage]:
        for resource in select_resources(now, name):
            note_unapplied(resource, reporter)
            note_sample(resource, reporter)
        found = resolve_entries(graph, [lemma], resource_names(now, name), reporter)
        return [page(resource, *entries) for resource, entries in found.items()]

    with connect(reporter) as graph:
        return read_whole(graph, read)


@shown_as_table
def why(
    lemma1: str, lemma2: str, *, name: str | None = None, reporter: Reporter = SILENT
) -> list[Edge]:
    """Return the relations between two verbs, then the candidates that refinement dropped."""

    def between(resource: str, first: str, second: str) -> list[Edge]:
        rows = graph.read(
            LOOKUPS["pair-evidence"].text, resource=resource, lemma1=first, lemma2=second
        )
        stored = (row["edge"] for row in rows)
        return _edges(
            resource, (e for e in stored if e["type"] != CANDIDATE.edge_type or e["dropped"])
        )

    def read(now: Published) -> list[Edge]:
        for resource in select_resources(now, name):
            note_unapplied(resource, reporter)
            note_sample(resource, reporter)
        found = resolve_lemmas(graph, [lemma1, lemma2], resource_names(now, name), reporter)
        return [
            _with_precedents(edge, resource)
            for resource in now
            if resource.name in found
            for edge in between(resource.name, *found[resource.name])
        ]

    with connect(reporter) as graph:
        return read_whole(graph, read)


def rule_summary(rule: str | None) -> str | None:
    """Say in a sentence what the refinement rule does that an edge names as its `rule`."""
    query = (RULES | STEPS).get(rule or "")
    return query.summary if query else None


def require_groups(graph: Graph, resource: str, values: Mapping[str, Any]) -> None:
    """Refuse a named query's `aspect` or `cluster` if there is no such thing."""
    if "aspect" in values:
        require_one_of("aspect class", values["aspect"], ASPECT_CLASSES)
    if "cluster" in values:
        find_cluster(graph, resource, values["cluster"])


def _with_precedents(edge: Edge, resource: PublishedResource) -> Edge:
    if not edge.drivers or edge.evidence:
        return edge
    from verbgraph.kg.relations.learned import (
        precedents,  # only these edges are worth NumPy's import
    )

    checksum = resource.about.settings.get("relation_model")
    known = precedents.of_model(resource.lang, str(checksum))
    pairs = known.of(edge.verb1, edge.relation, edge.verb2) if known else []
    reading = RELATIONS[edge.relation].forward
    return replace(edge, precedents=tuple(f"{first} {reading} {second}" for first, second in pairs))


def _edges(resource: str, stored: Iterable[dict[str, Any]]) -> list[Edge]:
    return sorted(
        (as_edge(resource, edge) for edge in stored),
        key=_rank,
    )


def _rank(edge: Edge) -> tuple[Any, ...]:
    """Put what the corpus backs before what the model infers, and then the surest first.

    The model's pretrained vectors overrate verbs that are spelt alike, such as `run` and `run off`.
    So where the corpus does not bear such a pair out, it goes last.
    """
    short, long = sorted((edge.verb1, edge.verb2), key=len)
    alike = short in long or short.split()[:1] == long.split()[:1]
    inferred = edge.basis == INFERRED
    scores = (edge.dropped, inferred, inferred and alike, -edge.confidence, -(edge.pmi or 0))
    return (*scores, edge.verb1, edge.relation, edge.verb2)


def as_edge(resource: str, stored: dict[str, Any]) -> Edge:
    name = stored.get("relation") or RELATION_OF_EDGE[stored["type"]]
    matches, sentences, drivers = (
        [stored.get(key, ()) for key in part.lists] for part in RELATIONS[name].parts
    )
    if stored.get("basis") == INFERRED:
        # Earlier versions kept any sentence that had both verbs, though it showed no relation.
        matches, sentences = [(), ()], [(), (), ()]
    values: dict[str, Any] = {
        prop.name: stored.get(prop.name) for prop in RELATIONS[name].properties
    }
    return Edge(
        resource=resource,
        verb1=stored["verb1"],
        relation=name,
        verb2=stored["verb2"],
        dropped=stored.get("dropped", False),
        patterns=dict(zip(*matches, strict=True)),
        evidence=tuple(map(Evidence, *sentences)),
        drivers=dict(zip(*drivers, strict=True)),
        **values,
    )
