import io
import re
from decimal import Decimal

import polars as pl
import pyoxigraph as ox
import pyshacl
import pytest
import rdflib
from rdflib.namespace import DCAT, DCTERMS, OWL, RDF, RDFS, SH, SKOS, VOID, XSD

import verbgraph
from tests.support.corpora import (
    ODD_LEMMAS,
    ROOT,
    SHARED,
    contents,
    facts,
    forget_everything,
    needs_shared,
    publish_candidates,
    write,
)
from verbgraph.kg import schema
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.release.about import About
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import types, verbs
from verbgraph.kg.schema.rdf_terms import PREFIXES, full
from verbgraph.release.publish import publish

VG = rdflib.Namespace(PREFIXES["vg"])
SYNTAXES = {"turtle": ("ttl", "turtle"), "ntriples": ("nt", "nt"), "jsonld": ("jsonld", "json-ld")}


@pytest.fixture
def curated(demo, tmp_path):
    """The demo, with every relation and every property in use."""
    sheet = "verb1,relation,verb2,decision,note\n"
    sheet += "učiti,enablement,znati,add,zato\nkupiti,antonymy,prodati,reject,\n"
    verbgraph.curate_from("demo", write(tmp_path / "d.csv", sheet))


def exported(name, format, **options):
    verbgraph.export(name, format, stream := io.BytesIO(), **options)
    return stream.getvalue()


def parsed(text, syntax="turtle"):
    return rdflib.Graph().parse(data=text, format=syntax)


def conforms(graph):
    return pyshacl.validate(graph, shacl_graph=parsed(verbgraph.ontology(shapes=True)))[0]


def test_the_three_syntaxes_say_the_same_to_rdflib_and_to_oxigraph(graph):
    publish_candidates("t", [(lemma, "similarity", "z", 1) for lemma in ODD_LEMMAS])
    texts = {format: exported("t", format) for format in SYNTAXES}
    first, *others = (
        set(parsed(texts[format], syntax)) for format, (_, syntax) in SYNTAXES.items()
    )
    assert others == [first, first]
    assert {str(lemma) for _, p, lemma in first if p == VG.lemma} == {*ODD_LEMMAS, "z"}
    for format, (ending, _) in SYNTAXES.items():
        assert len(set(ox.parse(texts[format], ox.RdfFormat.from_extension(ending)))) == len(first)


def test_the_model_is_ontolex_with_a_direct_triple_and_a_scored_node(demo):
    graph = verbgraph.to_rdflib("demo", base_iri="https://example.org/v")
    answer = graph.query(
        """SELECT ?strong ?score ?text ?sum WHERE {
            [] a lime:Lexicon ; lime:entry ?weak .
            ?weak a ontolex:LexicalEntry ; ontolex:canonicalForm/ontolex:writtenRep "oštetiti"@hr ;
                ontolex:evokes [ a skos:Concept ] ; vg:weakerThan ?strong .
            [] a vartrans:LexicalRelation ; vartrans:source ?weak ; vartrans:target ?strong ;
                vg:confidence ?score ; vg:evidence [ vg:position 1 ; vg:text ?text ] .
            [] a void:Dataset, dcat:Dataset ; prov:wasGeneratedBy/prov:used/vg:sha256 ?sum .
        }""",
        initNs=PREFIXES,
    )
    ((strong, score, text, checksum),) = answer
    assert (str(strong), score.value) == ("https://example.org/v/verb/uništiti", Decimal(3))
    assert str(text) == verbgraph.why("oštetiti", "uništiti")[0].evidence[0].text
    assert len(checksum) == 64


@pytest.mark.parametrize("format", SYNTAXES)
def test_graph_to_rdf_to_graph_loses_nothing(curated, graph, home, tmp_path, format):
    scores = "\n".join(
        f'"{lemma.replace(chr(34), chr(34) * 2)}",intensity,z,{10.0 ** (3 * n - 30) / 3}'
        for n, lemma in enumerate(ODD_LEMMAS)
    )
    verbgraph.load(
        write(tmp_path / "odd.csv", f"verb1,relation,verb2,confidence\n{scores}"), licence='a "b"'
    )
    for name in ("demo", "odd"):
        verbgraph.export(name, "release", tmp_path / name)
        verbgraph.export(
            name,
            format,
            tmp_path / f"{name}.{SYNTAXES[format][0]}",
            base_iri="https://example.org/x#",
            whole=True,
        )
    forget_everything(graph, home)
    for name in ("demo", "odd"):
        verbgraph.load(tmp_path / f"{name}.{SYNTAXES[format][0]}")
        verbgraph.export(name, "release", tmp_path / "again", force=True)
        before, after = (contents(tmp_path / n) | {"manifest.json": ""} for n in (name, "again"))
        assert before == after


