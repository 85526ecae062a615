"""A query's answer as a drawing: its nodes, edges and paths, or else the verbs that it pairs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from verbgraph.kg.schema.rdf_terms import direct_property, full
from verbgraph.kg.schema.verbs import RELATIONS, VERB
from verbgraph.kg.store.readonly import EdgeValue, NodeValue
from verbgraph.queries import LOOKUPS
from verbgraph.querying.cypher import query
from verbgraph.querying.examples import QueryExample
from verbgraph.querying.sparql import graph_iri
from verbgraph.querying.table import caption_of, relation_named
from verbgraph.results import Rows

_DRAWN_ROWS = 200
_DRAWN_PARTS = 600  # a single row may hold a list of any length
_BY_PREDICATE = {full(direct_property(kind) or ""): name for name, kind in RELATIONS.items()}

Drawing = dict[str, Any]


def drawing_of(answer: Rows, resource: str, example: QueryExample | None) -> Drawing | None:
    """Return what `drawGraph` takes, and whether that is the `whole` answer."""
    rows = answer.rows[:_DRAWN_ROWS]
    parts = list({(type(part), part.id): part for part in _parts(rows)}.values())
    drawing = _of_parts(parts[:_DRAWN_PARTS]) if parts else _of_verbs(rows, resource, example)
    whole = len(rows) == len(answer.rows) and len(parts) <= _DRAWN_PARTS
    return {**drawing, "whole": whole} if drawing["nodes"] else None


def _parts(value: Any) -> Iterator[NodeValue | EdgeValue]:
    if isinstance(value, NodeValue | EdgeValue):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _parts(item)


def _of_parts(parts: list[NodeValue | EdgeValue]) -> Drawing:
    nodes = {part.id: part for part in parts if isinstance(part, NodeValue)}
    edges = [part for part in parts if isinstance(part, EdgeValue)]
    if absent := list({end for edge in edges for end in edge.ends} - nodes.keys()):
        found = query(None, {"ids": absent}, cypher=LOOKUPS["nodes-by-id"].text)
        nodes |= {node.id: node for (node,) in found.rows}
    return {
        "nodes": [
            _verb(id, node[VERB.key], node["resource"])
            if VERB.label in node["labels"] and {VERB.key, "resource"} <= node.keys()
            else {"id": id, "label": caption_of(node)}
            for id, node in nodes.items()
        ],
        "edges": [
            _edge(*edge.ends, relation=relation_named(edge.type), label=edge.type)
            for edge in edges
            if nodes.keys() >= set(edge.ends)
        ],
    }


def _of_verbs(rows: list[tuple[Any, ...]], resource: str, example: QueryExample | None) -> Drawing:
    """Link the verbs of each row in their order. A lone verb is linked to those asked about."""
    base = f"{graph_iri(resource)}{VERB.name}/"
    words = [
        [unquote(c.removeprefix(base)) if c.startswith(base) else c for c in map(str, row)]
        for row in rows
    ]
    values = {"resource": resource, "lemmas": list({word for row in words for word in row})}
    found = query(None, values, cypher=LOOKUPS["verbs-among"].text).rows if rows else []
    known = {lemma for (lemma,) in found}
    # A noun or a class may be spelt like a verb, so most of a column must be verbs.
    columns = [
        place
        for place, column in enumerate(zip(*words, strict=True))
        if 2 * sum(word in known for word in column) > len(column)
    ]
    asked = (
        [str(example.values[p.name]) for p in example.parameters if p.kind == "verb"]
        if example
        else []
    )
    links: dict[tuple[str, str, str | None], None] = {}
    for row in words:
        verbs = [row[place] for place in columns if row[place] in known]
        relation = next(filter(None, (_BY_PREDICATE.get(c, relation_named(c)) for c in row)), None)
        pairs = [(each, verbs[0]) for each in asked] if len(verbs) == 1 else pairwise(verbs)
        for pair in pairs:
            ordered = relation and not RELATIONS[relation].symmetric
            first, second = pair if ordered else sorted(pair)
            links[first, second, relation] = None
    lemmas = dict.fromkeys(lemma for first, second, _ in links for lemma in (first, second))
    return {
        "nodes": [_verb(lemma, lemma, resource) for lemma in lemmas],
        "edges": [_edge(first, second, relation=relation) for first, second, relation in links],
    }


def _verb(id: str, lemma: str, resource: str) -> dict[str, Any]:
    return {"id": id, "label": lemma, "tone": "accent", "resource": resource}


def _edge(*ends: str, relation: str | None, label: str | None = None) -> dict[str, Any]:
    edge = {"source": ends[0], "target": ends[1]}
    if relation is None:
        return {**edge, "label": label, "directed": True} if label else edge
    return {**edge, "tone": relation, "directed": not RELATIONS[relation].symmetric}
