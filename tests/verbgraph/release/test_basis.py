"""What each relation rests on, as every interface shows it."""

import io
import json

import polars as pl
import rdflib

import verbgraph
from tests.support.corpora import DEMO, write

VG = rdflib.Namespace("urn:verbgraph:ontology#")
IN_GRAPH = "MATCH (a:Verb)-[r:!CANDIDATE&!DECISION]->(b:Verb) RETURN a.lemma, b.lemma, r.basis"


def bases(name):
    return sorted(verbgraph.relations(name).select("verb1", "verb2", "basis").rows())


def test_every_interface_gives_the_same_basis_and_an_older_graph_gains_it(graph, cli, tmp_path):
    summary = verbgraph.build(DEMO, "hr", settings=verbgraph.Settings(steps="relations"))
    table = verbgraph.relations("hr", examples=True)
    assert summary.bases == dict(table["basis"].value_counts().rows())
    attested, inferred = (table.filter(basis=basis) for basis in ("attested", "inferred"))
    assert attested["example"].count() == attested["source"].count() == len(attested) > 0
    assert inferred["example"].null_count() == len(inferred) > 0
    stated = json.loads((summary.folder / "manifest.json").read_bytes())
    assert "a language model's labels" in stated["caveat"] in stated["how_to_cite"]

    exported = cli("export", "hr", "--format", "tsv", "--basis", "Attested", "--examples").out
    rows = pl.read_csv(io.StringIO(exported), separator="\t")
    assert rows.select("verb1", "verb2", "source").equals(attested["verb1", "verb2", "source"])
    assert "Use one of: attested" in cli("export", "hr", "--format=tsv", "--basis=x").refusal()
    verbgraph.export("hr", "turtle", tmp_path / "a.ttl", basis="inferred")
    rdf = rdflib.Graph().parse(tmp_path / "a.ttl")
    assert set(rdf.objects(None, VG.basis)) == {rdflib.Literal("inferred")}

    mixed = min(set(attested["verb1"]) & set(inferred["verb1"]))
    backed, guessed = cli("verb", mixed, "--all").out.split("inferred by the model")
    assert "attested" in backed
    assert "attested" not in guessed

    assert cli("curate", "add", "hr", "kupiti", "happens-before", "oprati").code == 0
    assert verbgraph.why("kupiti", "oprati")[0].basis == "curated"
    before = bases("hr")
    assert sorted(verbgraph.query(cypher=IN_GRAPH).rows) == before
    release = verbgraph.resources()[0].release
    graph.write("MATCH (:Verb)-[r]->(:Verb) REMOVE r.basis")
    graph.write("MATCH (r:Resource) REMOVE r.has_basis")
    assert sorted(verbgraph.query(cypher=IN_GRAPH).rows) == before
    assert verbgraph.resources()[0].release == release


def test_pairs_from_a_file_are_loaded_whatever_the_file_says(graph, tmp_path):
    rows = "verb1,relation,verb2,confidence,frequency,basis\na,antonymy,b,0.5,7,attested\n"
    verbgraph.load(write(tmp_path / "t.csv", rows))
    assert bases("t") == [("a", "b", "loaded")]
