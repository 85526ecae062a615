"""A release as a NetworkX graph, and that as GraphML."""

import json
from typing import Any, BinaryIO

import networkx as nx
from verbgraph.exports.options import Options
from verbgraph.exports.xml import refusing_control_characters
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
    graph = to_networkx(release)
    for number, (*_, values) in enumerate(graph.edges(data=True)):
        # GraphML has no lists, and wants each edge's id to be unique.
        values.update(
            {k: json.dumps(v, ensure_ascii=False) for k, v in values.items() if isinstance(v, list)}
        )
        values["id"] = f"e{number}"
    with refusing_control_characters():
        nx.write_graphml(graph, stream, named_key_ids=True, edge_id_from_attribute="id")


def _id(kind: NodeType, key: str) -> str:
    return key if kind is VERB else f"{kind.name}:{key}"


def _non_null(row: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value is not None}
