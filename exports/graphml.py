"""A release as a NetworkX graph, and that as GraphML."""

import json
from typing import Any, BinaryIO

import networkx as nx

from verbgraph.exports.options import Options
from verbgraph.exports.xml import as_content, as_name
from verbgraph.kg.release.tables import ENDS, Release
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES
from verbgraph.kg.schema.types import NodeType
from verbgraph.kg.schema.verbs import VERB


def to_networkx(release: Release) -> "nx.MultiDiGraph[str]":
    """Return every node, and every edge that states a fact. A verb's id is its lemma."""
    about = release.about
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(
        name=about.name, lang=about.lang, release=about.release
    )
    for node in NODE_TYPES.values():
        graph.add_nodes_from(
            (
                _id(node, row[node.key]),
                {"kind": node.name, "label": row[node.key], **_non_null(row)},
            )
            for row in release.table(node).iter_rows(named=True)
        )
    for edge in (edge for edge in EDGE_TYPES.values() if edge.forward):
        for row in release.table(edge).iter_rows(named=True):
            source, target = (row.pop(end) for end in ENDS)
            graph.add_edge(
                _id(edge.source, source),
                _id(edge.target, target),
                # Two links may join one pair, so their ids tell them apart.
                ":".join([edge.name, *(row[key] for key in edge.keys)]),
                relation=edge.name,
                **_non_null(row),
            )
    return graph


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    """GraphML wants each id to be an XML name, and an edge's to be unique in the whole graph."""
    graph = to_networkx(release)
    valid: nx.MultiDiGraph[str] = nx.MultiDiGraph(**graph.graph)
    names = {node: as_name(node) for node in graph}
    valid.add_nodes_from((names[node], _as_data(values)) for node, values in graph.nodes.items())
    for number, (source, target, values) in enumerate(graph.edges(data=True)):
        valid.add_edge(names[source], names[target], f"e{number}", **_as_data(values))
        values.clear()  # so that a large graph is not in memory twice
    nx.write_graphml(valid, stream)


def _as_data(values: dict[str, Any]) -> dict[str, Any]:
    """GraphML has no lists, so they become JSON."""
    flat = (
        (name, json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value)
        for name, value in values.items()
    )
    return {name: as_content(value) if isinstance(value, str) else value for name, value in flat}


def _id(kind: NodeType, key: str) -> str:
    return key if kind is VERB else f"{kind.name}:{key}"


def _non_null(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value is not None}
