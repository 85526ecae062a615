"""A query's answer as a drawing. It has only the edges that the answer states, and guesses none.

An answer states an edge in one of three ways: it returns the edge itself, its rows are RDF triples,
or it comes from a named query whose header says which columns make an edge.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from verbgraph.kg.schema import EDGE_TYPES
from verbgraph.kg.schema.rdf_terms import direct_property, full
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.kg.schema.verbs import RELATIONS, VERB
from verbgraph.kg.store.readonly import EdgeValue, NodeValue
from verbgraph.queries import LIBRARY, LOOKUPS
from verbgraph.querying.cypher import query
from verbgraph.querying.examples import QueryExample
from verbgraph.querying.sparql import graph_iri
from verbgraph.querying.table import caption_of, status_of, status_word
from verbgraph.results import Rows

_DRAWN_ROWS = 200
_DRAWN_PARTS = 600  # a single row may hold a list of any length
_TRIPLE = ["subject", "predicate", "object"]
_NOT_IN_GRAPH = ("dropped", "rejected", "implied")
_KINDS: dict[str, EdgeType] = {kind.edge_type: kind for kind in EDGE_TYPES.values()} | RELATIONS
_BY_PREDICATE = {full(direct_property(kind) or ""): name for name, kind in RELATIONS.items()}


@dataclass
class Drawing:
    """Nodes and edges as the explorer's `drawGraph` takes them. A verb's node has its resource."""

    nodes: dict[str, dict[str, Any]] = field(default_factory=dict)
    edges: list[dict[str, Any]] = field(default_factory=list)
    whole: bool = True  # whether all of the answer is drawn

    def add_node(self, id: str, label: str, resource: str | None = None) -> str:
        verb = {"tone": "accent", "resource": resource} if resource else {}
        self.nodes[id] = {"id": id, "label": label, **verb}
        return id

    def add_edge(self, source: str, name: str, target: str, status: str | None = None) -> None:
        """Add an edge of the type or relation `name`, unless the same one is there."""
        kind = _KINDS.get(name)
        relation = kind.name if kind and kind.name in RELATIONS else None
        directed = not (kind and kind.symmetric)
        if not directed:
            source, target = sorted((source, target))
        edge = {
            "source": source,
            "target": target,
            "tone": relation,
            "label": " ".join(filter(None, (None if relation else name, status))),
            "directed": directed,
            "absent": status in _NOT_IN_GRAPH,
        }
        if edge not in self.edges:
            self.edges.append(edge)


def drawing_of(answer: Rows, resource: str, example: QueryExample | None) -> Drawing | None:
    rows = Rows(answer.columns, answer.rows[:_DRAWN_ROWS])
    drawing = Drawing(whole=len(rows.rows) == len(answer.rows))
    if example:
        _draw_declared(drawing, rows, resource, example)
    elif parts := list({(type(part), part.id): part for part in _parts(rows.rows)}.values()):
        drawing.whole &= len(parts) <= _DRAWN_PARTS
        _draw_parts(drawing, parts[:_DRAWN_PARTS])
    elif answer.columns == _TRIPLE:
        _draw_triples(drawing, rows, resource)
    return drawing if drawing.nodes else None


def _draw_declared(drawing: Drawing, rows: Rows, resource: str, example: QueryExample) -> None:
    def node(kind: NodeType, word: str, values: Mapping[str, Any]) -> str:
        key, _, caption = word.partition(":")
        label = values.get(caption) or values[key]
        return drawing.add_node(f"{kind.name} {values[key]}", label, resource * (kind is VERB))

    parameters = {f"${name}": value for name, value in example.values.items()}
    for row in rows.to_dicts():
        values: dict[str, Any] = parameters | row
        for source, type, target, *status in LIBRARY[example.name].edges:
            kind = _KINDS[name := values.get(type, type)]
            drawing.add_edge(
                node(kind.source, source, values),
                name,
                node(kind.target, target, values),
                next((status_word(values.get(word, word)) for word in status), None),
            )


def _parts(value: Any) -> Iterator[NodeValue | EdgeValue]:
    if isinstance(value, NodeValue | EdgeValue):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)


def _draw_parts(drawing: Drawing, parts: list[NodeValue | EdgeValue]) -> None:
    nodes = {part.id: part for part in parts if isinstance(part, NodeValue)}
    edges = [part for part in parts if isinstance(part, EdgeValue)]
    if absent := list({end for edge in edges for end in edge.ends} - nodes.keys()):
        found = query(None, {"ids": absent}, cypher=LOOKUPS["nodes-by-id"].text)
        nodes |= {node.id: node for (node,) in found.rows}
    for id, node in nodes.items():
        is_verb = VERB.label in node["labels"] and VERB.key in node
        drawing.add_node(id, caption_of(node), node.get("resource") if is_verb else None)
    for edge in edges:
        if nodes.keys() >= set(edge.ends):
            status = status_of(edge)
            name = edge["relation"] if status else edge["type"]
            drawing.add_edge(edge.ends[0], name, edge.ends[1], status)


def _draw_triples(drawing: Drawing, rows: Rows, resource: str) -> None:
    verbs = f"{graph_iri(resource)}{VERB.name}/"
    for subject, predicate, object in rows.rows:
        ends = str(subject), str(object)
        relation = _BY_PREDICATE.get(str(predicate))
        if relation and all(end.startswith(verbs) for end in ends):
            for end in ends:
                drawing.add_node(end, unquote(end.removeprefix(verbs)), resource)
            drawing.add_edge(ends[0], relation, ends[1])
