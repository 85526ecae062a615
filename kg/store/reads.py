"""Reading a release out of the graph, staged or published."""

from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import numpy as np
import polars as pl

from verbgraph.kg.base.files import explaining_writes
from verbgraph.kg.release.about import About
from verbgraph.kg.release.curation import SET_BY_RULES
from verbgraph.kg.release.tables import ENDS, Release, columns, conformed, no_rows
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES, OWNER, kinds, staged
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.kg.schema.verbs import CANDIDATE, RELATION_OF_EDGE, RELATIONS, VERB
from verbgraph.kg.store.connection import Graph

_BATCH_NODES = 250
_MOST_BATCHES = 40  # events are many and have few edges each, so they go in larger batches


def _lists(names: Iterable[str]) -> list[str]:
    # Unlike collect(), a comprehension keeps nulls, so the lists stay aligned.
    return [f"[x IN found | x.{name}] AS {name}" for name in names]


_STAGED_VERB = f"(a:{OWNER}:{staged(VERB.label)} {{build: $build}})"
_RELATION_COLUMNS = columns(RELATIONS["similarity"])

READ_MARKS = f"""
    MATCH {_STAGED_VERB}-[c:{CANDIDATE.edge_type}]->(b)
    RETURN c.relation AS relation, c.rule AS rule, c.dropped AS dropped,
        CASE WHEN c.dropped THEN c.curation END AS curation,
        CASE WHEN c.dropped THEN c.note END AS note,
        collect(a.lemma) AS source, collect(b.lemma) AS target
"""

READ_OTHER_RELATIONS = f"""
    MATCH {_STAGED_VERB}-[r:{"|".join(RELATION_OF_EDGE)}]->(b)
    WHERE NOT r.rule IN $rules[type(r)] OR ($curated AND r.curation IS NOT NULL)
    WITH left(a.lemma, 2) AS part, collect(properties(r)) AS found,
        collect(a.lemma) AS source, collect(b.lemma) AS target, collect(type(r)) AS relation
    RETURN source, target, relation,
        {", ".join(_lists(name for name in _RELATION_COLUMNS if name not in ENDS))}
"""


def read_release(
    graph: Graph,
    build: str,
    about: About,
    tables: Collection[str] | None = None,
    properties: Collection[str] | None = None,
) -> Release:
    """Read every table, or only the named ones, their ends, and the named edge properties.

    Edges go to temporary files a batch at a time, so memory does not grow with their number.
    """
    spool = TemporaryDirectory(prefix="verbgraph-")
    named = {kind.name for kind in kinds()} if tables is None else set(tables)
    edges = [kind for kind in EDGE_TYPES.values() if kind.name in named]
    named |= {node.name for kind in edges for node in (kind.source, kind.target)}
    nodes = {name: _read_nodes(graph, build, NODE_TYPES[name]) for name in named & {*NODE_TYPES}}
    found = {kind.name: no_rows(kind) for kind in kinds()}
    found |= {name: conformed(NODE_TYPES[name], t).lazy() for name, t in nodes.items() if len(t)}
    for kind in edges:
        wanted = [name for name in columns(kind) if properties is None or name in properties]
        sources = nodes[kind.source.name]["element_id"].to_list()
        if files := _spool_edges(graph, kind, sources, wanted, Path(spool.name)):
            found[kind.name] = pl.scan_parquet(files, glob=False)
    return Release(about, found, spool)


def read_marks(graph: Graph, build: str) -> pl.DataFrame:
    """Read the key of each staged candidate, and what refinement wrote on it."""
    schema = columns(CANDIDATE)
    marks = {name: schema[name] for name in ("relation", *SET_BY_RULES)}
    groups = graph.read(READ_MARKS, build=build)
    sizes = [len(group["source"]) for group in groups]
    return (
        pl.DataFrame([[group[name] for name in marks] for group in groups], marks, orient="row")
        .select(pl.all().gather(np.repeat(np.arange(len(groups)), sizes)))
        .with_columns(_series(end, [group[end] for group in groups], pl.String()) for end in ENDS)
    )


def read_other_relations(
    graph: Graph, build: str, rules: Mapping[str, list[str]], curated: bool
) -> pl.DataFrame:
    """Read the staged relations that are curated, or that none of their `rules` made."""
    by_type = {RELATIONS[name].edge_type: names for name, names in rules.items()}
    records = graph.read(READ_OTHER_RELATIONS, build=build, rules=by_type, curated=curated)
    return pl.DataFrame(
        _series(name, [record[name] for record in records], dtype)
        for name, dtype in (_RELATION_COLUMNS | {"relation": pl.String()}).items()
    ).with_columns(pl.col("relation").replace(RELATION_OF_EDGE))


def _read_nodes(graph: Graph, build: str, kind: NodeType) -> pl.DataFrame:
    schema = columns(kind)
    (record,) = graph.read(
        f"MATCH (n:{OWNER} {{build: $build}}) WHERE n:{kind.label} OR n:{staged(kind.label)} "
        "WITH collect(n) AS found RETURN [x IN found | elementId(x)] AS element_id, "
        + ", ".join(_lists(schema)),
        build=build,
    )
    return pl.DataFrame(record, schema={"element_id": pl.String(), **schema}).sort(kind.key)


def _spool_edges(
    graph: Graph, kind: EdgeType, sources: list[str], wanted: list[str], folder: Path
) -> list[Path]:
    schema = {
        name: dtype for name, dtype in columns(kind).items() if name in wanted and name not in ENDS
    }
    # Each `x.name` walks an edge's chain of properties, so for all of them one walk is quicker.
    edge = "properties(r)" if len(wanted) == len(columns(kind)) else "r"
    # A record for each node, with a list for each column, is several times as fast as a record
    # for each edge.
    cypher = f"""
        UNWIND $ids AS id
        MATCH (a) WHERE elementId(a) = id
        CALL (a) {{
            MATCH (a)-[r:{kind.edge_type}]->(b:{OWNER})
            WHERE b:{kind.target.label} OR b:{staged(kind.target.label)}
            RETURN collect({edge}) AS found, collect(b.{kind.target.key}) AS target
        }}
        WITH a.{kind.source.key} AS source, target, found WHERE size(found) > 0
        RETURN {", ".join(["[x IN found | source] AS source", "target", *_lists(schema)])}
    """

    size = max(_BATCH_NODES, len(sources) // _MOST_BATCHES)

    def fetch(start: int) -> Path | None:
        records = graph.read(cypher, ids=sources[start : start + size])
        if not records:
            return None
        file = folder / f"{kind.name}-{start}.parquet"
        batch = pl.DataFrame(
            _series(name, [record[name] for record in records], dtype)
            for name, dtype in (dict.fromkeys(ENDS, pl.String()) | schema).items()
        )
        conformed(kind, batch).write_parquet(
            packed := BytesIO(), compression="lz4", statistics=False
        )
        with explaining_writes(file, "Free some space there, or set TMPDIR to another folder."):
            file.write_bytes(packed.getbuffer())
        return file

    with ThreadPoolExecutor(2) as pool:
        return list(filter(None, pool.map(fetch, range(0, len(sources), size))))


def _series(name: str, runs: list[list[Any]], dtype: pl.DataType) -> pl.Series:
    values = list(chain.from_iterable(runs))
    if values and isinstance(dtype, pl.List):
        # Polars builds nested lists far faster from JSON than from Python's objects.
        text = msgspec.json.encode(values).decode()
        return pl.Series(name, [text]).str.json_decode(pl.List(dtype)).explode()
    return pl.Series(name, values, dtype)
