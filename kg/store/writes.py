"""Batched writes of node and edge tables.

A batch travels as one list for each column, which the server unpacks far faster than maps.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from verbgraph.kg.release.tables import ENDS
from verbgraph.kg.store.connection import Graph

_BATCH_ROWS = 8_000


def write_nodes(graph: Graph, labels: Sequence[str], nodes: pl.DataFrame) -> pl.Series:
    """Create a node for each row, and return their element ids in the same order."""
    cypher = (
        f"UNWIND range(0, $rows - 1) AS i CREATE (n:{':'.join(labels)} {_map(nodes.columns)}) "
        "WITH n ORDER BY i RETURN collect(elementId(n)) AS ids"
    )
    ids: list[str] = []
    for batch in nodes.iter_slices(_BATCH_ROWS):
        ids += graph.write(cypher, rows=len(batch), **batch.to_dict(as_series=False))[0]["ids"]
    return pl.Series(ids, dtype=pl.String)


def write_edges(
    graph: Graph, edge_type: str, edges: pl.DataFrame, node_ids: pl.Series
) -> Iterator[int]:
    """Create an edge for each row, and yield how many each round wrote.

    A row's `source` and `target` are positions in `node_ids`.
    """
    properties = _map([name for name in edges.columns if name not in ENDS])
    # Finding each node once a batch is quicker than finding both ends of every edge.
    cypher = f"""
        CALL () {{
            UNWIND range(0, size($ids) - 1) AS i
            MATCH (n) WHERE elementId(n) = $ids[i]
            WITH n ORDER BY i
            RETURN collect(n) AS nodes
        }}
        UNWIND range(0, size($source) - 1) AS i
        WITH i, nodes[$source[i]] AS a, nodes[$target[i]] AS b
        CREATE (a)-[:{edge_type} {properties}]->(b)
    """

    def send(lane: pl.DataFrame) -> int:
        for batch in lane.sort(ENDS).iter_slices(_BATCH_ROWS):
            used = pl.concat([batch[end] for end in ENDS]).unique().sort()
            local = batch.with_columns(used.search_sorted(batch[end]).alias(end) for end in ENDS)
            ids = node_ids.gather(used).to_list()
            graph.write(cypher, ids=ids, **local.to_dict(as_series=False))
        return len(lane)

    with ThreadPoolExecutor(2) as pool:
        for lanes in _rounds(edges):
            yield sum(pool.map(send, lanes))


def _rounds(edges: pl.DataFrame) -> list[list[pl.DataFrame]]:
    """Split edges into rounds of lanes that share no node, so that lanes cannot deadlock.

    With the nodes in four groups, the rounds are 00 11 22 33, then 01 23, 02 13 and 03 12.
    """
    source, target = (pl.col(end) % 4 for end in ENDS)
    scheduled = edges.with_columns(round=source ^ target, lane=pl.min_horizontal(source, target))
    return [
        lanes.partition_by("lane", include_key=False)
        for lanes in scheduled.partition_by("round", include_key=False)
    ]


def _map(properties: Sequence[str]) -> str:
    return "{" + ", ".join(f"{name}: ${name}[i]" for name in properties) + "}"
