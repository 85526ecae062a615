"""Replacing the published senses of a few verbs, as a curator's decision does."""

from collections.abc import Collection, Mapping

import neo4j
import polars as pl

from verbgraph.kg.schema import OWNER
from verbgraph.kg.schema.senses import FROM_SENSES, HAS_SENSE, SENSE
from verbgraph.kg.schema.verbs import VERB
from verbgraph.kg.store.resources import PublishedResource

_SENSES = (
    f"UNWIND $verbs AS verb MATCH (sense:{OWNER}:{SENSE.label} {{resource: $name, verb: verb}})"
)


def splice_senses(
    transaction: neo4j.Transaction,
    resource: PublishedResource,
    verbs: Collection[str],
    tables: Mapping[str, pl.DataFrame],
) -> None:
    """`tables` has all the rows of these verbs' senses."""

    def run(cypher: str, table: str) -> None:
        shared = {"build": resource.build, "resource": resource.name, "lang": resource.lang}
        values = {"verbs": list(verbs), "name": resource.name, "shared": shared}
        transaction.run(cypher, values, rows=tables[table].to_dicts()).consume()

    run(f"{_SENSES} DETACH DELETE sense", SENSE.name)
    run(
        f"UNWIND $rows AS row CREATE (n:{OWNER}:{SENSE.label}) SET n = row, n += $shared",
        SENSE.name,
    )
    for kind in (HAS_SENSE, *FROM_SENSES):
        own, other, edge = "source", "target", f"(sense)-[edge:{kind.edge_type}]->(word)"
        if kind is HAS_SENSE:
            own, other, edge = "target", "source", f"(word)-[edge:{kind.edge_type}]->(sense)"
        run(
            f"""{_SENSES} UNWIND [row IN $rows WHERE row.{own} = sense.name] AS row
            MATCH (word:{OWNER}:{VERB.label} {{resource: $name, lemma: row.{other}}})
            CREATE {edge} SET edge = row {{.*, source: null, target: null}}""",
            kind.name,
        )
