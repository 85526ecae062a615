"""Annotated documents through `load`, the named queries, curation and `export`."""

import gzip
import json
import tarfile
import unicodedata
from dataclasses import fields

import networkx as nx
import pyshacl
import pytest
import rdflib

import verbgraph
from tests.support.corpora import SHARED, needs_shared, write
from tests.support.timelines import NEWS, TIMEML, inconsistent, record, timeml
from verbgraph.kg.base.errors import CheckError, InputError
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.release.about import About
from verbgraph.kg.release.tables import Release
from verbgraph.kg.timelines.tables import release_tables
from verbgraph.loaders.annotated import read_annotated
from verbgraph.loaders.matres import read_matres
from verbgraph.release.publish import publish

NAME = 'vijest/1 "č"'
CORPORA = SHARED / "timeml"


@pytest.fixture
def news(graph, tmp_path):
    return verbgraph.load(write(tmp_path / "news.tml", NEWS), lang="en")[0]


@pytest.fixture
def pairs(graph, tmp_path):
    """A resource with more relations than `news`, and no documents."""
    verbgraph.load(write(tmp_path / "pairs.txt", "a [similar] b :: 1"))


def rows(cypher):
    return sorted(verbgraph.query(cypher=cypher).rows)


def content(*paths):
    read = read_annotated(paths)
    return {f.name: sorted(getattr(read, f.name).rows(), key=str) for f in fields(read)}


def test_the_graph_has_every_instance_and_link(news, cli):
    assert (news.documents, news.events, news.links, news.verbs) == (1, 5, 6, 2)
    assert rows("MATCH (a:Event|Time)-[r]->(b:Event|Time) RETURN a.id, type(r), b.id, r.type") == [
        ("ei10", "BEFORE", "ei7", "AFTER"),
        ("ei7", "DURING", "t0", "IS_INCLUDED"),
        ("ei8", "BEFORE", "ei9", "IBEFORE"),
        ("ei8", "DURING", "t1", "INCLUDES"),
        ("ei9", "BEFORE", "ei10", "BEFORE"),
        ("t2", "EQUALS", "ei10", "DURING_INV"),
    ]
    assert rows(
        "MATCH (:Verb {lemma: 'sink'})<-[:OF_VERB]-(e:Event)-[:IN_SENTENCE]->(s:Sentence)"
        "-[:IN_DOCUMENT]->(d:Document)<-[:DATE_OF]-(t:Time) RETURN e.class, s.text, d.id, t.value"
    ) == [("OCCURRENCE", "It\nsank in\nan hour.", NAME, "1998-03-02")]
    assert cli("check", "news").code == 0
    assert "1 documents with 5 events" in cli("drop", "news").out
    assert rows("MATCH (n) RETURN n") == []


def test_the_named_queries(news, pairs, cli):
    timeline = verbgraph.query("timeline", {"document": NAME}).to_dicts()
    assert [row["id"] for row in timeline] == ["t1", "ei8", "ei9", "ei10", "t2", "t0", "ei7", "e9"]
    implied = verbgraph.query("implied-links", {"document": NAME}).rows
    assert ("ei8", "sailed", "BEFORE", "ei7", "said") in implied
    for name, given, expected in (
        ("documents", {}, [(NAME, "1998-03-02", "Ship sinks", 5)]),
        ("verbs-in-order", {}, [("sailed", "sink", 1, 0), ("sink", "say", 1, 0)]),
        ("verbs-in-order", {"verb": "say"}, [("sink", "say", 1, 0)]),
    ):
        assert verbgraph.query(name, given).rows == expected
        assert verbgraph.sparql("news", name, given).rows == expected
    assert "no document 'x'" in cli("query", "timeline", "document=x").refusal()


def test_curation_keeps_the_documents(news, tmp_path):
    curated = verbgraph.curate("news", "add", "sink", "antonymy", "float")
    assert (curated.events, curated.links, curated.relations) == (5, 6, 1)
    assert verbgraph.curate("news", "undo", "sink", "antonymy", "float") == news