def test_candidates_that_repeat_a_relation_are_left_out_and_come_back(graph, tmp_path):
    (given,) = verbgraph.load(write(tmp_path / "t.csv", "verb1,relation,verb2\na,intensity,b"))
    turtle = exported("t", "turtle")
    assert b"a vg:Candidate" in exported("t", "turtle", whole=True)
    assert b"a vg:Candidate" not in turtle
    verbgraph.drop("t")
    assert verbgraph.load(write(tmp_path / "t.ttl", turtle)) == [given]
    with pytest.raises(verbgraph.InputError, match="cannot hold a whole"):
        exported("t", "tsv", whole=True)


def test_rdf_that_rdflib_has_rewritten_still_loads_whole(demo, tmp_path):
    verbgraph.to_rdflib("demo", whole=True).serialize(tmp_path / "again.ttl")
    assert verbgraph.load(tmp_path / "again.ttl") == [demo.resource]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2] + "<", r"a\.ttl:\d+: this is not valid Turtle"),
        (lambda text: text[: text.index("\n\n", len(text) // 2)], "end is missing"),
        (lambda text: text.replace(" a vg:Antonymy ;", "", 1), "says that it has"),
        (lambda text: text.replace("vg:format 1", "vg:format 2"), "Upgrade"),
        (lambda text: text.replace("vg:confidence 4.0", 'vg:confidence "high"'), "wrong type"),
        (lambda text: text.replace("vg:confidence 4.0", "vg:confidence 4.0, 5.0"), "damaged"),
        (lambda text: "<urn:a> <urn:b> <urn:c> .", "does not describe one verbgraph resource"),
        (lambda text: "", "does not describe one verbgraph resource"),
    ],
)
def test_damaged_rdf_changes_nothing(demo, cli, tmp_path, damage, cause):
    path = write(tmp_path / "a.ttl", damage(exported("demo", "turtle").decode()))
    assert re.search(cause, cli("load", path).refusal())
    assert verbgraph.resources() == [demo.resource]


@pytest.mark.parametrize("syntax", ["turtle", "nt", "json-ld", "xml", "trig"])
def test_rdf_under_another_name_is_not_taken_for_a_table(cli, tmp_path, syntax):
    text = parsed("<urn:a> a <http://example.org/B> .").serialize(format=syntax)
    for name in ("a.rdf", "a.txt"):
        assert "holds RDF" in cli("load", write(tmp_path / name, text)).refusal()


def test_an_export_passes_the_shapes_and_a_broken_one_does_not(curated):
    graph = verbgraph.to_rdflib("demo")
    assert conforms(graph)
    graph.remove((next(graph.subjects(RDF.type, VG.Antonymy)), VG.confidence, None))
    assert not conforms(graph)


SKOS_VIOLATIONS = {
    "S9": "?x a skos:Concept, skos:ConceptScheme",
    "S13": "?x ?p ?l ; ?q ?l FILTER (?p != ?q && ?p IN (%(labels)s) && ?q IN (%(labels)s))",
    "S14": "?x skos:prefLabel ?a, ?b FILTER (?a != ?b && LANG(?a) = LANG(?b))",
    "S27": "?x skos:related|^skos:related ?y . ?x (skos:broader|^skos:narrower)+ ?y",
    "S37": "?x a skos:Collection, ?other FILTER (?other IN (skos:Concept, skos:ConceptScheme))",
    "S46": "?x skos:exactMatch ?y ; skos:broadMatch|skos:relatedMatch ?y",
}


def skos_violations(turtle):
    store = ox.Store()
    store.load(turtle, ox.RdfFormat.TURTLE)
    labels = {"labels": "skos:prefLabel, skos:altLabel, skos:hiddenLabel"}
    asks = {name: f"ASK {{ {pattern % labels} }}" for name, pattern in SKOS_VIOLATIONS.items()}
    return {name for name, ask in asks.items() if store.query(ask, prefixes=PREFIXES)}


@pytest.mark.parametrize("format", ["turtle", "skos"])
def test_the_skos_integrity_conditions_hold(curated, format):
    turtle = exported("demo", format)
    assert not skos_violations(turtle)
    everything_wrong = b"""<urn:x> a skos:Concept, skos:ConceptScheme, skos:Collection ;
        skos:prefLabel "a", "b" ; skos:altLabel "a" ; skos:related <urn:y> ; skos:broader <urn:y> ;
        skos:exactMatch <urn:y> ; skos:broadMatch <urn:y> ."""
    assert skos_violations(turtle + everything_wrong) == set(SKOS_VIOLATIONS)


def test_the_skos_view_is_plain_skos(demo):
    graph = parsed(exported("demo", "skos"))
    assert all(p == RDF.type or p in SKOS or p in DCTERMS for p in graph.predicates())
    concept = graph.value(None, SKOS.prefLabel, rdflib.Literal("uništiti", "hr"))
    assert [str(graph.value(c, SKOS.prefLabel)) for c in graph.objects(concept, SKOS.related)] == [
        "oštetiti"
    ]
    assert set(map(str, graph.objects(concept, SKOS.note))) == {
        "similar to oštetiti",
        "stronger than oštetiti",
    }


def used_terms():
    texts = [
        exported("demo", "turtle"),
        exported("demo", "skos"),
        *(verbgraph.ontology(shapes=s) for s in (False, True)),
    ]
    terms = {term for text in texts for triple in parsed(text) for term in triple}
    return {t for t in terms if isinstance(t, rdflib.URIRef) and str(t) not in PREFIXES.values()}


def test_every_own_term_is_defined_and_the_published_definitions_are_current(curated):
    ontology = parsed(verbgraph.ontology())
    own = {term for term in used_terms() if term in VG and not term.endswith("Shape")}
    assert own == set(ontology.subjects(SKOS.definition)) <= set(ontology.subjects(RDFS.label))
    for name, shapes in (("ontology", False), ("shapes", True)):
        assert (ROOT / "docs" / f"{name}.ttl").read_text("utf-8") == verbgraph.ontology(
            shapes=shapes
        )


@needs_shared
def test_every_outside_term_exists_in_its_vocabulary(curated):
    folder = SHARED / "formats" / "ontologies"
    files = [*folder.glob("*.ttl"), *folder.glob("*.rdf")]
    defined = {
        subject for file in files for subject in rdflib.Graph().parse(file).subjects(RDF.type)
    }
    for namespace in (DCAT, DCTERMS, OWL, RDF, RDFS, SH, VOID, XSD):
        defined |= {namespace[name] for name in [*namespace.__annotations__, *namespace._extras]}
    # FrAC is a draft with no published file. These two are from its owl/frac.ttl.
    defined |= {rdflib.URIRef(full(f"frac:{name}")) for name in ("Collocation", "Observable")}
    assert {
        term for term in used_terms() if not term.startswith("urn:verbgraph:")
    } - defined == set()


def test_a_base_that_is_no_iri_is_refused(demo, cli):
    for base in (
        "verbs",
        "https://example.org/a b",
        "https://example.org/>",
        "https://example.org:x/",
    ):
        assert (
            "not an absolute IRI"
            in cli("export", "demo", "--format", "turtle", "--base-iri", base).refusal()
        )


def test_a_newly_declared_kind_of_node_needs_no_new_code(graph, home, tmp_path, monkeypatch):
    key, size = (
        types.Property("title", str, "Its name.", True),
        types.Property("size", int, "How big."),
    )
    field = types.NodeType(
        name="field", label="Field", meaning="A topic.", role="concept", properties=(key, size)
    )
    link = types.EdgeType(
        name="membership",
        edge_type="IN_FIELD",
        meaning="It belongs.",
        source=verbs.VERB,
        target=field,
        forward="in field",
    )
    monkeypatch.setitem(schema.NODE_TYPES, field.name, field)
    monkeypatch.setitem(schema.EDGE_TYPES, link.name, link)
    tables = {
        "verb": pl.DataFrame({"lemma": ["peći"], "frequency": [3]}),
        "field": pl.DataFrame({"title": ["u kuhinji"], "size": [7]}),
        "membership": pl.DataFrame({"source": ["peći"], "target": ["u kuhinji"]}),
    }
    resource, _ = publish(
        Release.of(About("t", "hr", "paper"), tables), SILENT, Output(tmp_path / "r")
    )
    assert conforms(verbgraph.to_rdflib("t"))
    assert b"in field u kuhinji" in exported("t", "skos")
    assert verbgraph.to_networkx("t").has_edge("peći", "field:u kuhinji")
    assert verbgraph.sparql("t", "SELECT ?n { ?verb vg:inField/vg:size ?n }").rows == [(7,)]
    for source in (tmp_path / "r", tmp_path / "r" / "graph.ttl"):
        forget_everything(graph, home)
        assert verbgraph.load(source) == [resource]
        assert graph.read("MATCH (:Verb)-[:IN_FIELD]->(f:Field) RETURN f.size AS n") == [{"n": 7}]


def test_a_precision_variant_can_be_loaded_and_curated(demo, tmp_path):
    verbgraph.export("demo", "turtle", tmp_path / "best.ttl", min_confidence=3)
    verbgraph.load(tmp_path / "best.ttl", name="best")
    before = facts("best")
    assert 0 < len(before) < demo.resource.relations
    verbgraph.curate("best", "add", "a", "antonymy", "b")
    assert facts("best") == before | {("a", "antonymy", "b")}
