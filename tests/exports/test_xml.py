import json

import networkx as nx
import pytest
import wn
from lxml import etree

import verbgraph
from tests.support.corpora import ODD_LEMMAS, SHARED, facts, needs_shared, publish_candidates, write
from tests.support.timelines import NEWS, record


@pytest.fixture
def odd(graph):
    rows = [(lemma, "happens-before", "z", 1) for lemma in ODD_LEMMAS]
    publish_candidates(
        "t", [*rows, ("kupiti", "antonymy", "prodati", 2), ("raniti", "intensity", "ubiti", 3)]
    )


def test_wn_imports_the_wn_lmf(odd, tmp_path, monkeypatch):
    verbgraph.export("t", "wn-lmf", tmp_path / "t.xml")
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(tmp_path / "t.xml", progress_handler=None)
    wordnet = wn.Wordnet("t")

    def related(lemma, relation):
        return [other.lemmas()[0] for other in wordnet.synsets(lemma)[0].get_related(relation)]

    assert {word.lemma() for word in wordnet.words()} >= set(ODD_LEMMAS)
    assert (related("prodati", "antonym"), related("kupiti", "antonym")) == (
        ["kupiti"],
        ["prodati"],
    )
    assert (related("raniti", "other"), related("ubiti", "other")) == (["ubiti"], [])


@needs_shared
def test_the_wn_lmf_follows_its_dtd(odd, tmp_path):
    verbgraph.export("t", "wn-lmf", tmp_path / "t.xml")
    etree.DTD(SHARED / "formats" / "ontologies" / "WN-LMF-1.4.dtd").assertValid(
        etree.parse(tmp_path / "t.xml")
    )


def test_networkx_reads_the_graphml(odd, tmp_path):
    verbgraph.export("t", "graphml", tmp_path / "t.graphml")
    network = nx.read_graphml(tmp_path / "t.graphml", force_multigraph=True)
    lemma, edges = network.nodes(data="label"), network.edges(data="relation")
    assert {(lemma[a], relation, lemma[b]) for a, b, relation in edges} == facts("t")
    (edge,) = network["kupiti"]["prodati"].values()
    assert (edge["confidence"], json.loads(edge["evidence"])) == (2, ["kupiti prodati"])
    assert verbgraph.to_networkx("t")["kupiti"]["prodati"]["antonymy"]["evidence"] == [
        "kupiti prodati"
    ]


@needs_shared
def test_the_graphml_follows_its_schema(graph, tmp_path):
    schema = etree.XMLSchema(file=str(SHARED / "formats" / "schemas" / "graphml.xsd"))
    lemmas = [*ODD_LEMMAS, "a b", "a_x0020_b", "\u01c6", "ș", "a\x1b"]
    publish_candidates("t", [(lemma, "happens-before", "z", 1) for lemma in lemmas])
    verbgraph.load(write(tmp_path / "news.tml", NEWS))
    for name in ("news", "t"):
        verbgraph.export(name, "graphml", out := tmp_path / name)
        schema.assertValid(etree.parse(out))
        assert len(nx.read_graphml(out)) == len(verbgraph.to_networkx(name))


def test_a_control_character_blocks_no_export(graph, tmp_path):
    line = record("d\x01", [(0, "BEFORE", 1)], title="a\x0cb\ufffe")
    given = write(tmp_path / "t.jsonl", line.replace('"class"', '"verb": "a\\u001b", "class"'))
    verbgraph.load(given, licence="free\x02")
    verbgraph.curate("t", "add", "x", "antonymy", "y", note="see\x0c")
    for format in verbgraph.EXPORT_FORMATS:
        assert verbgraph.export("t", format, tmp_path / format) == 1
    assert etree.parse(tmp_path / "wn-lmf").xpath("//@writtenForm") == ["a␛", "x", "y"]
    assert "a␌b\ufffd" in dict(nx.read_graphml(tmp_path / "graphml").nodes(data="title")).values()
