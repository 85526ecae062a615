"""Writing a release to the graph, under staging labels."""

from typing import Any

import polars as pl

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.tables import ENDS, Release, used_columns
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES, OWNER, RESOURCE, relation_total, staged
from verbgraph.kg.schema.events import (
    DOCUMENT,
    EVENT,
    IN_SENTENCE,
    INTERVAL,
    POINT,
    POINT_EDGES,
    TEMPORAL_RELATIONS,
)
from verbgraph.kg.schema.types import NodeType
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, VERB
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.resources import PublishedResource
from verbgraph.kg.store.writes import write_edges, write_nodes
from verbgraph.kg.timelines.points import point_graph
from verbgraph.kg.timelines.tables import stored_links


def stage_tables(graph: Graph, build: str, release: Release, reporter: Reporter) -> None:
    shared = {"build": build, "resource": release.about.name, "lang": release.about.lang}
    counts = release.counts()
    ids: dict[str, pl.DataFrame] = {}
    with reporter.step("Writing to Neo4j", sum(counts[name] for name in EDGE_TYPES)) as advance:
        for kind in NODE_TYPES.values():
            table = _verbs_with_patterns(release) if kind is VERB else release.table(kind)
            ids[kind.name] = _stage_nodes(graph, kind, table, shared)
        places = pl.concat(
            table.with_columns(kind=pl.lit(name)) for name, table in ids.items()
        ).with_row_index("position")
        done = 0
        for edges in (kind for kind in EDGE_TYPES.values() if counts[kind.name]):
            table = used_columns(release.table(edges))
            for end, node in zip(ENDS, (edges.source, edges.target), strict=True):
                known = places.filter(kind=node.name)
                table = table.with_columns(
                    pl.col(end).replace_strict(known["key"], known["position"])
                )
            for written in write_edges(graph, edges.edge_type, table, places["id"]):
                advance(done := done + written)
    if counts[INTERVAL.name]:
        with reporter.step("Writing end points"):
            _stage_points(graph, build, release)


def _verbs_with_patterns(release: Release) -> pl.DataFrame:
    """Neo4j cannot index a list's items, so a search by pattern uses this to pass over verbs."""
    candidates = release.tables[CANDIDATE.name].select("patterns", lemma="source")
    used = candidates.explode("patterns").drop_nulls().unique().sort("patterns")
    verbs = release.table(VERB).join(used.group_by("lemma").all().collect(), "lemma", "left")
    return verbs.with_columns(pl.col("patterns").fill_null([])).sort("lemma")


def _stage_nodes(
    graph: Graph, kind: NodeType, table: pl.DataFrame, shared: dict[str, str]
) -> pl.DataFrame:
    """Return each node's `key` and element `id`."""
    # Neo4j Browser captions a node with its `name`.
    caption = pl.coalesce(name for name in ("word", kind.key) if name in table.columns)
    table = table.with_columns(name=caption, **{k: pl.lit(v) for k, v in shared.items()})
    written = [pl.DataFrame(schema={"key": pl.String, "id": pl.String})]
    for nodes in table.partition_by("kind") if kind.sublabels else [table]:
        second = kind.sublabels.get(nodes["kind"][0]) if kind.sublabels else None
        labels = [OWNER, *(staged(label) for label in (kind.label, second) if label)]
        ids = write_nodes(graph, labels, used_columns(nodes))
        written.append(nodes.select(key=kind.key, id=ids))
    return pl.concat(written)


def _stage_points(graph: Graph, build: str, release: Release) -> None:
    order = point_graph(release.table(INTERVAL), stored_links(release), release.table(IN_SENTENCE))
    points = used_columns(order.points.with_columns(build=pl.lit(build)))
    ids = write_nodes(graph, (OWNER, POINT), points)
    for strict, edge_type in POINT_EDGES.items():
        if len(edges := order.edges.filter(strict=strict).drop("strict")):
            list(write_edges(graph, edge_type, used_columns(edges), ids))


def stage_resource(graph: Graph, resource: PublishedResource) -> None:
    """Write the node that makes a build a resource."""
    create = f"CREATE (r:{OWNER}:{staged(RESOURCE)}) SET r = $properties"
    graph.write(create, properties=resource.properties())


def describe_resource(release: Release, build: str, **state: Any) -> PublishedResource:
    """Describe a release. `state` has the properties that do not follow from its content."""
    about, counts = release.about, release.counts()
    return PublishedResource(
        **{key: getattr(about, key) for key in ("name", "lang", "release", "method", "tokens")},
        verbs=counts[VERB.name],
        relations=relation_total(counts),
        documents=counts[DOCUMENT.name],
        events=len(release.table(INTERVAL).filter(kind=EVENT)),
        links=sum(counts[kind.name] for kind in TEMPORAL_RELATIONS.values()),
        decisions=counts[DECISION.name],
        about_json=about.to_json(),
        build=build,
        has_basis=True,
        **state,
    )
