"""Looking up a verb, and the evidence for a pair of verbs."""

from collections.abc import Iterable
from typing import Any

from kg.progress import SILENT, Reporter
from kg.schema import CANDIDATE, RELATION_OF_EDGE
from kg.store.connection import Graph, connect
from kg.store.releases import Published, read_whole
from queries import LIBRARY
from verbgraph.names import as_lemma, select_resources, unknown_verb
from verbgraph.results import Edge, Evidence, VerbPage


def verb(lemma: str, *, name: str | None = None, reporter: Reporter = SILENT) -> list[VerbPage]:
    """Return the verb's page in each resource that has it, or in resource `name` alone."""
    with connect(reporter) as graph:
        return read_whole(graph, lambda now: _pages(graph, as_lemma(lemma), _names(now, name)))


def why(
    lemma1: str, lemma2: str, *, name: str | None = None, reporter: Reporter = SILENT
) -> list[Edge]:
    """Return the relations between two verbs, then the candidates that refinement dropped."""
    lemmas = {"lemma1": as_lemma(lemma1), "lemma2": as_lemma(lemma2)}

    def read(now: Published) -> list[Edge]:
        names = _names(now, name)
        rows = graph.read(LIBRARY["pair-evidence"].text, **lemmas)
        edges = [
            _edge(row["resource"], row["edge"])
            for row in rows
            if row["resource"] in names
            and (row["edge"]["type"] != CANDIDATE or row["edge"]["dropped"])
        ]
        if not edges:
            for lemma in lemmas.values():
                _pages(graph, lemma, names)  # raises for a verb that is unknown
        return sorted(_best_first(edges), key=lambda edge: names.index(edge.resource))

    with connect(reporter) as graph:
        return read_whole(graph, read)


def _names(published: Published, name: str | None) -> list[str]:
    """Name the resources to look in. The largest corpus comes first, and so the demo last."""
    found = sorted(select_resources(published, name), key=lambda resource: -resource["tokens"])
    return [resource["name"] for resource in found]


def _pages(graph: Graph, lemma: str, names: list[str]) -> list[VerbPage]:
    pages = [
        VerbPage(
            row["resource"],
            lemma,
            row["frequency"],
            tuple(_best_first(_edge(row["resource"], edge) for edge in row["edges"])),
        )
        for row in graph.read(LIBRARY["verb-relations"].text, lemma=lemma)
        if row["resource"] in names
    ]
    if not pages:
        (known,) = graph.read(LIBRARY["verb-list"].text, resources=names)
        raise unknown_verb(lemma, names, known["lemmas"])
    return sorted(pages, key=lambda page: names.index(page.resource))


def _edge(resource: str, stored: dict[str, Any]) -> Edge:
    plain = ("verb1", "verb2", "confidence", "frequency", "pmi", "lmi", "dirt", "rule")
    sentences = (stored[key] for key in ("evidence", "evidence_sources", "evidence_patterns"))
    return Edge(
        resource=resource,
        relation=stored.get("relation") or RELATION_OF_EDGE[stored["type"]],
        dropped=stored.get("dropped", False),
        patterns=dict(zip(stored["patterns"], stored["pattern_counts"], strict=True)),
        evidence=tuple(map(Evidence, *sentences)),
        **{key: stored[key] for key in plain},
    )


def _best_first(edges: Iterable[Edge]) -> list[Edge]:
    return sorted(
        edges,
        key=lambda e: (e.dropped, -e.confidence, -e.pmi, e.verb1, e.relation, e.verb2),
    )
