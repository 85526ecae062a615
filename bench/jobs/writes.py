"""Writing edges to Neo4j, beside the usual batched MERGE."""

from bench.inputs import graphs
from bench.table import Row, peer
from bench.timing import timed
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.publishing import publishing
from verbgraph.kg.store.staging import stage_tables


def usual_merge(graph, label, verbs, edges):
    node = f"{label} {{lemma: row.%s}}"
    graph.write(f"UNWIND $rows AS row MERGE (:{node % 'lemma'})", rows=verbs.to_dicts())
    assignments = ", ".join(f"r.{name} = row.{name}" for name in edges.columns[2:])
    for batch in edges.iter_slices(20_000):
        graph.write(
            f"UNWIND $rows AS row MATCH (a:{node % 'source'}), (b:{node % 'target'}) "
            f"MERGE (a)-[r:PEER]->(b) SET {assignments}",
            rows=batch.to_dicts(),
        )


def both_ways(graph, label, verbs, edges):
    graph.write(f"CREATE INDEX FOR (n:{label}) ON (n.lemma)")
    graph.read("CALL db.awaitIndexes()")
    theirs = timed(usual_merge, graph, label, verbs, edges)
    release = graphs.release("edges", verbs, "happens-before", edges)
    with publishing(graph, SILENT) as (build, _):
        return timed(stage_tables, graph, build, release, SILENT), theirs


def run(inputs):
    # Each verb has as many edges as in the large resource.
    verbs, scored = graphs.edges(inputs.scaled(100_000), inputs.scaled(2_000, least=100))
    full = graphs.with_evidence(scored)
    with connect() as graph:
        both_ways(graph, "WarmingUp", verbs, full.head(20_000))
        for label, what, edges in (
            ("Scored", "edges with six properties", scored),
            ("Full", "the same with patterns and two sentences", full),
        ):
            ours, theirs = both_ways(graph, label, verbs, edges)
            beside, done = peer("batched `MERGE`", theirs), (len(edges), "edges")
            yield Row(what, "Python", f"{len(edges):,} edges", ours, beside, done)
