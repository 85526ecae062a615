import itertools
import random

import pytest

import verbgraph
from tests.support import oracles
from tests.support.corpora import publish_candidates
from verbgraph.queries import CHECKS, LIBRARY, LOOKUPS, RULES, SPARQL, STEPS

S, A, W, B = "similarity", "antonymy", "intensity", "happens-before"


def refine(*candidates):
    """Return the edges and the dropped candidates between a and b, with their rule's number."""
    publish_candidates("t", candidates)
    edges = verbgraph.why("a", "b")
    rows = [
        (e.dropped, (e.verb1, e.relation, e.verb2, e.confidence, int(e.rule[0]))) for e in edges
    ]
    return tuple({row for dropped, row in rows if dropped == flag} for flag in (False, True))


@pytest.mark.usefixtures("graph")
class TestEachRule:
    def test_1_the_higher_score_wins(self):
        assert refine(("a", S, "b", 2), ("b", A, "a", 3)) == (
            {("a", A, "b", 3, 1)},
            {("a", S, "b", 2, 1)},
        )

    def test_1_similarity_wins_a_tie(self):
        assert refine(("a", A, "b", 2), ("a", S, "b", 2)) == (
            {("a", S, "b", 2, 1)},
            {("a", A, "b", 2, 1)},
        )

    def test_2_a_similar_pair_keeps_its_intensity(self):
        kept, dropped = refine(("a", S, "b", 1), ("b", W, "a", 5))
        assert (kept, dropped) == ({("a", S, "b", 1, 1), ("b", W, "a", 5, 2)}, set())

    def test_3_intensity_gives_similarity_its_score_and_evidence(self):
        assert refine(("b", W, "a", 5)) == ({("a", S, "b", 5, 3), ("b", W, "a", 5, 3)}, set())
        assert [edge.evidence[0].text for edge in verbgraph.why("a", "b")] == ["b a", "b a"]

    def test_3_antonyms_have_no_intensity(self):
        assert refine(("a", A, "b", 1), ("a", W, "b", 5)) == (
            {("a", A, "b", 1, 1)},
            {("a", W, "b", 5, 3)},
        )

    def test_4_happens_before_stays_beside_anything(self):
        kept, _ = refine(("a", A, "b", 9), ("a", B, "b", 1), ("b", B, "a", 2))
        assert kept == {("a", A, "b", 9, 1), ("a", B, "b", 1, 4), ("b", B, "a", 2, 4)}


@pytest.mark.parametrize("seed", [1, 2])
def test_every_mix_of_candidates_in_any_row_order_agrees_with_the_obvious_rules(graph, seed):
    candidates = {}
    for pair, scores in enumerate(itertools.product([None, 1, 2], repeat=6)):
        a, b = f"a{pair // 27}", f"b{pair % 27}"
        keys = [(a, S, b), (a, A, b), (a, W, b), (b, W, a), (a, B, b), (b, B, a)]
        candidates |= {key: score for key, score in zip(keys, scores, strict=True) if score}
    rows = [(*key, score) for key, score in candidates.items()]
    random.Random(seed).shuffle(rows)
    publish_candidates("t", rows)

    pages = [verbgraph.verb(f"a{number}")[0] for number in range(27)]
    edges = [
        ((e.verb1, e.relation, e.verb2), (e.confidence, int(e.rule[0])))
        for page in pages
        for e in page.edges
    ]
    assert sorted(edges) == sorted(oracles.refined(candidates).items())
    assert not graph.read("MATCH ()-[c:CANDIDATE]->() WHERE c.dropped IS NULL RETURN c")


@pytest.mark.parametrize(
    ("check", "edge"),
    [
        ("similar-and-opposite", "(b)-[:OPPOSITE_OF]->(a)"),
        ("intensity-without-similarity", "(a)-[:WEAKER_THAN]->(c)"),
        ("self-loop", "(a)-[:HAPPENS_BEFORE]->(a)"),
    ],
)
def test_each_check_finds_its_conflict(graph, cli, check, edge):
    publish_candidates("t", [("a", S, "b", 1), ("b", B, "c", 1)])
    assert cli("check", "t").code == 0
    graph.write(f"MATCH (a {{lemma: 'a'}}), (b {{lemma: 'b'}}), (c {{lemma: 'c'}}) CREATE {edge}")
    assert [conflict.check for conflict in verbgraph.check("t")] == [check]
    assert cli("check", "t").code == 1


def test_a_release_that_fails_a_check_is_not_published(graph):
    before = publish_candidates("t", [("a", S, "b", 1)])
    with pytest.raises(verbgraph.CheckError, match="self-loop"):
        publish_candidates("t", [("c", B, "c", 1)])
    assert verbgraph.resources() == [before]
    assert not graph.read("MATCH (n {lemma: 'c'}) RETURN n")


def test_every_query_file_says_what_it_is_for():
    assert len(RULES) == 5
    assert all(
        q.summary for qs in (RULES, STEPS, CHECKS, LOOKUPS, LIBRARY, SPARQL) for q in qs.values()
    )