def test_a_build_publishes_its_documents_only_if_they_are_consistent(graph, tmp_path):
    def build(*links):
        tables = release_tables(read_annotated([write(tmp_path / "a.jsonl", record("d", links))]))
        return publish(Release.of(About("built", "hr", "best"), tables), SILENT)[0]

    sound = build((0, "BEFORE", 1))
    with pytest.raises(CheckError, match="temporal-order"):
        build((0, "BEFORE", 1), (0, "COVERS", 1))
    assert verbgraph.resources() == [sound]


@pytest.mark.parametrize("format", ["release", "turtle", "ntriples", "jsonld"])
def test_an_export_restores_the_release(news, tmp_path, format):
    ending = {"release": "", "turtle": ".ttl", "ntriples": ".nt", "jsonld": ".jsonld"}[format]
    verbgraph.export("news", format, out := tmp_path / f"out{ending}")
    before = verbgraph.query("timeline", {"document": NAME})
    assert verbgraph.load(out) == [news]
    assert verbgraph.query("timeline", {"document": NAME}) == before


def test_rdf_has_owl_time_and_nif(news, tmp_path):
    graph = verbgraph.to_rdflib("news")
    shapes = rdflib.Graph().parse(data=verbgraph.ontology(shapes=True))
    conforms, _, report = pyshacl.validate(graph, shacl_graph=shapes)
    assert conforms, report
    order = "SELECT ?a ?p ?b { [ vg:id ?a ] ?p [ vg:id ?b ] FILTER CONTAINS(STR(?p), 'time#') }"
    assert sorted((str(a), p.fragment, str(b)) for a, p, b in graph.query(order)) == [
        ("ei10", "intervalBefore", "ei7"),
        ("ei7", "intervalDuring", "t0"),
        ("ei8", "intervalDuring", "t1"),
        ("ei8", "intervalMeets", "ei9"),
        ("ei9", "intervalBefore", "ei10"),
        ("t2", "intervalEquals", "ei10"),
    ]
    anchors = graph.query(
        "SELECT * { [] nif:anchorOf ?words ; nif:beginIndex ?start ; nif:endIndex ?end ;"
        " nif:referenceContext/nif:isString ?text }"
    )
    assert len(anchors) == 10
    assert all(row.text[int(row.start) : int(row.end)] == str(row.words) for row in anchors)
    ends = "SELECT ?day { [] vg:id 't1' ; a vg:Time ; time:hasEnd/time:inXSDDate ?day }"
    assert [str(day) for (day,) in graph.query(ends)] == ["1998-01-01"]


def test_timeml_comes_back_as_it_was(news, cli, tmp_path):
    for out in (tmp_path / "folder", tmp_path / "folder", tmp_path / "one.tml"):
        assert cli("export", "news", "--format", "timeml", "--out", out).code == 0
        assert content(out) == content(tmp_path / "news.tml")


def test_the_papers_types_survive_timeml_and_timemls_survive_jsonl(news, cli, tmp_path):
    links = [(0, "OVERLAPPED_BY", 1, 0.5), (1, "DURING", 2), (2, "BEFORE", 3), (2, "BEFORE", 3)]
    given = write(tmp_path / "a.jsonl", record("../A", links, date="1998") + record("../a", links))
    verbgraph.load(given)
    assert verbgraph.to_networkx("a").number_of_edges("interval:../a#e3", "interval:../a#e4") == 2
    assert "holds one document" in cli("export", "a", "--format", "timeml").refusal()
    assert verbgraph.export("a", "timeml", tmp_path / "tml") == 2
    verbgraph.load(tmp_path / "tml")
    one, other = (cli("export", name, "--format", "jsonl").out for name in ("a", "tml"))
    for first, second in zip(*(map(json.loads, x.splitlines()) for x in (one, other)), strict=True):
        assert first == second | {"times": []}
        assert first["relations"] == json.loads(record("", links))["relations"]

    verbgraph.export("news", "jsonl", tmp_path / "again.jsonl")
    assert (
        read_annotated([tmp_path / "again.jsonl"])
        .links.select("scheme", "type")
        .sort("type")
        .equals(read_annotated([tmp_path / "news.tml"]).links.select("scheme", "type").sort("type"))
    )
    verbgraph.export("news", "graphml", tmp_path / "news.graphml")
    nodes = nx.read_graphml(tmp_path / "news.graphml").nodes.values()
    assert [node["kind"] for node in nodes if node["label"] == f"{NAME}#t1"] == ["time"]


