import itertools

import polars as pl
import pytest

import verbgraph
from tests.support import oracles
from tests.support.corpora import (
    DEMO,
    PAPER,
    contents,
    facts,
    forget_everything,
    paper_demo,
    publish_candidates,
    write,
)
from verbgraph.kg.release import curation

S, A, W, B = "similarity", "antonymy", "intensity", "happens-before"


def test_a_rejected_edge_stays_out_through_rebuilds_and_drops(graph, cli):
    verbgraph.build(DEMO, "hr", settings=PAPER)
    assert cli("curate", "reject", "hr", "Prodati", A, "kupiti", "--note", "converses").code == 0
    for step in (
        lambda: None,
        lambda: verbgraph.build(DEMO, "hr", settings=PAPER),
        lambda: verbgraph.drop("hr"),
    ):
        step()
        assert verbgraph.decisions("hr") == [
            verbgraph.Decision("kupiti", A, "prodati", "reject", "converses")
        ]
        if not verbgraph.resources():
            verbgraph.build(DEMO, "hr", settings=PAPER)
        assert ("kupiti", A, "prodati") not in facts("hr")
        assert ("kupiti", S, "prodati") in facts("hr"), "its rival now wins rule 1"
    assert "curator   reject: converses" in cli("why", "kupiti", "prodati").out


def test_undoing_every_decision_gives_back_the_same_release(demo):
    made = [
        ("add", "sijati", B, "žeti"),
        ("reject", "unajmiti", W, "kupiti"),
        ("accept", "čitati", A, "pisati"),
    ]
    releases = {verbgraph.curate("demo", *decision).release for decision in made}
    assert len(releases) == 3
    for _, *edge in made:
        undone = verbgraph.curate("demo", "undo", *edge)
    assert (undone, verbgraph.decisions("demo")) == (demo.resource, [])


def test_a_curated_edge_is_marked_in_every_export_and_in_the_precision_variant(demo, cli):
    verbgraph.curate("demo", "add", "sijati", B, "žeti", note="=seasons")
    verbgraph.curate("demo", "accept", "zagrijati", A, "ohladiti")
    marks = {
        "tsv": "\tadd\t'=seasons",
        "verbocean": "# curator's add: sijati [happens-before] žeti",
        "turtle": 'vg:curation "accept"',
        "skos": "opposite of zagrijati (curator's accept)",
        "wn-lmf": 'status="accept"',
        "graphml": ">accept</data>",
    }
    for format, mark in marks.items():
        assert mark in cli("export", "demo", "--format", format, "--variant", "precision").out
    assert "[add] =seasons" in cli("verb", "sijati").out


def test_decisions_that_came_in_a_release_survive_a_drop_and_a_rebuild(demo, graph, home, tmp_path):
    verbgraph.curate("demo", "reject", "kupiti", B, "darovati")
    verbgraph.export("demo", "release", tmp_path / "r")
    forget_everything(graph, home)
    verbgraph.load(tmp_path / "r")
    verbgraph.drop("demo")
    paper_demo()
    assert ("kupiti", B, "darovati") not in facts("demo")


def test_going_back_restores_a_release_as_it_was_and_loses_no_decision(demo, cli):
    verbgraph.curate("demo", "reject", "kupiti", B, "darovati")
    assert "curation differs" in cli("load", demo.folder).err
    assert verbgraph.resources() == [demo.resource]
    paper_demo()
    assert ("kupiti", B, "darovati") not in facts("demo")


def test_a_decision_that_a_loaded_release_brings_back_can_be_undone_again(graph, tmp_path):
    publish_candidates("t", [("a", A, "b", 1)])
    verbgraph.curate("t", "reject", "a", A, "b")
    verbgraph.export("t", "release", tmp_path / "r")
    undone = verbgraph.curate("t", "undo", "a", A, "b")
    verbgraph.load(tmp_path / "r")
    assert verbgraph.curate("t", "undo", "a", A, "b") == undone


def test_decisions_apply_to_loaded_pairs_too(graph, tmp_path):
    pairs = write(tmp_path / "p.tsv", f"verb1\trelation\tverb2\na\t{W}\tb\nc\t{A}\td\n")
    verbgraph.load(pairs)
    verbgraph.curate("p", "reject", "d", A, "c")
    verbgraph.load(pairs)
    assert facts("p") == {("a", W, "b")}


