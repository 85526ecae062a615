"""Senses and headwords: finding, showing, exporting and curating them."""

import io
import json
import random
from dataclasses import replace
from itertools import combinations

import polars as pl
import pytest
import rdflib
from lxml import etree

import verbgraph
from tests.support.corpora import ROOT, SHARED, forget_everything, needs_shared, write
from tests.support.sense_data import NOUNS, SENSE_QUERIES, sense_corpus
from verbgraph.curation import journal
from verbgraph.kg.senses.scoring import pairwise_scores

SETTINGS = verbgraph.Settings(steps="senses,usage", min_verb_frequency=1)
ONTOLEX = rdflib.Namespace("http://www.w3.org/ns/lemon/ontolex#")


def build(folder, **sizes):
    corpus = write(folder / "corpus.conllu", sense_corpus(**sizes))
    return verbgraph.build(corpus, "hr", settings=SETTINGS).resource


def entry(name="hr"):
    """Return each sense of donijeti as its topics and its name, commonest first."""
    return [
        ({t for t, nouns in NOUNS.items() if nouns & {w.word for w in s.words}}, s.name)
        for s in verbgraph.senses("donijeti", name=name)
    ]


def exported(format, **options):
    verbgraph.export("hr", format, stream := io.BytesIO(), **options)
    return stream.getvalue()


@pytest.fixture(scope="class")
def built(class_graph, tmp_path_factory):
    return build(tmp_path_factory.mktemp("corpus"))


@pytest.mark.usefixtures("built")
class TestReading:
    def test_each_topic_is_a_sense_with_its_own_lines_and_verbs(self, cli):
        assert entry() == [({"law"}, None), ({"drink"}, None), ({"news"}, None)]
        rows = json.loads(cli("senses", "Donijeti", "--format", "json").out)
        assert list(rows[0])[:6] == ["sense", "headword", "share", "words", "similar", "example"]
        assert [(row["sense"], row["count"]) for row in rows] == [("1", 120), ("2", 70), ("3", 40)]
        assert set(rows[1]["similar"].split(", ")) == {"piti", "natočiti", "proliti"}
        # The pack knows too few of these verbs to name a relation.
        assert set(rows[1]["similar_basis"].split(", ")) == {"alike"}
        lines = verbgraph.uses("donijeti", sense="2").lines
        assert len(lines) == 70
        assert {line.right.split()[0] for line in lines} == NOUNS["drink"]
        assert rows[1]["example"] in {line.left + line.verb + line.right for line in lines}
        assert "1, 2, 3" in cli("uses", "donijeti", "--sense", "7").refusal()
        assert verbgraph.senses("kihnuti") == []

    def test_only_a_meaning_of_its_own_makes_a_headword(self, cli):
        found = verbgraph.query("headwords").rows
        assert [tuple(row[:3]) for row in found] == [
            ("vratiti se", "vratiti", 50),
            ("doći do", "doći", 20),
        ]
        assert "headwords are: usvojiti" in cli("verb", "usvojiti se").refusal()

    def test_a_headword_is_looked_up_like_a_verb(self, cli):
        (page,) = verbgraph.verb(" Se  vratiti")
        assert (page.lemma, page.verb, page.frequency) == ("vratiti se", "vratiti", 50)
        shown = cli("verb", "vratiti").out
        assert shown.index("vratiti se\n") < shown.index("dug")
        assert "dug" not in cli("verb", "vratiti se").out
        sketch = verbgraph.sketch("vratiti se")
        assert (
            sum(c.count for c in sketch.collocations if c.marker == "u") == sketch.frequency == 50
        )
        assert "object" not in {c.slot for c in sketch.collocations}
        assert len(verbgraph.uses("doći do").lines) == 20
        assert [found.lemma for found in verbgraph.search("vrat")] == ["vratiti", "vratiti se"]

    def test_each_query_has_a_twin(self):
        with verbgraph.open_sparql("hr") as session:
            for name in SENSE_QUERIES:
                given = {} if name == "headwords" else {"lemma": "donijeti"}
                answer = verbgraph.query(name, given)
                assert answer.rows
                assert session.query(name, given) == answer

    def test_exports_give_a_headword_its_own_entry(self):
        rdf = rdflib.Graph().parse(data=exported("turtle"))
        (own,) = rdf.subjects(rdflib.RDFS.label, rdflib.Literal("doći do", lang="hr"))
        assert (rdf.value(own, ONTOLEX.sense), rdflib.RDF.type, ONTOLEX.LexicalSense) in rdf
        wordnet = etree.fromstring(exported("wn-lmf"))
        assert wordnet.xpath("//*[Lemma/@writtenForm='vratiti se']/Sense/Count/text()") == ["50"]

    @needs_shared
    def test_the_wordnet_passes_its_dtd(self):
        verbgraph.curate_sense("hr", "rename", "piti", 1, title="<drink> & \x01")
        dtd = etree.DTD(next((SHARED / "formats").rglob("WN-LMF*.dtd")))
        assert dtd.validate(etree.fromstring(exported("wn-lmf"))), dtd.error_log


