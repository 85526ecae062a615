"""Time each job beside its peers, in one run.

uv run --group bench python -m bench.speed CORPUS [JOB...]

CORPUS is a folder of Croatian CoNLL-U, a few million tokens. The run uses a home of its own and
needs about 30 GB of temporary space.
"""

import shutil
import statistics
import sys
from pathlib import Path

import polars as pl
import pyconll
from xopen import xopen

import verbgraph
from bench import corpora, data
from bench.corpora import count, forget
from bench.home import scratch_home
from bench.releases import cypher, loading, rdf, sparql
from bench.timing import command, medians, report, timed
from kg.progress import SILENT
from kg.relations.dirt import similar_verbs
from kg.store.connection import connect
from kg.store.publishing import replacing
from kg.store.staging import stage_resource, stage_tables
from loaders.corpus.files import find_files


def bare_scan(path):
    schema = dict.fromkeys(map(str, range(10)), pl.String)
    options = {"separator": "\t", "has_header": False, "quote_char": None, "comment_prefix": "#"}
    return pl.scan_csv(path, schema=schema, **options).collect()


def counting(corpus, plain):
    tokens = count(plain)
    jobs = {
        "counting pass": lambda: count(plain),
        "  peer: bare Polars scan": lambda: bare_scan(plain),
        "counting pass, on the corpus as stored": lambda: count(corpus),
    }
    for what, seconds in medians(jobs, 7).items():
        report(what, seconds, tokens, "tokens")
    reading = timed(lambda: sum(map(len, pyconll.iter_from_file(plain))))
    report("  peer: pyconll, reading alone", reading, tokens, "tokens")


def building(corpus, _):
    verbgraph.db_start()
    for options, runs in ((("--steps=relations", "--method=paper"), 3), ((), 1)):
        peaks = []

        def build(options=options, peaks=peaks):
            peaks.append(command("build", corpus, "--lang", "hr", *options, watch=True))

        jobs = {"build": lambda build=build: (forget(), build()), "rebuild": build}
        for what, seconds in medians(jobs, runs).items():
            report(f"{what} {' '.join(options)}, peak {max(peaks):,} MB", seconds)


def dirt(*_):
    for arguments in (1_000_000, 10_000_000):
        fillers = data.fillers(arguments)
        seconds = medians({"": lambda fillers=fillers: similar_verbs(fillers)}, 3)[""]
        report(f"DIRT, 7,050 verbs, 80,218 nouns, {len(fillers):,} triples", seconds)


def usual_merge(graph, verbs, edges):
    graph.write("CREATE INDEX peer IF NOT EXISTS FOR (n:Peer) ON (n.lemma)")
    graph.read("CALL db.awaitIndexes()")
    graph.write("UNWIND $rows AS row MERGE (:Peer {lemma: row.lemma})", rows=verbs.to_dicts())
    assignments = ", ".join(f"r.{name} = row.{name}" for name in edges.columns[2:])
    for batch in edges.iter_slices(20_000):
        graph.write(
            "UNWIND $rows AS row MATCH (a:Peer {lemma: row.source}), (b:Peer {lemma: row.target}) "
            f"MERGE (a)-[r:HAPPENS_BEFORE]->(b) SET {assignments}",
            rows=batch.to_dicts(),
        )


def write_both_ways(graph, verbs, edges):
    """Return our seconds and the peer's. Our edges stay published as `edges`."""
    with replacing(graph, "edges", SILENT):
        pass
    peer = timed(lambda: usual_merge(graph, verbs, edges))
    graph.write_in_batches(
        "MATCH (n:Peer) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 200 ROWS"
    )
    with replacing(graph, "edges", SILENT) as build:
        release = data.release("edges", verbs, "happens-before", edges)
        ours = timed(lambda: stage_tables(graph, build, release, SILENT))
        stage_resource(graph, build, release)
    return ours, peer


def store(*_):
    verbs, scored = data.edges()
    full = data.with_evidence(scored)
    with connect() as graph:
        for what, edges in (("with evidence", full), ("scores alone", scored)):
            rounds = [write_both_ways(graph, verbs, edges) for _ in range(3)]
            ours, peer = map(statistics.median, zip(*rounds, strict=True))
            report(f"write 500,000 edges, {what}", ours, len(edges), "edges")
            report("  peer: batched MERGE", peer, len(edges), "edges")
        row_each = (
            "MATCH (a:Verb)-[r:HAPPENS_BEFORE]->(b) "
            "RETURN a.lemma, b.lemma, r.confidence, r.frequency, r.pmi, r.lmi"
        )
        jobs = {
            "API relations(), 500,000 edges": lambda: verbgraph.relations("edges"),
            "  peer: a record for each edge": lambda: graph.read(row_each),
            "CLI export, VerbOcean": lambda: command("export", "edges", "--format", "verbocean"),
        }
        for what, seconds in medians(jobs, 5).items():
            report(what, seconds, len(scored), "edges")
        with replacing(graph, "edges", SILENT):
            pass


def lookups(corpus, _):
    verbgraph.build(corpus, "hr")
    cypher = "MATCH (:Verb {lemma: 'kupiti'})-[r]-(w) RETURN type(r), w.lemma"
    jobs = {
        "CLI --help": lambda: command("--help"),
        "CLI verb kupiti": lambda: command("verb", "kupiti"),
        "CLI why čitati pisati": lambda: command("why", "čitati", "pisati"),
        "CLI query --cypher": lambda: command("query", "--cypher", cypher),
        "API verb()": lambda: verbgraph.verb("kupiti"),
        "API query()": lambda: verbgraph.query(cypher=cypher),
    }
    with connect() as graph:
        jobs["Cypher, on an open driver"] = lambda: graph.read(cypher)
        for what, seconds in medians(jobs, 9).items():
            report(what, seconds)


JOBS = {
    job.__name__: job
    for job in (
        *(counting, corpora.formats, corpora.compressed, corpora.raw, corpora.small_files),
        *(corpora.dask, corpora.scale_paper, corpora.scale_best),
        *(dirt, store, building, lookups, loading, rdf, sparql, cypher),
    )
}


def main(corpus, *names):
    with scratch_home() as folder:
        plain = folder / "plain.conllu"
        with plain.open("wb") as out:
            for file in find_files([Path(corpus)], SILENT):
                with xopen(file.path, "rb") as stream:
                    shutil.copyfileobj(stream, out)
        for name in names or JOBS:
            JOBS[name](Path(corpus), plain)


if __name__ == "__main__":
    main(*sys.argv[1:])
