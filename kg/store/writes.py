"""Batched writes of node and edge tables.

Neo4j takes a tenth of a second to plan a statement that it has not seen, so nodes and small
tables of edges share two statements. A large table of edges gets one of its own, and travels as
a list for each column, which the server unpacks far faster than maps.
"""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import polars as pl

from verbgraph.kg.release.tables import ENDS, used_columns
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.settings import CYPHER_VERSION

_BATCH_ROWS = 5_000

# The best plan for these does not depend on the data. Neo4j would also plan anew for each size
# of a list among the parameters, so the lists come inside one map.
_PLAN_ONCE = f"CYPHER {CYPHER_VERSION} replan=skip"

CREATE_NODES = f"""{_PLAN_ONCE}
    UNWIND range(0, size($batch.tables) - 1) AS t
    WITH t, $batch.tables[t].labels AS labels, $batch.tables[t].rows AS rows
    UNWIND range(0, size(rows) - 1) AS i
    CREATE (n:$(labels)) SET n = rows[i]
    WITH n ORDER BY t, i
    RETURN collect(elementId(n)) AS ids
"""

# Finding each node once a batch is quicker than finding both ends of every edge.
_FIND_NODES = f"""{_PLAN_ONCE}
    UNWIND range(0, size($batch.ids) - 1) AS i
    MATCH (n) WHERE elementId(n) = $batch.ids[i]
    WITH n ORDER BY i
    WITH collect(n) AS nodes
"""

CREATE_EDGES = f"""{_FIND_NODES}
    UNWIND range(0, size($batch.source) - 1) AS i
    WITH i, nodes[$batch.source[i]] AS a, nodes[$batch.target[i]] AS b
    CREATE (a)-[edge:$($batch.types[i])]->(b) SET edge = $batch.rows[i]
"""


@dataclass(frozen=True)
class Edges:
    """A table whose `source` and `target` are positions in a list of nodes.

    `then` is Cypher that gets each new `edge` before its batch is committed. It may touch only
    the edges between those two nodes, which all come in the same batch.
    """

    edge_type: str
    table: pl.DataFrame
    then: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)

    def statement(self) -> str:
        columns = self.table.columns
        properties = ", ".join(f"{name}: _{name}[i]" for name in columns if name not in ENDS)
        return f"""{_FIND_NODES}
            WITH nodes, {", ".join(f"$batch.{name} AS _{name}" for name in columns)}
            UNWIND range(0, size(_source) - 1) AS i
            WITH *, nodes[_source[i]] AS a, nodes[_target[i]] AS b
            CREATE (a)-[edge:{self.edge_type} {{{properties}}}]->(b)
            {self.then}
        """


def write_nodes(graph: Graph, tables: Sequence[tuple[Sequence[str], pl.DataFrame]]) -> pl.Series:
    """Create a node with those labels for each row, and return the element ids in that order."""
    batches: list[list[tuple[Sequence[str], pl.DataFrame]]] = []
    room = 0
    for labels, table in tables:
        for part in used_columns(table).iter_slices(_BATCH_ROWS):
            if len(part) > room:
                batches.append([])
                room = _BATCH_ROWS
            batches[-1].append((labels, part))
            room -= len(part)

    def send(batch: list[tuple[Sequence[str], pl.DataFrame]]) -> Any:
        parts = [{"labels": labels, "rows": part.to_dicts()} for labels, part in batch]
        return graph.write(CREATE_NODES, batch={"tables": parts})[0]["ids"]

    with ThreadPoolExecutor(2) as pool:
        return pl.Series(list(chain.from_iterable(pool.map(send, batches))), dtype=pl.String)


def write_edges(graph: Graph, tables: Sequence[Edges], node_ids: pl.Series) -> Iterator[int]:
    """Create an edge for each row, and yield how many each round wrote."""
    small, large = list[Edges](), list[Edges]()
    for edges in (edges for edges in tables if len(edges.table)):
        (large if edges.then or len(edges.table) > _BATCH_ROWS else small).append(edges)
    if small:
        yield _write_together(graph, small, node_ids)

    def send(lane: list[tuple[Edges, pl.DataFrame]]) -> int:
        for edges, rows in lane:
            for batch in _batches(used_columns(rows)):
                graph.write(edges.statement(), batch=_columns(batch, node_ids), **edges.parameters)
        return sum(len(rows) for _, rows in lane)

    with ThreadPoolExecutor(2) as pool:
        for lanes in _rounds(large):
            yield sum(pool.map(send, lanes))


def _write_together(graph: Graph, tables: Sequence[Edges], node_ids: pl.Series) -> int:
    ends = pl.concat(edges.table.select(ENDS, types=pl.lit(edges.edge_type)) for edges in tables)
    rows = [
        {name: value for name, value in row.items() if value is not None and name not in ENDS}
        for edges in tables
        for row in edges.table.iter_rows(named=True)
    ]
    graph.write(CREATE_EDGES, batch=_columns(ends, node_ids) | {"rows": rows})
    return len(rows)


def _columns(batch: pl.DataFrame, node_ids: pl.Series) -> dict[str, Any]:
    """Return the columns, with the ends as positions in the `ids` that this batch needs."""
    used = pl.concat([batch[end] for end in ENDS]).unique().sort()
    local = batch.with_columns(used.search_sorted(batch[end]).alias(end) for end in ENDS)
    return local.to_dict(as_series=False) | {"ids": node_ids.gather(used).to_list()}


def _batches(edges: pl.DataFrame) -> list[pl.DataFrame]:
    """Cut edges into batches without parting those that join the same two nodes."""
    pair = pl.struct(first=pl.min_horizontal(ENDS), second=pl.max_horizontal(ENDS))
    number = (pair.rank("min") - 1) // _BATCH_ROWS
    return edges.with_columns(batch=number).partition_by("batch", include_key=False)


def _rounds(tables: Sequence[Edges]) -> list[list[list[tuple[Edges, pl.DataFrame]]]]:
    """Split edges into rounds of two lanes that share no node, so that they cannot deadlock.

    With the nodes in four groups, the lanes are 01 and 23, then 02 and 13, then 03 and 12. Edges
    within a group go in the first round. A table that fits in one batch is not split.
    """
    source, target = (pl.col(end) % 4 for end in ENDS)
    turn = pl.max_horizontal(source ^ target, 1).alias("turn")
    is_first = ((source == 0) | (source == turn)).alias("is_first")
    rounds: dict[object, dict[object, list[tuple[Edges, pl.DataFrame]]]] = {}
    for edges in tables:
        parts = {(0, True): edges.table}
        if len(edges.table) > _BATCH_ROWS:
            parts = edges.table.with_columns(turn, is_first).partition_by(
                "turn", "is_first", include_key=False, as_dict=True
            )
        for (number, lane), rows in parts.items():
            rounds.setdefault(number, {}).setdefault(lane, []).append((edges, rows))
    return [list(lanes.values()) for lanes in rounds.values()]