def test_a_resource_without_documents_is_no_timeml(pairs, cli):
    assert "no annotated document" in cli("export", "pairs", "--format", "timeml").refusal()


def test_files_as_users_save_them(tmp_path):
    def decomposed(text):
        return unicodedata.normalize("NFD", text)

    def line(text, start, word):
        event = {"start": start, "end": start + len(word), "word": word, "class": "occurrence"}
        return json.dumps({"id": "d", "text": text, "events": [event]}, ensure_ascii=False) + "\n"

    jsonl = line("Čovjek je došao.", 10, "došao")
    for ending, clean, others in (
        ("tml", NEWS, [NEWS.replace("UTF-8", "UTF-16").encode("utf-16")]),
        ("jsonl", jsonl, [line(decomposed("Čovjek je došao."), 11, decomposed("došao")).encode()]),
    ):
        expected = content(write(tmp_path / f"a.{ending}", clean))
        texts = ("\ufeff" + clean, clean.replace("\n", "\r\n"), decomposed(clean), clean + "\n \n")
        texts += (f"{clean}\n".replace("\n", "\r"),)
        for data in (*map(str.encode, texts), *others):
            (file := tmp_path / f"b.{ending.upper()}").write_bytes(data)
            assert content(file) == expected
        (file := tmp_path / f"a.{ending}.gz").write_bytes(gzip.compress(clean.encode()))
        assert content(file) == expected


