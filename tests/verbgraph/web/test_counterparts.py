"""Counterparts between two languages: in Python, as SKOS, and in the explorer."""

import pytest
import rdflib
from rdflib import SKOS, URIRef

import verbgraph
from tests.support.corpora import DEMO, sentence, write

ENGLISH = {"buy": "bread", "sell": "house", "open": "door", "close": "window", "read": "book"}


def build(tmp_path, lang):
    uses = [f"we:nsubj {verb}/{verb} {noun}:obj" for verb, noun in ENGLISH.items()] * 3
    corpus = write(tmp_path / "a.conllu", "".join(map(sentence, uses)))
    verbgraph.build(corpus, lang, settings=verbgraph.Settings(steps="usage"))


def test_counterparts_are_listed_exported_and_shown(graph, cli, client, tmp_path):
    verbgraph.build(DEMO, "hr", name="demo", settings=verbgraph.Settings(steps="senses,usage"))
    assert "Counterparts" not in client.get("/sketch?lemma=kupiti").text
    build(tmp_path, "en")
    for verb, counterpart in {"kupiti": "buy", "prodati": "sell", "otvoriti": "open"}.items():
        assert verbgraph.counterparts(verb, "demo", "en")[0].counterpart == counterpart
    shown = cli("counterparts", "Kupiti", "--name", "demo", "--other", "en")
    assert "buy, " in shown.out
    assert "no finding of either corpus" in shown.err

    assert cli("mappings", "demo", "en", "--out", tmp_path / "a.ttl").code == 0
    links = rdflib.Graph().parse(tmp_path / "a.ttl")
    kupiti = URIRef("urn:verbgraph:resource:demo/verb/kupiti/concept")
    (buy,) = links.objects(kupiti, SKOS.closeMatch)
    assert len(list(links.objects(kupiti, SKOS.relatedMatch))) == 2
    verbgraph.export("en", "skos", tmp_path / "en.ttl")
    thesaurus = rdflib.Graph().parse(tmp_path / "en.ttl")
    assert str(thesaurus.value(buy, SKOS.prefLabel)) == "buy"

    assert "Counterparts" in client.get("/sketch?lemma=kupiti").text
    address = "/counterparts?resource=demo&lemma=kupiti"
    assert "bread" in client.get(address).text
    assert "house" in client.get(address + "&beside=sell").text
    assert client.get(address + "&other=nothing").status_code == 404
    assert client.get("/counterparts?resource=nothing&lemma=kupiti&other=en").status_code == 404


def test_counterparts_need_two_languages_with_vectors(demo, tmp_path):
    build(tmp_path, "sco")
    with pytest.raises(verbgraph.NotFoundError, match="no multilingual vectors"):
        verbgraph.counterparts("kupiti", "demo", "sco")
    with pytest.raises(verbgraph.InputError, match="same language"):
        verbgraph.counterparts("kupiti", "demo", "demo")
