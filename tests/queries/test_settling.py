"""What `best` adds to the paper's refinement."""

import contextlib
import itertools
import random
import shutil

import networkx as nx
import pytest

import verbgraph
from tests.support import oracles
from tests.support.corpora import facts, publish_candidates
from verbgraph.loaders.release import read_release_folder

S, A, W, B = "similarity", "antonymy", "intensity", "happens-before"
CYCLE = [("a", W, "b", 3), ("b", W, "c", 2), ("c", W, "a", 1), ("a", B, "b", 2), ("b", B, "a", 1)]


def directed(name):
    return {fact for fact in facts(name) if fact[1] in (W, B)}


def settled(candidates):
    """List every cycle, and take out its least confident edges."""
    edges = {key: score for key, (score, _) in oracles.refined(candidates).items()}
    losers = set()
    for relation, longest in ((B, 2), (W, None)):
        graph = nx.DiGraph([(a, b) for a, kind, b in edges if kind == relation])
        for cycle in nx.simple_cycles(graph, longest):
            keys = [(a, relation, b) for a, b in itertools.pairwise([*cycle, cycle[0]])]
            losers |= {key for key in keys if edges[key] == min(map(edges.get, keys))}
    return set(edges) - losers, losers


def test_random_graphs_in_any_row_order_agree_with_listing_the_cycles(graph):
    rng, candidates = random.Random(0), {}
    for group in range(25):
        for a, b in itertools.permutations([f"{letter}{group}" for letter in "abcdef"], 2):
            for relation, share in ((W, 0.3), (B, 0.4), (A, 0.1 * (a < b)), (S, 0.2 * (a < b))):
                if rng.random() < share:
                    candidates[a, relation, b] = rng.randint(1, 5)
    kept, losers = settled(candidates)
    assert {relation for _, relation, _ in losers} == {W, B}
    rows, releases = [(*key, score) for key, score in candidates.items()], set()
    for _ in range(2):
        rng.shuffle(rows)
        releases.add(publish_candidates("t", rows, "best").release)
        assert facts("t") == kept
    assert len(releases) == 1
    dropped = graph.read(
        "MATCH (a)-[c:CANDIDATE {dropped: true}]->(b) WHERE c.rule =~ '[67].*' "
        "RETURN a.lemma, c.relation, b.lemma"
    )
    assert {tuple(row.values()) for row in dropped} == losers


def test_the_papers_method_keeps_cycles(graph):
    publish_candidates("t", CYCLE, "paper")
    assert directed("t") == {row[:3] for row in CYCLE}


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (("accept", "c", W, "a"), {("c", W, "a"), ("a", W, "b"), ("a", B, "b")}),
        (("accept", "b", B, "a"), {("a", W, "b"), ("b", W, "c"), ("b", B, "a")}),
        (("reject", "a", B, "b"), {("a", W, "b"), ("b", W, "c"), ("b", B, "a")}),
    ],
)
def test_a_curator_outranks_the_confidence(graph, decision, expected):
    publish_candidates("t", CYCLE, "best")
    verbgraph.curate("t", *decision)
    assert directed("t") == expected


def test_why_names_the_step_that_dropped_an_edge(graph, cli):
    publish_candidates("t", CYCLE, "best")
    assert "least confident of a cycle" in " ".join(cli("why", "c", "a").out.split())


def test_deciding_one_by_one_gives_the_release_of_a_rebuild(graph, home, tmp_path):
    rng = random.Random(1)
    shares = ((W, 0.3), (B, 0.2), (A, 0.1), (S, 0.2))
    rows = [
        (a, relation, b, rng.randint(1, 5))
        for a, b in itertools.permutations("abcdefg", 2)
        for relation, share in shares
        if rng.random() < share and (a < b or relation in (W, B))
    ]
    publish_candidates("t", rows, "best")
    for turn in range(24):
        made = verbgraph.decisions("t")
        if made and turn % 4 == 3:
            undone = rng.choice(made)
            decision = ("undo", undone.verb1, undone.relation, undone.verb2)
        elif turn % 4 == 0:
            first, second = rng.sample("abcxy", 2)
            decision = ("add", first, rng.choice([W, W, B, A]), second)
        else:
            decision = (rng.choice(["accept", "reject"]), *rng.choice(rows)[:3])
        with contextlib.suppress(verbgraph.InputError):  # it contradicts an earlier one
            curated = verbgraph.curate("t", *decision)
        if turn % 8 == 2:  # the next decision has to start from the graph itself
            shutil.rmtree(home / "working", ignore_errors=True)
        if turn % 8 == 7:
            # Loading works the id out again, here from what the graph really holds.
            verbgraph.export("t", "release", tmp_path / "r", force=True)
            assert read_release_folder(tmp_path / "r").about.release == curated.release
            assert publish_candidates("t", rows, "best") == curated
    assert len(verbgraph.decisions("t")) > 5
