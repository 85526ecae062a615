"""Timings of loading, RDF export and the named queries. `bench.speed` runs them."""

import io
from functools import partial

import verbgraph
from bench import data
from bench.timing import capped, command, medians, report, timed
from exports import rdf as writers
from exports.options import Options
from kg.progress import SILENT
from kg.store.connection import connect
from queries import LIBRARY, SPARQL
from verbgraph.publishing import publish
from verbgraph.reading import current_release
from verbgraph.sparqling import twin_text

GIVEN = {"lemma": "v1ti", "lemma1": "v1ti", "lemma2": "v2ti", "pattern": "X pa Y", "prefix": "v12"}
# About a million triples, and as dense as the paper's graph.
MILLION_TRIPLES = {"count": 14_000, "verbs": 1_400}


def values(name, **more):
    """Return a named query's parameters: the defaults, and made-up values for the rest."""
    known = GIVEN | more
    return {p.name: known.get(p.name, p.default) for p in LIBRARY[name].parameters}


def loading(_, plain):
    """Load a dump of the real VerbOcean's size."""
    publish(data.candidates("dump", 19_000, 3_500), SILENT)
    dump, folder = plain.with_name("dump.txt"), plain.with_name("release")
    relations = verbgraph.export("dump", "verbocean", dump)
    verbgraph.export("dump", "release", folder)
    jobs = {
        f"CLI load, VerbOcean text, {relations:,} relations": lambda: command(
            "load", dump, "--name", "d"
        ),
        "CLI load, their release with evidence": lambda: command("load", folder),
        "CLI load, their Turtle": lambda: command("load", folder / "graph.ttl"),
        "CLI diff": lambda: command("diff", folder, "d"),
        "CLI curate": lambda: command("curate", "add", "dump", "a", "antonymy", "b"),
        "CLI communities": lambda: command("communities", "dump"),
    }
    for what, seconds in medians(jobs, 3).items():
        report(what, seconds)


def rdf(_, plain):
    publish(data.candidates("rdf", **MILLION_TRIPLES), SILENT)
    release, peer = current_release("rdf", SILENT), verbgraph.to_rdflib("rdf")
    out = plain.with_name("export")
    for format, syntax in (("turtle", "turtle"), ("ntriples", "nt"), ("jsonld", "json-ld")):
        write = getattr(writers, f"write_{format}")
        jobs = {
            f"write {format}, {len(peer):,} triples": lambda w=write: w(
                release, io.BytesIO(), Options()
            ),
            "  the whole CLI export, from Neo4j": partial(
                command, "export", "rdf", "--format", format, "--out", out
            ),
        }
        for what, seconds in medians(jobs, 3).items():
            report(what, seconds, len(peer), "triples")
        seconds = timed(partial(peer.serialize, io.BytesIO(), syntax, encoding="utf-8"))
        report("  peer: rdflib serialize", seconds, len(peer), "triples")
    peak = command("export", "rdf", "--format", "turtle", "--out", out, watch=True)
    print(f"CLI export, turtle, peak {peak} MB")


def sparql(*_):
    publish(data.candidates("rdf", **MILLION_TRIPLES), SILENT)
    peer = verbgraph.to_rdflib("rdf")
    report("index a million triples for SPARQL", timed(lambda: verbgraph.sparql("rdf", "ASK {}")))
    totals = {"ours": 0, "peer": 0}
    with verbgraph.open_sparql("rdf") as session:
        for name in SPARQL:
            text = twin_text(name, values(name))
            ours = medians({"": partial(session.query, text)}, 5)[""]
            theirs = min(capped(lambda text=text: list(peer.query(text))) for _ in range(2))
            report(f"SPARQL {name} (rdflib {theirs:.4f} s, {theirs / ours:.0f}x)", ours)
            totals = {"ours": totals["ours"] + ours, "peer": totals["peer"] + theirs}
    report(f"all (rdflib {totals['peer']:.3f} s)", totals["ours"])
    named = partial(command, "sparql", "rdf", "opposites", "lemma=v1ti")
    report("CLI sparql", medians({"": named}, 5)[""])


def cypher(_, plain):
    draft = data.candidates("wide", 500_000)
    report(
        "write, refine, check, store and publish 500,000 candidates",
        timed(lambda: publish(draft, SILENT)),
    )
    publish(data.candidates("other", 22_000), SILENT)
    out = plain.with_name("export")
    peaks = []
    export = ("export", "wide", "--format", "turtle", "--out", out)
    seconds = timed(lambda: peaks.append(command(*export, watch=True)))
    report(
        f"CLI export of them, turtle, {out.stat().st_size >> 20:,} MB, peak {peaks[0]} MB", seconds
    )
    calls = {name: values(name, resource="wide", other="other") for name in LIBRARY}
    with connect() as graph:
        jobs = {
            name: partial(graph.read, LIBRARY[name].text, **given) for name, given in calls.items()
        }
        unmatched = calls["pairs-by-pattern"] | {"pattern": "none"}
        jobs["pairs-by-pattern, no match"] = partial(
            graph.read, LIBRARY["pairs-by-pattern"].text, **unmatched
        )
        medians(jobs, 3)
        for name, seconds in medians(jobs, 5).items():
            report(f"Cypher {name}", seconds)
    verbgraph.drop("wide")