def test_every_mix_of_candidates_and_decisions_agrees_with_the_obvious_rules(graph, tmp_path):
    candidates, decisions = {}, {}
    mixes = itertools.product(
        itertools.product([None, 1, 2], repeat=3),
        itertools.product([None, "accept", "reject"], repeat=4),
    )
    for number, (scores, verdicts) in enumerate(mixes):
        a, b = f"a{number}", f"b{number}"
        keys = [(a, S, b), (a, A, b), (b, W, a), (a, W, b)]
        decided = {key: verdict for key, verdict in zip(keys, verdicts, strict=True) if verdict}
        if scores == (None,) * 3:
            table = pl.DataFrame(
                [(*k, v, None) for k, v in decided.items()],
                ["source", "relation", "target", "verdict", "note"],
                orient="row",
            )
            if decided:
                assert bool(len(curation.contradictions(table))) != oracles.satisfiable(decided)
        if oracles.satisfiable(decided):
            candidates |= {key: score for key, score in zip(keys, scores, strict=False) if score}
            decisions |= decided
    publish_candidates("t", [(*key, score) for key, score in candidates.items()])
    rows = "".join(",".join((*key, verdict)) + "\n" for key, verdict in decisions.items())
    verbgraph.curate_from("t", write(tmp_path / "d.csv", "verb1,relation,verb2,decision\n" + rows))
    assert facts("t") == oracles.curated(candidates, decisions)


def test_an_export_with_a_decision_column_and_the_list_of_decisions_both_import(
    demo, graph, home, cli, tmp_path
):
    header, first, *rest = cli("export", "demo", "--format", "tsv").out.splitlines()
    sheet = "\n".join([header + "\tDecision\tNote", first + '\tReject\t"two\nlines"', *rest])
    assert cli("curate", "import", "demo", write(tmp_path / "a.tsv", sheet)).code == 0
    (decision,) = verbgraph.decisions("demo")
    assert (decision.verb1, decision.decision, decision.note) == (
        first.split()[0],
        "reject",
        "two\nlines",
    )
    listed = write(tmp_path / "b.tsv", cli("curate", "list", "demo", "--format", "tsv").out)
    forget_everything(graph, home)
    paper_demo()
    verbgraph.curate_from("demo", listed)
    assert verbgraph.decisions("demo") == [decision]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"a;{S};b;maybe", "d.csv:3: 'maybe'"),
        (f"y;{S};x;reject", "d.csv:3: 'reject' differs"),
        (f";{S};b;add", "d.csv:3: verb1 is empty"),
        pytest.param(f"a;{S};{'b' * 9000};add", "d.csv:3: verb2 is over 1,000", id="long"),
    ],
)
def test_a_sheet_with_a_wrong_row_records_nothing(demo, cli, tmp_path, row, cause):
    sheet = write(tmp_path / "d.csv", f"verb1;relation;verb2;decision\nx;{S};y;add\n{row}\n")
    assert cause in cli("curate", "import", "demo", sheet).refusal()
    assert not verbgraph.decisions("demo")


def test_a_damaged_or_newer_journal_is_never_overwritten(graph, home, cli):
    journal = home / "curation" / "demo.json"
    for text, cause in (('{"format": 99}', "Upgrade"), ("{", "cannot be read")):
        write(journal, text)
        assert cause in cli("demo").refusal()
        assert journal.read_text() == text


def test_curation_is_not_applied_to_another_language(demo, cli, tmp_path):
    verbgraph.curate("demo", "accept", "kupiti", A, "prodati")
    english = write(tmp_path / "en.txt", "buy [opposite-of] sell :: 1")
    assert "curation in language hr" in cli("load", english, "--name", "demo").refusal()


def test_a_loaded_self_loop_can_be_rejected(graph, tmp_path):
    verbgraph.load(write(tmp_path / "t.txt", "a [similar] a :: 1\na [similar] b :: 1"))
    assert verbgraph.check("t")
    verbgraph.curate("t", "reject", "a", S, "a")
    assert (facts("t"), verbgraph.check("t")) == ({("a", S, "b")}, [])


@pytest.fixture(scope="class")
def before(class_graph, home):
    paper_demo()
    return verbgraph.curate("demo", "accept", "kupiti", A, "prodati"), contents(home / "curation")


class TestAfterOneDecision:
    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            (f"reject demo kupit {A} prodati", "Did you mean: kupiti"),
            (f"reject demo darovati {B} kupiti", "has no 'darovati happens before kupiti'"),
            ("add demo a likes b", "'likes' is not a relation"),
            (f"add demo a {S} a", "on both sides"),
            (f"add none a {S} b", "no resource 'none'"),
            (f"undo demo kupiti {B} darovati", "no decision"),
            (f"add demo prodati {W} kupiti", "contradicts"),
        ],
    )
    def test_a_wrong_decision_changes_nothing(self, before, cli, home, arguments, cause):
        assert cause in cli("curate", *arguments.split()).refusal()
        assert (*verbgraph.resources(), contents(home / "curation")) == before
