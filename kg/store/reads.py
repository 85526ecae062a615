"""Bulk reading of a release's verb relations."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from kg.schema import OWNER, RELATION_OF_EDGE, VERB
from kg.store.connection import Graph

_BATCH_VERBS = 500


def read_relations(graph: Graph, build: str, scores: Sequence[str]) -> pl.DataFrame:
    """Return `verb1, relation, verb2` and the named numeric properties, as floats."""
    (verbs,) = graph.read(
        f"MATCH (v:{OWNER}:{VERB} {{build: $build}}) "
        "RETURN collect(elementId(v)) AS ids, collect(v.lemma) AS lemmas",
        build=build,
    )
    # A record for each verb, with a list for each column, is several times as fast as a record
    # for each edge. collect() drops nulls, so NaN stands in for a missing score.
    lists = ", ".join(f"collect(coalesce(toFloat(r.{name}), NaN)) AS {name}" for name in scores)
    cypher = f"""
        UNWIND $ids AS id
        MATCH (a) WHERE elementId(a) = id
        CALL (a) {{
            MATCH (a)-[r:{"|".join(RELATION_OF_EDGE)}]->(b:{OWNER})
            RETURN type(r) AS relation, collect(b.lemma) AS verb2, {lists}
        }}
        RETURN a.lemma AS verb1, relation, verb2, {", ".join(scores)}
    """
    schema = {"verb1": pl.String(), "relation": pl.String(), "verb2": pl.List(pl.String)}
    schema |= dict.fromkeys(scores, pl.List(pl.Float64))

    def fetch(start: int) -> pl.DataFrame:
        records = graph.read(cypher, ids=verbs["ids"][start : start + _BATCH_VERBS])
        return pl.DataFrame(records, schema=schema).explode("verb2", *scores)

    with ThreadPoolExecutor(2) as pool:
        batches = list(pool.map(fetch, range(0, len(verbs["ids"]) + 1, _BATCH_VERBS)))
    return pl.concat(batches).with_columns(
        pl.col("relation").replace_strict(RELATION_OF_EDGE, return_dtype=pl.String),
        pl.col(scores).fill_nan(None),
    )