def test_an_archive_is_read_without_unpacking(graph, cli, tmp_path):
    given = write(tmp_path / "a.tml", NEWS)
    with tarfile.open(packed := tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.add(given, "corpus/a.tml")
        archive.add(write(tmp_path / "other", "no XML"), "corpus/._a.tml")
        archive.add(write(tmp_path / ".old" / "a.tml", NEWS), "./corpus/.old/a.tml")
        archive.add(given, "corpus/a.sgml")
    assert "1 file(s)" in cli("load", packed, "--name", "a").err
    assert content(packed) == content(given) == content(tmp_path)
    packed.write_bytes(packed.read_bytes()[:200])
    assert "truncated" in cli("load", packed).refusal()


def test_a_document_with_no_text_element_id_or_date(tmp_path):
    text = '<TempEval>Head <s>It <EVENT eid="1">fell</EVENT></s> <s>and so on</s></TempEval>'
    read = read_annotated([write(tmp_path / "a.b.tml", text)])
    assert read.documents.select("id", "text", "date").rows() == [
        ("a.b", "Head It fell and so on", None)
    ]
    assert read.sentences.rows() == [("a.b", 5, 12), ("a.b", 13, 22)]


SOUND = record("d", [(0, "BEFORE", 1)])
NESTED = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tml", NEWS.replace("&amp;", "&"), "a.tml:8: this is not well-formed"),
        ("a.tml", NEWS[:600], "this is not well-formed"),
        ("a.tml", "", "a.tml:1: this is not well-formed"),
        ("a.xml", "\n<html/>", "a.xml:2: this is not TimeML"),
        ("a.tml", NEWS.replace('"t2"', '"t1"'), "a.tml:12: the id t1 occurs twice"),
        ("a.tml", NEWS.replace('eid="e3"', 'eid="e1"'), "a.tml:11: the id e1 occurs twice"),
        ("a.tml", NEWS.replace('eid="e3"', 'eid=""'), "a.tml:11: this EVENT has no id"),
        ("a.tml", NEWS.replace('origin="USER"', 'confidence="nan"'), "a.tml:23: the confidence"),
        ("a.tml", "<TimeML>" + "<s>" * 999 + "</s>" * 999 + "</TimeML>", "a.tml:1: the XML is"),
        ("a.tml", '<!DOCTYPE T SYSTEM "t.dtd">\n<TimeML a="&x;"/>', "a.tml:2: the file has an XML"),
        ("a.tml", f'<!DOCTYPE T [<!ENTITY a0 "x">{NESTED}]><TimeML>&a9;</TimeML>', "a.tml:1: "),
        ("a.jsonl", SOUND + SOUND[:30], "a.jsonl:2: Input data was truncated"),
        ("a.jsonl", SOUND + SOUND, "a.jsonl:2: the document id 'd' was already used"),
        ("a.jsonl", "[]", "a.jsonl:1: Expected `object`"),
        ("a.jsonl", '{"x": ' + "[" * 100_000, "a.jsonl:1: the JSON is nested too deeply"),
        ("a.jsonl", '{"id": 1}', "missing required field `text`"),
        ("a.jsonl", '{"text": "\\ud800"}', "a.jsonl:1: "),
        ("a.jsonl", SOUND.replace('"end": 13', '"end": 99'), "9 to 99 is no span"),
        ("a.jsonl", SOUND.replace('"end": 13', '"end": "13"'), "`$.events[1].end`"),
        ("a.jsonl", SOUND.replace('"end": 13', '"end": 13, "word": "x"'), "not the word 'x'"),
        ("a.jsonl", SOUND.replace('"target": 1', '"target": 2'), "names event 2, but there are 2"),
        ("a.jsonl", SOUND.replace('"target": 1', '"target": "e1"'), "given by its index"),
        ("a.jsonl", SOUND.replace("BEFORE", "LATER"), "the type 'LATER' is none of"),
        ("a.jsonl", SOUND.replace("OCCURRENCE", "X"), "the class X is none of"),
        ("a.jsonl", SOUND.replace('"relations"', '"relation"'), "a.jsonl:1: the key 'relation'"),
        ("a.jsonl", SOUND.replace('"id"', '"ID"'), "write 'id'"),
        ("a.jsonl", SOUND.replace('"class"', '"clas"'), "write 'class'"),
        ("a.jsonl", record("d", [(0, "BEFORE", 1)], times=[{"vaule": "1990"}]), "write 'value'"),
        ("a.jsonl", "\n", "has no document"),
    ],
    ids=lambda value: value[:40],
)
def test_a_broken_file_is_named_with_its_line(cli, tmp_path, name, text, message):
    assert message in cli("load", write(tmp_path / name, text)).refusal()


def test_keys_of_the_users_own_are_left_out_with_a_note(graph, cli, tmp_path):
    line = record("d", [(0, "BEFORE", 1)], data=[1], event="flood").replace('"class"', '"label"')
    outcome = cli("load", write(tmp_path / "a.jsonl", line))
    assert outcome.code == 0
    for count, key in ((1, "data"), (1, "event"), (2, "label")):
        assert f"{count} value(s) have the unknown key '{key}'" in outcome.err


def test_an_entity_reads_no_file(cli, tmp_path):
    secret = write(tmp_path / "secret.txt", "hidden words")
    text = f'<!DOCTYPE T [<!ENTITY x SYSTEM "{secret.as_uri()}">]>\n<TimeML>&x;</TimeML>'
    message = cli("load", write(tmp_path / "a.tml", text)).refusal()
    assert "a.tml:2" in message
    assert "never expanded" in message
    assert "hidden" not in message
    broken = write(tmp_path / "outside.dtd", "<!not a DTD")
    text = f'<!DOCTYPE TimeML SYSTEM "{broken.as_uri()}">{timeml([(0, "BEFORE", 1)])}'
    assert len(read_annotated([write(tmp_path / "b.tml", text)]).links) == 1