def test_decisions_take_effect_can_be_undone_and_follow_their_senses(graph, cli, tmp_path):
    first = build(tmp_path)
    assert verbgraph.sparql("hr", "senses", {"lemma": "donijeti"}).rows
    assert cli("curate", "sense", "rename", "hr", "donijeti", "1", "Enact").code == 0
    verbgraph.curate_sense("hr", "merge", "donijeti", 3, "2", title="fetch", curator="me")
    verbgraph.curate_sense("hr", "hide", "vratiti se", 1)
    decided = [({"law"}, "Enact"), ({"drink", "news"}, "fetch")]
    assert entry() == decided
    assert {line.sense for line in verbgraph.uses("donijeti", sense="FETCH").lines} == {"2+3"}
    assert [found.lemma for found in verbgraph.search("vrat")] == ["vratiti"]
    for lemma in ({"lemma": "donijeti"}, {"lemma": "vratiti"}):
        assert verbgraph.sparql("hr", "senses", lemma) == verbgraph.query("senses", lemma)
    assert "different senses" in cli("curate", "sense", "merge", "hr", "donijeti", 2, 3).refusal()
    assert "name" in cli("curate", "sense", "rename", "hr", "donijeti", 1, "fetch").refusal()

    # What was spliced in is what a build makes, and it loads again from RDF.
    (spliced,) = verbgraph.resources()
    (tmp_path / "hr.ttl").write_bytes(exported("turtle", whole=True))
    assert verbgraph.load(tmp_path / "hr.ttl", name="copy")[0].release == spliced.release
    verbgraph.curate_sense("copy", "undo", "donijeti", "fetch")
    assert entry("copy") == [({"law"}, "Enact"), ({"drink"}, None), ({"news"}, None)]
    journal.path_of("hr").unlink()
    assert build(tmp_path).release == spliced.release != first.release

    build(tmp_path, law=40, drink=60, news=110, seed=1)
    assert entry() == decided[::-1]
    assert [sense.headword for sense in verbgraph.senses("vratiti", name="hr")] == ["vratiti"]
    verbgraph.curate_sense("hr", "undo", "vratiti")
    assert len(verbgraph.senses("vratiti se", name="hr")) == 1
    assert [d.decision for d in verbgraph.decision_history("hr")][-2:] == ["hide", "undo"]

    # A name does not pass to another sense when its own is gone.
    build(tmp_path, law=0)
    assert entry() == decided[1:]
    assert [d.applies_to for d in verbgraph.sense_decisions("hr")] == [None, "1, 2"]


def test_a_colleagues_senses_are_told_from_yours(graph, cli, tmp_path):
    first = build(tmp_path)
    verbgraph.curate_sense("hr", "hide", "vratiti se", 1)
    verbgraph.curate_sense("hr", "rename", "donijeti", 1, title="theirs")
    verbgraph.export("hr", "release", theirs := tmp_path / "theirs")
    journal.path_of("hr").unlink()
    assert [d.action for d in verbgraph.sense_decisions("hr")] == ["rename", "hide"]
    verbgraph.load(f"hr@{first.release}")
    verbgraph.curate_sense("hr", "rename", "donijeti", 1, title="mine")
    changes = verbgraph.diff("hr", theirs).filter(verb1="donijeti", change="decided")
    assert changes.select("verb2", "old_decision", "new_decision").rows() == [
        ("1: mine", "rename", None),
        ("1: theirs", None, "rename"),
    ]

    assert "1 decision(s) that are not yours" in cli("load", theirs).err
    assert [(d.verb2, d.applied) for d in verbgraph.decision_history("hr")] == [("1: mine", False)]
    adoption = verbgraph.adopt_decisions("hr")
    assert (adoption.adopted, [d.verb2 for d in adoption.disagreements]) == (1, ["1: theirs"])
    assert entry()[0] == ({"law"}, "mine")


def test_a_rejected_relation_leaves_the_senses_until_it_is_undone(graph, tmp_path):
    def named():
        """List the verbs similar to donijeti's senses, which every way of reading must agree on."""
        found = sorted(v.lemma for sense in verbgraph.senses("donijeti") for v in sense.similar)
        answer = verbgraph.query("similar-by-sense", {"lemma": "donijeti"})
        assert verbgraph.sparql("hr", "similar-by-sense", {"lemma": "donijeti"}) == answer
        assert sorted(row[2] for row in answer.rows) == found
        return found

    def wordnet_links():
        return len(etree.fromstring(exported("wn-lmf")).xpath("//SynsetRelation"))

    first = build(tmp_path)
    before, links = named(), wordnet_links()
    assert "piti" in before
    verbgraph.curate("hr", "reject", "piti", "similarity", "donijeti")
    assert named() == [verb for verb in before if verb != "piti"]
    assert not [v for s in verbgraph.senses("piti") for v in s.similar if v.lemma == "donijeti"]
    assert wordnet_links() == links - 2
    merged = verbgraph.curate_sense("hr", "merge", "donijeti", 2, 3)
    assert "piti" not in named()
    # A build and the stored patches both give what was spliced in.
    assert verbgraph.diff("hr", f"hr@{merged.release}").is_empty()
    assert build(tmp_path).release == merged.release

    verbgraph.curate("hr", "undo", "piti", "similarity", "donijeti")
    assert named() == before
    assert verbgraph.curate_sense("hr", "undo", "donijeti").release == first.release


