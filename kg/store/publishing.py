"""Atomic publishing.

A release is written under staging labels that no query for `:Verb` sees, and one transaction
swaps it for the old one, or splices its edges in. That transaction also holds the writers' lock
from the start, so:

- writers take turns, even from different machines;
- the server frees the lock when its holder dies, and a writer that lost it cannot publish;
- whoever holds it may delete every node of ours that no published resource owns.
"""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Timer

import neo4j
from neo4j.exceptions import ClientError, DriverError, Neo4jError

from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.schema import INDEXES, OWNER, RESOURCE, node_labels, staged
from verbgraph.kg.schema.verbs import PAIR_EDGES, VERB
from verbgraph.kg.store.connection import Graph, pinned
from verbgraph.kg.store.resources import SWAP_FLAG, PublishedResource, published

_LOCK = f"{OWNER}Lock"
_FLAG = f"(flag:{OWNER}:{SWAP_FLAG} {{build: $flag}})"
_NODES_PER_DELETE = 200
_EDGES_PER_DELETE = 100_000
_PATIENCE_SECONDS = 2
_WAITING = "Waiting for Neo4j. Another build may be publishing."


@contextmanager
def publishing(graph: Graph, reporter: Reporter) -> Iterator[tuple[str, neo4j.Transaction]]:
    """Yield a new build id to stage under, and the transaction that holds the lock.

    When the block ends well, that is committed. What is then still staged is deleted.
    """
    _ensure_schema(graph)
    build = uuid.uuid4().hex
    try:
        with _exclusive(graph, reporter) as transaction:
            _sweep(graph)
            yield build, transaction
            graph.write(f"CREATE {_FLAG} SET flag.raised = timestamp()", flag=f"swap-{build}")
            transaction.commit()
    except Exception:
        # What cannot be removed now, the next writer removes.
        with suppress(DriverError, Neo4jError), _exclusive(graph, reporter):
            _sweep(graph)
        raise
    try:
        graph.write(f"MATCH {_FLAG} DELETE flag", flag=f"swap-{build}")
        with _exclusive(graph, reporter), reporter.step("Cleaning up"):
            _sweep(graph)
    except (DriverError, Neo4jError):
        reporter.note(
            "The change is published, but Neo4j failed afterwards. The next build cleans up."
        )


def _run(transaction: neo4j.Transaction, cypher: str, **parameters: object) -> None:
    transaction.run(pinned(cypher), parameters).consume()


_UNPUBLISH = f"MATCH (n:{OWNER} {{build: $build}}) REMOVE n:{':'.join(node_labels())}"
PUBLISH = f"""
    MATCH (n:{OWNER} {{build: $build}})
    WITH n, [label IN labels(n) WHERE $public[label] IS NOT NULL] AS staged WHERE staged <> []
    SET n:$([label IN staged | $public[label]]) REMOVE n:$(staged)
"""


def swap(transaction: neo4j.Transaction, old_build: str | None, build: str) -> None:
    """Put what is staged under `build`, if anything, in the place of a published build."""
    if old_build:
        _run(transaction, _UNPUBLISH, build=old_build)
    public = {staged(label): label for label in node_labels()}
    _run(transaction, PUBLISH, build=build, public=public)


_STAGED_VERB = f"{OWNER}:{staged(VERB.label)}"
_EDGE = "edge:" + "|".join(kind.edge_type for kind in PAIR_EDGES)


def _published_verb(variable: str, lemma: str) -> str:
    return f"({variable}:{OWNER}:{VERB.label} {{resource: $resource.name, lemma: {lemma}}})"


_SPLICING = (
    f"""UNWIND $gone AS lemma MATCH {_published_verb("verb", "lemma")} DETACH DELETE verb""",
    f"""MATCH (new:{_STAGED_VERB} {{build: $staged}})
        MERGE {_published_verb("verb", "new.lemma")} ON CREATE SET verb = properties(new)
        SET verb.build = $resource.build, verb.revision = $resource.revision""",
    f"""UNWIND $pairs AS pair
        MATCH {_published_verb("a", "pair[0]")} MATCH {_published_verb("b", "pair[1]")}
        WITH DISTINCT a, b
        MATCH (a)-[{_EDGE}]-(b) DELETE edge""",
    f"""MATCH (source:{_STAGED_VERB} {{build: $staged}})-[{_EDGE}]->(target)
        MATCH {_published_verb("a", "source.lemma")} MATCH {_published_verb("b", "target.lemma")}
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
    """Replace the published edges of `pairs` by the staged ones, and delete the verbs `gone`.

    The staged verbs get the resource's `revision`, so that a cache can tell which have changed.
    """
    for statement in _SPLICING:
        _run(
            transaction,
            statement,
            resource=resource.properties(),
            staged=staged_build,
            pairs=pairs,
            gone=gone,
        )


def _ensure_schema(graph: Graph) -> None:
    statements = {
        name: f"CREATE INDEX {name} IF NOT EXISTS FOR {what}" for name, what in INDEXES.items()
    }
    statements["verbgraph_lock"] = (
        f"CREATE CONSTRAINT verbgraph_lock IF NOT EXISTS FOR (n:{_LOCK}) REQUIRE n.name IS UNIQUE"
    )
    states = {row["name"]: row["state"] for row in graph.read("SHOW INDEXES YIELD name, state")}
    for name in sorted(statements.keys() - states.keys()):
        try:
            graph.write(statements[name])
        except ClientError as error:
            # IF NOT EXISTS does not cover another writer making it at the same moment.
            if "AlreadyExists" not in (error.code or ""):
                raise
    for name in statements:
        if states.get(name) != "ONLINE":
            graph.read("CALL db.awaitIndex($name)", name=name)


@contextmanager
def _exclusive(graph: Graph, reporter: Reporter) -> Iterator[neo4j.Transaction]:
    with graph.transaction(neo4j.WRITE_ACCESS, timeout=0) as transaction:
        notice = Timer(_PATIENCE_SECONDS, reporter.note, [_WAITING])
        notice.start()
        try:
            # MERGE locks the unique key until the transaction ends; the node itself never shows.
            _run(transaction, f"MERGE (lock:{_LOCK} {{name: 'write'}}) DELETE lock")
        finally:
            notice.cancel()
        yield transaction


def _sweep(graph: Graph) -> None:
    """Delete replaced releases, and whatever failed builds left."""
    strays = graph.read(
        f"MATCH (n:{OWNER}) WHERE n.build IS NOT NULL AND NOT n.build IN $live "
        "RETURN DISTINCT n.build AS build",
        live=[resource.build for resource in published(graph)],
    )
    # A transaction holds what it deletes in memory, so it takes fewer nodes of many edges.
    delete = f"""
        MATCH (n:{OWNER} {{build: $build}}) WITH n LIMIT {_NODES_PER_DELETE}
        WITH collect(n) AS nodes, sum(COUNT {{ (n)--() }}) AS edges
        UNWIND nodes[..1 + size(nodes) * {_EDGES_PER_DELETE} / (edges + 1)] AS n
        DETACH DELETE n RETURN count(*) AS deleted
    """
    for stray in strays:
        while graph.write(delete, **stray)[0]["deleted"]:
            pass
