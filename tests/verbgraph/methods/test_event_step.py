"""The shipped and stored models on parsed corpora, where spaCy is not needed."""

import io
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

import verbgraph
from tests.support.corpora import DEMO, DEMO_TEXT, PACK, ROOT, write
from tests.support.event_texts import FIRE, conllu, links_by_word, texts_of
from verbgraph.methods.events.model import load_model, make_extractor

STORED = ROOT / "tests" / "data" / "event-model-format-1.npz"


def extracted(text, method="best", model=None):
    extractor = make_extractor(PACK, load_model(PACK, method, model), consistent=True)
    return extractor.annotate(texts_of(text))


def test_the_croatian_model_reads_a_news_sentence():
    found = extracted(FIRE)
    assert found.events["word", "verb"].rows() == [
        *[("Požar", None), ("izbio", "izbiti")],
        *[("ugašen", "ugasiti"), ("izjavio", "izjaviti")],
    ]
    assert found.events["class"][-1] == "REPORTING"
    assert found.times["value"].to_list() == ["2012-10-10", "2012-10-08", "2012-10-09"]
    assert links_by_word(found) >= {
        *[("izbio", "BEFORE", "ugašen"), ("ugašen", "BEFORE", "izjavio")],
        *[("izbio", "DURING", "ponedjeljak"), ("ugašen", "DURING", "jučer")],
    }
    assert len(found.links) == 6 + 2 + 4  # among the events, to the times, to the document's date


def test_a_model_of_format_1_still_gives_its_answers():
    found = extracted(FIRE, model=STORED)
    assert found.events["word", "class"].rows() == [
        ("Požar", "OCCURRENCE"),
        ("izbio", "OCCURRENCE"),
        ("izjavio", "REPORTING"),
    ]
    assert found.events["confidence"].to_list() == pytest.approx([0.505, 0.929, 0.967], abs=0.002)
    among_events = found.links.filter(found.links["target"].str.starts_with("e"))
    assert among_events["confidence"].to_list() == pytest.approx([0.212, 0.572, 0.679], abs=0.002)


def test_extraction_needs_neither_spacy_nor_scikit_learn():
    code = "import sys, verbgraph.methods.events.step\n"
    code += "assert not {'spacy', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def crowded_sentence(draw):
    """Many verbs, each with a date that has no regard for the others."""
    rows = []
    for _ in range(8):
        verb, place = draw.choice(["izjavio", "počeo", "održao", "uhitio"]), len(rows) + 1
        rows += [
            f"{verb} {verb[:-1]}ti VERB Tense=Past|VerbForm=Part {int(place > 1)} conj",
            f"{draw.choice(['u', 'prije', 'nakon'])} _ ADP _ {place + 2} case",
            f"{draw.choice(['ponedjeljak', 'utorak', 'jučer', 'listopadu'])} _ X _ {place} obl",
        ]
    return conllu("\n".join(rows))


@pytest.mark.parametrize("method", ["best", "paper"])
def test_a_build_publishes_consistent_documents_tied_to_its_verbs(graph, cli, tmp_path, method):
    draw = random.Random(0)
    corpus = write(tmp_path / "a.conllu", FIRE + "".join(crowded_sentence(draw) for _ in range(12)))
    options = ("--steps", "events", "--method", method, "--min-verb-frequency", 2)
    built = cli("build", corpus, "--lang", "hr", *options)
    assert built.code == 0, built.err
    assert verbgraph.check("hr") == []

    def asked(cypher):
        return [tuple(row) for row in verbgraph.query(cypher=cypher).rows]

    assert asked("MATCH (:Event)-[l]-(:Time) RETURN count(l) > 50") == [(True,)]
    tied = asked("MATCH (e:Event)-[:OF_VERB]->(v) RETURN DISTINCT e.word, v.lemma")
    assert ("izjavio", "izjaviti") in tied
    assert "izbiti" not in dict(tied).values(), "it is too rare to be listed"


def test_the_budget_bounds_what_a_build_annotates(graph, cli):
    options = ("--lang", "hr", "--steps", "events", "--event-model", STORED, "--event-budget")
    for budget, least in ((200, 90), (1, 0)):
        assert cli("build", DEMO, *options, budget).code == 0
        texts = verbgraph.query(cypher="MATCH (s:Sentence) RETURN s.text").rows
        assert least <= sum(len(text.split()) for (text,) in texts) <= budget
        assert all(text in DEMO_TEXT for (text,) in texts)


def test_a_short_text_has_events_and_its_release_names_no_path(graph, tmp_path):
    path = write(tmp_path / "a.conllu", DEMO_TEXT.partition("\n\n")[0])
    settings = verbgraph.Settings(steps="events", event_model=str(STORED))
    summary = verbgraph.build(path, "hr", settings=settings)
    assert verbgraph.query("documents").rows
    assert STORED.name not in (summary.folder / "manifest.json").read_text("utf-8")


class PrintsWhenUnpickled:
    """A refusal prints nothing to stdout, so unpickling this fails the test."""

    def __reduce__(self):
        return print, ("unpickled",)


def archive(**arrays):
    np.savez(stream := io.BytesIO(), **arrays)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is not an event model"),
        (STORED.read_bytes()[:-100], "is not an event model"),
        (archive(about=np.array([PrintsWhenUnpickled()])), "is not an event model"),
        (archive(about=np.frombuffer(b'{"format": 2}', np.uint8)), "has format 2"),
        ((PACK.folder.parent / "en" / "events-paper.npz").read_bytes(), "a model for en, not hr"),
    ],
    ids=["empty", "truncated", "pickled", "later", "foreign"],
)
def test_a_bad_model_is_refused(cli, tmp_path, content, message):
    model = write(tmp_path / "m.npz", content)
    assert message in cli("build", DEMO, "--lang", "hr", "--event-model", model).refusal()


def test_a_packs_bad_time_pattern_is_named(cli, tmp_path):
    pack = shutil.copytree(PACK.folder, tmp_path / "hr")
    write(pack / "times.toml", 'dates = ["DD MOON"]')
    refusal = cli("events", write(tmp_path / "a.txt", "a"), "--lang", pack).refusal()
    assert "times.toml" in refusal
    assert "MOON" in refusal