def test_decisions_follow_a_lemma_that_a_build_merges(graph, tmp_path):
    # The tagger has misspelt the lemma in all uses with a drink.
    sentences = sense_corpus(drink=40, news=0).split("\n\n")
    misspelt = [
        each.replace("Donijeti\tdonijeti", "Donese\tdoneseti")
        if NOUNS["drink"] & set(each.split())
        else each
        for each in sentences
    ]
    corpus = write(tmp_path / "a.conllu", "\n\n".join(misspelt))
    verbgraph.build(corpus, "hr", settings=replace(SETTINGS, trust_lemmas=True))
    verbgraph.curate_sense("hr", "rename", "doneseti", 1, title="fetch")
    verbgraph.build(corpus, "hr", settings=SETTINGS)
    assert entry() == [({"law"}, None), ({"drink"}, "fetch")]
    assert [(d.verb, d.applies_to) for d in verbgraph.sense_decisions("hr")] == [("donijeti", "2")]
    assert [d.applied for d in verbgraph.decision_history("hr")] == [True]
    verbgraph.curate_sense("hr", "undo", "donijeti", "fetch")
    assert (entry()[1], verbgraph.sense_decisions("hr")) == (({"drink"}, None), [])


def test_stored_decisions_apply_and_come_back_from_a_backup(graph, home, tmp_path):
    sample = ROOT / "tests" / "data" / "curation-format-2-senses.json"
    write(journal.path_of("hr"), sample.read_bytes())
    built, decided = build(tmp_path), [({"law"}, "enact"), ({"drink", "news"}, "fetch")]
    assert entry() == decided
    listed = verbgraph.sense_decisions("hr")
    assert [d.action for d in listed] == ["rename", "merge", "hide"]

    verbgraph.backup(tmp_path / "backup.zip")
    forget_everything(graph, home)
    assert [r.release for r in verbgraph.restore(tmp_path / "backup.zip")] == [built.release]
    assert (entry(), verbgraph.sense_decisions("hr")) == (decided, listed)
    assert len(verbgraph.uses("donijeti", sense="fetch").lines) == 110
    assert [sense.headword for sense in verbgraph.senses("vratiti")] == ["vratiti"]
    verbgraph.curate_sense("hr", "undo", "donijeti")
    assert len(entry()) == 3


def test_evaluation_scores_the_senses_beside_the_baselines(tmp_path):
    corpus = write(tmp_path / "corpus.conllu", sense_corpus())
    rows = "".join(f"Donijeti;{topic};{', '.join(nouns)}\n" for topic, nouns in NOUNS.items())
    gold = write(tmp_path / "gold.csv", f"verb;sense;objects\n{rows}")
    found, one, shuffled = verbgraph.evaluate_senses(corpus, "hr", gold)["f1"]
    assert (found, one) == (1, round(2 * 18 / (18 + 66), 3))
    assert shuffled < 0.6


@pytest.mark.parametrize("seed", range(5))
def test_pairwise_f1_is_that_of_counting_the_pairs(seed):
    rng = random.Random(seed)
    rows = [("v", rng.choice("abc"), rng.choice("xy")) for _ in range(20)]
    pairs = [(a[1] == b[1], a[2] == b[2]) for a, b in combinations(rows, 2)]
    expected = 2 * sum(map(all, pairs)) / sum(map(sum, pairs))
    items = pl.DataFrame(rows, ["verb", "gold", "found"], orient="row")
    assert pairwise_scores(items)["f1"].item() == pytest.approx(expected)


def test_a_merged_sense_counts_a_shared_word_in_both_members(graph, tmp_path):
    def with_subject(sentence):
        subject = "6\tsudac\tsudac\tNOUN\t_\tCase=Nom\t1\tnsubj\t_\t_"
        return f"{sentence}\n{subject}" if "Donijeti" in sentence else sentence

    corpus = "\n\n".join(map(with_subject, sense_corpus().split("\n\n")))
    verbgraph.build(write(tmp_path / "a.conllu", corpus), "hr", settings=SETTINGS)
    verbgraph.curate_sense("hr", "merge", "donijeti", 2, 3)
    (merged,) = (sense for sense in verbgraph.senses("donijeti") if sense.sense == "2+3")
    lines = verbgraph.uses("donijeti", sense="2+3").lines
    assert {word.word: word.count for word in merged.words}["sudac"] == len(lines) == 110
