import json

import networkx as nx
import pytest
import wn
from lxml import etree

import verbgraph
from tests.support.corpora import ODD_LEMMAS, SHARED, facts, needs_shared, publish_candidates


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
    assert {(a, relation, b) for a, b, relation in network.edges(data="relation")} == facts("t")
    (edge,) = network["kupiti"]["prodati"].values()
    assert (edge["confidence"], json.loads(edge["evidence"])) == (2, ["kupiti prodati"])
    assert verbgraph.to_networkx("t")["kupiti"]["prodati"]["antonymy"]["evidence"] == [
        "kupiti prodati"
    ]


@pytest.mark.parametrize("format", ["wn-lmf", "graphml"])
def test_what_xml_cannot_hold_is_named(graph, cli, tmp_path, format):
    publish_candidates("t", [("a\x1b", "antonymy", "b", 1)])
    assert (
        "control character"
        in cli("export", "t", "--format", format, "--out", tmp_path / "x").refusal()
    )
    assert not list(tmp_path.iterdir())
