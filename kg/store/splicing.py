"""Changing a few pairs of verbs in a published resource, within the publishing transaction."""

from collections.abc import Sequence

import neo4j
from verbgraph.kg.schema import OWNER, RESOURCE, staged
from verbgraph.kg.schema.verbs import PAIR_EDGES, VERB
from verbgraph.kg.store.resources import PublishedResource

_STAGED_VERB = f"{OWNER}:{staged(VERB.label)}"
_EDGE = "edge:" + "|".join(kind.edge_type for kind in PAIR_EDGES)


def _published(variable: str, lemma: str) -> str:
    return f"({variable}:{OWNER}:{VERB.label} {{resource: $resource.name, lemma: {lemma}}})"


_STATEMENTS = (
    f"""UNWIND $gone AS lemma MATCH {_published("verb", "lemma")} DETACH DELETE verb""",
    f"""MATCH (new:{_STAGED_VERB} {{build: $staged}})
        MERGE {_published("verb", "new.lemma")} ON CREATE SET verb = properties(new)
        SET verb.build = $resource.build, verb.revision = $resource.revision""",
    f"""UNWIND $pairs AS pair
        MATCH {_published("a", "pair[0]")} MATCH {_published("b", "pair[1]")}
        WITH DISTINCT a, b
        MATCH (a)-[{_EDGE}]-(b) DELETE edge""",
    f"""MATCH (source:{_STAGED_VERB} {{build: $staged}})-[{_EDGE}]->(target)
        MATCH {_published("a", "source.lemma")} MATCH {_published("b", "target.lemma")}
        CREATE (a)-[copy:$(type(edge))]->(b) SET copy = properties(edge)""",
    f"""MATCH (resource:{OWNER}:{RESOURCE} {{build: $resource.build}}) SET resource = $resource""",
)


def splice(
    transaction: neo4j.Transaction,
    resource: PublishedResource,
    staged_build: str,
    pairs: Sequence[Sequence[str]],
    gone: Sequence[str],
) -> None:
    """Give `pairs` the staged edges for their own, delete the verbs `gone`, and set `resource`.

    The staged verbs get the resource's `revision`, so that a copy can tell what to renew.
    """
    for statement in _STATEMENTS:
        transaction.run(
            statement, resource=resource.properties(), staged=staged_build, pairs=pairs, gone=gone
        ).consume()
