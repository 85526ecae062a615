"""Bringing a resource that an earlier version published up to date, in place."""

from contextlib import suppress

from neo4j.exceptions import ClientError

from verbgraph.kg.schema import OWNER, RESOURCE
from verbgraph.kg.schema.verbs import CANDIDATE, RELATION_OF_EDGE, VERB
from verbgraph.kg.store.connection import Graph

# Those versions stored no likeness and no order, so nothing else can be a sign of a basis.
_ADD_BASIS = f"""
    MATCH (verb:{OWNER}:{VERB.label} {{build: $build}})
    CALL (verb) {{
        MATCH (verb)-[edge:{"|".join([*RELATION_OF_EDGE, CANDIDATE.edge_type])}]->()
        SET edge.basis = CASE
            WHEN edge.rule = 'curator-keeps' OR edge.curation = 'add' THEN 'curated'
            WHEN $loaded THEN 'loaded'
            WHEN edge.frequency IS NOT NULL THEN 'attested'
            ELSE 'inferred'
        END
    }} IN TRANSACTIONS OF 200 ROWS
"""


def add_basis(graph: Graph, build: str, loaded: bool) -> None:
    """Give each relation its basis, which is no part of a release's id.

    A server that refuses writes is left as it is, and its relations show no basis.
    """
    with suppress(ClientError):
        graph.write_in_batches(_ADD_BASIS, build=build, loaded=loaded)
        graph.write(
            f"MATCH (r:{OWNER}:{RESOURCE} {{build: $build}}) SET r.has_basis = true", build=build
        )
