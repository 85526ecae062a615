"""Every export format, RDF beside rdflib, and a resource as a frame."""

import io
import shutil
from functools import partial

import verbgraph
from bench.inputs import described
from bench.table import Row, peer
from bench.timing import command, medians, timed
from verbgraph.exports import EXPORT_FORMATS
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.kg.store.connection import connect

_RDFLIB_SYNTAXES = {"turtle": "turtle", "ntriples": "nt", "jsonld": "json-ld"}
_RECORD_EACH = (
    f"MATCH (a:Verb {{resource: $name}})-[r:{'|'.join(r.edge_type for r in RELATIONS.values())}]->"
    "(b) RETURN a.lemma, type(r), b.lemma, r.confidence, r.frequency, r.pmi, r.lmi"
)


def beside_rdflib(resource):
    graph = verbgraph.to_rdflib(resource.name)
    for format, syntax in _RDFLIB_SYNTAXES.items():
        (ours,) = medians(lambda f=format: verbgraph.export(resource.name, f, io.BytesIO()))
        theirs = timed(graph.serialize, io.BytesIO(), syntax, encoding="utf-8")
        beside, done = peer("rdflib, from memory", theirs), (len(graph), "triples")
        yield Row(f"{format}, from Neo4j", "Python", described(resource), ours, beside, done)


def as_frame(resource):
    with connect() as graph:
        records = partial(graph.read, _RECORD_EACH, name=resource.name)
        ours, theirs = medians(partial(verbgraph.relations, resource.name), records, runs=1)
    beside, done = peer("a record for each edge", theirs), (resource.relations, "edges")
    return Row("`relations`", "Python", described(resource), ours, beside, done)


def by_command(resource, format, folder, *options, stored=False):
    folder.mkdir()
    name = f"{resource.name}@{resource.release}" if stored else resource.name
    measured = command("export", name, "--format", format, "--out", folder / "out", *options)
    size = sum(file.stat().st_size for file in folder.rglob("*"))
    shutil.rmtree(folder)
    what = f"{format}, from the stored release" if stored else " ".join((format, *options))
    return Row(what, "CLI", described(resource), note=f"{size / 1e6:,.1f} MB", **measured)


def run(inputs):
    folder = inputs.folder / "export"
    yield by_command(inputs.small, "turtle", folder)
    yield from beside_rdflib(inputs.sample)
    for format in (format for format in EXPORT_FORMATS if format not in ("ntriples", "jsonld")):
        yield by_command(inputs.built, format, folder)
    yield by_command(inputs.built, "turtle", folder, "--whole")
    yield by_command(inputs.built, "turtle", folder, stored=True)
    yield by_command(inputs.large, "verbocean", folder)
    yield as_frame(inputs.large)
