"""Writing a release to the graph, under staging labels."""

from dataclasses import replace
from typing import Any

import polars as pl

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.tables import ENDS, Release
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
from verbgraph.kg.store.writes import Edges, write_edges, write_nodes
from verbgraph.kg.timelines.points import point_graph
from verbgraph.kg.timelines.tables import stored_links


def stage_tables(
    graph: Graph, build: str, release: Release, reporter: Reporter, rules: Edges | None = None
) -> None:
    """`rules` stands for the candidates, and has the Cypher that refines each batch of them."""
    shared = {"build": build, "resource": release.about.name, "lang": release.about.lang}
    counts = release.counts()
    with reporter.step("Writing to Neo4j", sum(counts[name] for name in EDGE_TYPES)) as advance:
        nodes: list[tuple[list[str], pl.DataFrame]] = []
        keys: dict[str, pl.Series] = {}
        starts: dict[str, int] = {}
        for kind in (kind for kind in NODE_TYPES.values() if counts[kind.name]):
            table = _verbs_with_patterns(release) if kind is VERB else release.table(kind)
            labelled = _labelled(kind, table, shared)
            starts[kind.name] = sum(len(table) for _, table in nodes)
            keys[kind.name] = pl.concat(table[kind.key] for _, table in labelled)
            nodes += labelled

        def positions(end: str, kind: NodeType) -> pl.Expr:
            known, start = keys[kind.name], starts[kind.name]
            return pl.col(end).replace_strict(
                known, pl.int_range(start, start + len(known), eager=True)
            )

        edges = {}
        for each in (kind for kind in EDGE_TYPES.values() if counts[kind.name]):
            ends = map(positions, ENDS, (each.source, each.target))
            edges[each.name] = Edges(each.edge_type, release.table(each).with_columns(ends))
        candidates = edges.pop(CANDIDATE.name, None)
        others = list(edges.values())
        if counts[INTERVAL.name]:
            points, orders = _points(build, release, sum(len(table) for _, table in nodes))
            nodes.append(([OWNER, POINT], points))
            others += orders

        ids, done = write_nodes(graph, nodes), 0
        # The candidates come last, because the rules look at the decisions.
        last = [replace(rules or candidates, table=candidates.table)] if candidates else []
        for tables in (others, last):
            for written in write_edges(graph, tables, ids):
                advance(done := min(done + written, sum(counts[name] for name in EDGE_TYPES)))


def _verbs_with_patterns(release: Release) -> pl.DataFrame:
    """Neo4j cannot index a list's items, so a search by pattern uses this to pass over verbs."""
    candidates = release.tables[CANDIDATE.name].select("patterns", lemma="source")
    used = candidates.explode("patterns").drop_nulls().unique().sort("patterns")
    verbs = release.table(VERB).join(used.group_by("lemma").all().collect(), "lemma", "left")
    return verbs.with_columns(pl.col("patterns").fill_null([])).sort("lemma")


def _labelled(
    kind: NodeType, table: pl.DataFrame, shared: dict[str, str]
) -> list[tuple[list[str], pl.DataFrame]]:
    """Split a table by the labels that its nodes get."""
    # Neo4j Browser captions a node with its `name`.
    caption = pl.coalesce(name for name in ("word", kind.key) if name in table.columns)
    table = table.with_columns(name=caption, **{k: pl.lit(v) for k, v in shared.items()})
    parts = []
    for nodes in table.partition_by("kind") if kind.sublabels else [table]:
        second = kind.sublabels.get(nodes["kind"][0]) if kind.sublabels else None
        parts.append(([OWNER, *(staged(label) for label in (kind.label, second) if label)], nodes))
    return parts


def _points(build: str, release: Release, start: int) -> tuple[pl.DataFrame, list[Edges]]:
    """Return the intervals' end points, which get the positions from `start`, and their edges."""
    order = point_graph(release.table(INTERVAL), stored_links(release), release.table(IN_SENTENCE))
    edges = order.edges.with_columns(pl.col(ENDS).cast(pl.Int64) + start)
    return order.points.with_columns(build=pl.lit(build)), [
        Edges(edge_type, edges.filter(strict=strict).drop("strict"))
        for strict, edge_type in POINT_EDGES.items()
    ]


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
