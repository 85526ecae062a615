"""Writing a release's tables to the graph, under staging labels."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from kg.progress import Reporter
from kg.schema import GRAPH_FORMAT, OWNER, RESOURCE, VERB, staged
from kg.store.connection import Graph
from kg.store.writes import write_edges, write_nodes


def stage_resource(graph: Graph, build: str, properties: Mapping[str, Any]) -> None:
    graph.write(
        f"CREATE (r:{OWNER}:{staged(RESOURCE)}) SET r = $properties",
        properties={**properties, "build": build, "format": GRAPH_FORMAT},
    )


def stage_verbs(
    graph: Graph,
    build: str,
    verbs: pl.DataFrame,
    edges: Mapping[str, pl.DataFrame],
    reporter: Reporter,
) -> None:
    """Write verbs, and for each edge type its edges, which name their ends `verb1` and `verb2`."""
    ids = write_nodes(graph, (OWNER, staged(VERB)), verbs.with_columns(build=pl.lit(build)))
    lemmas = pl.Enum(verbs["lemma"])
    for edge_type, table in edges.items():
        placed = table.select(
            pl.exclude("verb1", "verb2"),
            source=pl.col("verb1").cast(lemmas).to_physical(),
            target=pl.col("verb2").cast(lemmas).to_physical(),
        )
        with reporter.step("Writing to Neo4j", len(placed)) as advance:
            write_edges(graph, edge_type, placed, ids, advance)