def test_matres(tmp_path):
    path = write(tmp_path / "m.txt", "d\tsaid\tmade\t1\t22\tAFTER\r\n\n")
    assert read_matres(path).rows() == [("d", "ei1", "ei22", "AFTER")]
    with pytest.raises(InputError, match=r"m\.txt:2"):
        read_matres(write(path, "\nd\tsaid\tmade\t1\t22\tLATER"))


@needs_shared
def test_real_corpora_keep_every_link_and_timebank_has_its_known_conflicts(graph, tmp_path):
    folders = [CORPORA / name for name in ("timebank", "aquaint", "other")]
    tags = sum(file.read_bytes().count(b"<TLINK") for f in folders for file in f.iterdir())
    assert verbgraph.load(folders, name="t")[0].links == tags
    conflicts = verbgraph.check("t")
    assert not [c for c in conflicts if c.check == "duplicate-link" and "narrative" in c.document]
    found = {c.document for c in conflicts if c.check == "temporal-order"}
    timebank = {file.stem for file in folders[0].iterdir()}
    assert found & timebank == set((CORPORA / "timebank-inconsistent.txt").read_text().split())
    by_document = read_annotated(folders).links.select("document", "source", "type", "target")
    documents = by_document.rows_by_key("document")
    assert found == {name for name, links in documents.items() if inconsistent(links, TIMEML)}
    verbgraph.export("t", "timeml", tmp_path / "out")
    again, given = content(tmp_path / "out"), content(*folders)
    assert [again[name] == given[name] for name in again] == [True] * 5


def test_a_dangling_link_still_dangles_after_jsonl(graph, tmp_path):
    text = """<TimeML><EVENT eid="e7">a</EVENT> <EVENT eid="e8">b</EVENT>
        <TLINK eventID="e7" relatedToEvent="e2" relType="BEFORE"/></TimeML>"""
    verbgraph.load(write(tmp_path / "a.tml", text))
    verbgraph.export("a", "jsonl", tmp_path / "b.jsonl")
    verbgraph.load(tmp_path / "b.jsonl")
    assert [conflict.check for conflict in verbgraph.check("b")] == ["dangling-link"]


def test_an_eid_is_not_taken_for_an_eiid(tmp_path):
    text = """<TimeML><EVENT eid="1">a</EVENT> <EVENT eid="2">b</EVENT>
        <MAKEINSTANCE eiid="2" eventID="1"/><MAKEINSTANCE eiid="1" eventID="2"/>
        <TLINK eventID="1" relatedToEvent="2" relType="BEFORE"/>
        <TLINK eventInstanceID="2" relatedToEventInstance="1" relType="BEFORE"/></TimeML>"""
    links = read_annotated([write(tmp_path / "a.tml", text)]).links
    assert links.select("source", "target").rows() == [("2", "1")] * 2


def test_what_lies_outside_the_text_survives_timeml(graph, tmp_path):
    line = record("a", [(0, "BEFORE", 1)], date="2012-10-10", times=[{"value": "1990"}])
    text = '<TimeML><DCT><EVENT eid="e1">Filed</EVENT></DCT><TEXT>Nothing.</TEXT></TimeML>'
    verbgraph.load([write(tmp_path / "a.jsonl", line), write(tmp_path / "b.tml", text)])
    verbgraph.export("a", "timeml", tmp_path / "out")
    read = read_annotated([tmp_path / "out"])
    assert read.documents["date"].to_list() == ["2012-10-10", None]
    assert read.events.filter(document="b")["word"].to_list() == ["Filed"]


def test_an_event_outside_the_marked_sentences_has_its_own(graph, tmp_path):
    text = """<TimeML><TEXT>Shares <EVENT eid="1">dive</EVENT><s>It <EVENT eid="2">fell</EVENT>.</s>
        No event here. Prices <EVENT eid="3">rose</EVENT>.</TEXT></TimeML>"""
    verbgraph.load(write(tmp_path / "a.tml", text))
    assert rows("MATCH (e:Event)-[:IN_SENTENCE]->(s) RETURN e.word, s.text") == [
        ("dive", "Shares dive"),
        ("fell", "It fell."),
        ("rose", "Prices rose."),
    ]
