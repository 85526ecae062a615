import json
import subprocess
import sys
import unicodedata

import pytest

import verbgraph
from tests.support.corpora import DEMO, PAPER, publish_candidates


def test_verb_reads_a_directed_relation_from_either_end(demo, cli):
    assert ["weaker", "than", "kupiti"] in [
        x.split()[:3] for x in cli("verb", "unajmiti").out.split("\n")
    ]
    rows = json.loads(cli("verb", "kupiti", "--format", "json").out)
    assert (rows[0]["verb2"], rows[0]["relation"], rows[0]["frequency"]) == (
        "prodati",
        "antonymy",
        4,
    )
    assert len(cli("verb", "kupiti", "--format", "tsv").out.splitlines()) == len(rows) + 1


def test_a_lemma_may_be_typed_in_any_case_and_normal_form(demo):
    assert verbgraph.verb(unicodedata.normalize("NFD", " Čitati")) == verbgraph.verb("čitati")


def test_why_shows_the_evidence_and_what_was_dropped(demo, cli):
    out = cli("why", "čitati", "pisati").out
    assert out.startswith("demo: čitati similar to pisati\n")
    assert "X i Y (3); X te Y (1)" in out
    assert "Djeca rado čitaju i pišu priče.\n              demo.conllu:381 (demo-37)" in out
    assert "čitati opposite of pisati (dropped)" in out
    assert verbgraph.why("čitati", "pisati") == verbgraph.why("pisati", "čitati")


def test_why_says_when_there_is_no_relation(demo, cli):
    outcome = cli("why", "čitati", "kupiti")
    assert (outcome.code, "have no relation" in outcome.out) == (0, True)


@pytest.mark.parametrize(("typed", "meant"), [("citati", "čitati"), ("kupit", "kupiti")])
def test_an_unknown_verb_gets_suggestions(demo, cli, typed, meant):
    assert f"Did you mean: {meant}" in cli("verb", typed).refusal()
    assert f"Did you mean: {meant}" in cli("why", "pisati", typed).refusal()


def test_resources_stay_apart_and_drop_removes_one(demo, graph, cli):
    verbgraph.build(DEMO, "hr", settings=PAPER)
    assert [row["name"] for row in json.loads(cli("list", "--format", "json").out)] == [
        "demo",
        "hr",
    ]
    assert len(verbgraph.verb("kupiti")) == 2
    assert [page.resource for page in verbgraph.verb("kupiti", name="hr")] == ["hr"]
    assert cli("drop", "hr").code == 0
    assert verbgraph.resources() == [demo.resource]
    assert "Use one of: demo" in cli("drop", "hr").refusal()
    verbgraph.drop("demo")
    assert not graph.read("MATCH (n) RETURN n")
    assert "verbgraph demo" in cli("verb", "kupiti").refusal()


def test_corpus_text_stays_text(graph, cli):
    odd = "a'}) detach delete n // [bold]\x1b[2jti"
    publish_candidates("t", [(odd, "happens-before", "=b", 1)])
    assert verbgraph.verb(odd)[0].edges[0].verb1 == odd
    page = cli("verb", "=b").out
    assert "[bold]" in page
    assert "\x1b" not in page
    assert "\t'=b\t" in cli("verb", "=b", "--format", "tsv").out


def test_a_lookup_by_lemma_uses_an_index(demo, graph):
    with graph.session() as session:
        plan = session.run("EXPLAIN MATCH (v:Verb {lemma: 'kupiti'}) RETURN v").consume().plan
    assert "NodeIndexSeek" in str(plan)


def test_help_and_lookups_do_not_wait_for_heavy_libraries(demo):
    def imported(*arguments):
        command = [sys.executable, "-X", "importtime", "-m", "verbgraph", *arguments]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return {line.split("|")[-1].strip() for line in log.splitlines()}

    assert imported("--help") & {"typer", "neo4j", "polars", "scipy"} == {"typer"}
    assert imported("verb", "kupiti") & {"neo4j", "polars", "scipy"} == {"neo4j"}
