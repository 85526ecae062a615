"""The English demo shows every feature, and is what its readable texts say."""

import lzma
import shlex
import sys

import verbgraph
from tests.support.corpora import ROOT


def test_the_english_demo_shows_every_feature_without_spacy(graph, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    outcome = cli("demo", "--lang", "en")
    assert outcome.code == 0
    assert "made up" in outcome.out

    (page,) = verbgraph.verb("beat", name="demo-en")
    assert page.aspect.basis == "predicted"
    assert any(taken.type == "Food" for taken in page.arguments)
    assert any(edge.verb2 == "pour" and edge.in_order for edge in page.edges)
    sense_of = {word.word: sense.sense for sense in page.senses for word in sense.words}
    assert sense_of["egg"] == sense_of["cream"] != sense_of["team"] == sense_of["champion"]

    suggested = outcome.err.partition("Next: ")[2].splitlines()
    *commands, serve = (shlex.split(line, comments=True)[1:] for line in suggested)
    assert serve == ["serve"]
    wanted = ["with whisk", "egg", "sign test", "2024-03-01"]
    for command, text in zip(commands, wanted, strict=True):
        assert text in cli(*command).out


def test_a_language_without_a_demo_is_refused(cli):
    assert "en" in cli("demo", "--lang", "de").refusal().splitlines()[1]


def test_the_parsed_files_have_the_words_of_the_texts():
    texts = sorted((ROOT / "scripts" / "demo").glob("*.txt"))
    parses = sorted((ROOT / "verbgraph" / "data" / "demo-en").iterdir())
    assert len(texts) == 3
    for text, parsed in zip(texts, parses, strict=True):
        lines = text.read_text("utf-8").splitlines()[1:]
        written = "".join(line for line in lines if not line.startswith("# "))
        rows = lzma.decompress(parsed.read_bytes()).decode().splitlines()
        forms = "".join(row.split("\t")[1] for row in rows if row[:1].isdigit())
        assert forms == written.replace(" ", "")
