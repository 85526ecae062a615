"""Writing a release to the graph, under staging labels."""

from typing import Any

import polars as pl

from kg.progress import Reporter
from kg.release import ENDS, Release, used_columns
from kg.schema import EDGE_TYPES, GRAPH_FORMAT, NODE_TYPES, OWNER, RESOURCE, relation_total, staged
from kg.schema.verbs import DECISION, VERB
from kg.store.connection import Graph
from kg.store.writes import write_edges, write_nodes


def stage_tables(graph: Graph, build: str, release: Release, reporter: Reporter) -> None:
    shared = {"build": build, "resource": release.about.name, "lang": release.about.lang}
    counts = release.counts()
    ids, positions = [], []
    with reporter.step("Writing to Neo4j", sum(counts[name] for name in EDGE_TYPES)) as advance:
        for kind in NODE_TYPES.values():
            # Neo4j Browser captions a node with its `name`.
            nodes = release.table(kind).with_columns(
                name=kind.key, **{name: pl.lit(value) for name, value in shared.items()}
            )
            ids.append(write_nodes(graph, (OWNER, staged(kind.label)), nodes))
            positions.append(nodes.select(key=kind.key, kind=pl.lit(kind.name)))
        places = pl.concat(positions).with_row_index("position")
        done = 0
        for edges in (kind for kind in EDGE_TYPES.values() if counts[kind.name]):
            table = used_columns(release.table(edges))
            for end, node in zip(ENDS, (edges.source, edges.target), strict=True):
                known = places.filter(kind=node.name)
                table = table.with_columns(
                    pl.col(end).replace_strict(known["key"], known["position"])
                )
            for written in write_edges(graph, edges.edge_type, table, pl.concat(ids)):
                advance(done := done + written)


def stage_resource(graph: Graph, build: str, release: Release) -> dict[str, Any]:
    """Write the node that makes a build a resource, and return its properties."""
    about, counts = release.about, release.counts()
    properties = {
        **{key: getattr(about, key) for key in ("name", "lang", "release", "method", "tokens")},
        "verbs": counts[VERB.name],
        "relations": relation_total(counts),
        "decisions": counts[DECISION.name],
        "about": about.to_json(),
        "build": build,
        "format": GRAPH_FORMAT,
    }
    graph.write(f"CREATE (r:{OWNER}:{staged(RESOURCE)}) SET r = $properties", properties=properties)
    return properties
