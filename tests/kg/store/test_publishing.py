import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import polars as pl
import pytest

import verbgraph
from tests.support import dying_build
from tests.support.corpora import AS_PAPER, DEMO, ROOT, publish_candidates
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.release.about import About
from verbgraph.kg.release.tables import Release
from verbgraph.kg.store.publishing import publishing
from verbgraph.kg.store.staging import stage_tables
from verbgraph.release.reading import read_whole

OLD = [("kupiti", "happens-before", "staro", 7)]


def visible(graph):
    """What a linguist's own Cypher sees."""
    (row,) = graph.read(
        "RETURN COUNT { (:Resource) } AS resources, COUNT { (:Verb) } AS verbs, "
        "COUNT { (:Verb)-->() } AS edges, COUNT { (:Verb {lemma: 'kupiti'}) } AS kupiti"
    )
    return row


def builds(graph):
    return len(graph.read("MATCH (n) RETURN DISTINCT n.build"))


def cut_off(number, steps):
    """Let no statement through from that one on. To Neo4j this is a kill, but it starts sooner."""

    def refuse(reached):
        if reached >= number:
            raise SystemExit

    try:
        dying_build.build(steps, refuse)
    except SystemExit:
        return True
    return False


def signalled(fatal, number, steps):
    command = [sys.executable, dying_build.__file__, str(int(fatal)), str(number), steps]
    code = subprocess.run(command, capture_output=True, timeout=120).returncode
    assert code in (0, -fatal)
    return code != 0


def some_statements(commit):
    return [commit // 2, commit - 1, commit + 2]


# Dropping an index makes Neo4j plan every query anew, so this comes first.
def test_builds_at_once_do_not_corrupt_each_other(graph):
    graph.write("DROP CONSTRAINT verbgraph_lock IF EXISTS")  # as on a server's first use
    graph.write("DROP INDEX verbgraph_build IF EXISTS")
    command = [sys.executable, "-m", "verbgraph", "build", DEMO, "--lang=hr", *AS_PAPER, "--name"]
    running = [subprocess.Popen([*command, name], stdout=subprocess.DEVNULL) for name in "aab"]
    assert [process.wait(120) for process in running] == [0, 0, 0]
    assert visible(graph) == {"resources": 2, "verbs": 2 * 54, "edges": 2 * 71, "kupiti": 2}
    assert builds(graph) == 2


@pytest.mark.parametrize(
    ("dies", "statements", "steps"),
    [
        (cut_off, lambda commit: range(1, commit + 5), "relations"),
        (partial(signalled, signal.SIGKILL), some_statements, "relations"),
        (partial(signalled, signal.SIGINT), some_statements, "relations,events"),
    ],
    ids=["cut off", "killed", "interrupted"],
)
def test_a_build_killed_at_any_step_leaves_one_whole_release(graph, dies, statements, steps):
    publish_candidates("t", OLD)
    old = visible(graph)
    commit = dying_build.build(steps)
    new = visible(graph)
    for number in statements(commit):
        publish_candidates("t", OLD)
        assert builds(graph) == 1, "the next run cleans up"
        assert dies(number, steps)
        found = visible(graph), len(verbgraph.verb("kupiti")[0].edges)
        assert found == ((new, 6) if number > commit else (old, 1))


def test_a_second_writer_waits_and_does_not_sweep_the_first_away(graph):
    draft = Release.of(About("first", "hr", "paper"), {"verb": pl.DataFrame({"lemma": ["mine"]})})
    with ThreadPoolExecutor(1) as pool, publishing(graph, SILENT) as (build, _):
        stage_tables(graph, build, draft, SILENT)
        second = pool.submit(publish_candidates, "second", OLD)
        with pytest.raises(TimeoutError):
            second.result(timeout=1.5)
        assert graph.read("MATCH (n {lemma: 'mine'}) RETURN n")
        assert visible(graph)["verbs"] == 0
    assert second.result().name == "second"


def test_a_read_is_repeated_when_its_release_is_replaced(graph):
    publish_candidates("t", OLD)
    seen = []

    def read(now):
        seen.append(now[0].release)
        if len(seen) == 1:
            publish_candidates("t", [*OLD, ("a", "antonymy", "b", 1)])
        return seen[-1]

    assert read_whole(graph, read) == verbgraph.resources()[0].release != seen[0]


def test_queries_never_see_a_swap_half_done(graph):
    def publish(score):  # an unchanged release would not be swapped in
        rows = [(f"a{n}", "happens-before", f"b{n}", score) for n in range(1_500)]
        return publish_candidates("t", rows).release

    publish(1)
    seen = set()
    with ThreadPoolExecutor(1) as pool:
        rebuilding = pool.submit(lambda: {publish(score) for score in range(2, 6)})
        while not rebuilding.done():
            seen.update(verbgraph.query(cypher="MATCH (v:Verb) RETURN count(v.lemma)").rows)
        assert len(rebuilding.result()) == 4
    assert seen == {(3_000,)}


def test_many_edges_go_in_and_come_out_unchanged(graph):
    rng = random.Random(0)
    pairs = {(f"a{int(rng.expovariate(0.004))}", f"b{rng.randrange(700)}") for _ in range(30_000)}
    rows = [(a, "happens-before", b, rng.randrange(1, 999)) for a, b in sorted(pairs)]
    publish_candidates("t", rows)
    table = verbgraph.relations("t").select("verb1", "relation", "verb2", "frequency")
    assert sorted(table.rows()) == rows


def test_other_peoples_nodes_are_never_touched(graph):
    graph.write(
        "CREATE (:Verb {lemma: 'kupiti', resource: 't', build: 'x'})-[:SIMILAR_TO]->"
        "(:Verb {lemma: 'tuđe', resource: 't'}), (:Resource {name: 't'}), (:StagedVerb)"
    )
    everything = (
        "MATCH (n) RETURN labels(n), properties(n), COUNT { (n)--() } ORDER BY elementId(n)"
    )
    before = graph.read(everything)
    publish_candidates("t", [("kupiti", "antonymy", "staro", 1)])
    publish_candidates("t", OLD)
    assert [len(page.edges) for page in verbgraph.verb("kupiti")] == [1]
    assert len(verbgraph.relations("t")) == 1
    verbgraph.drop("t")
    assert graph.read(everything) == before


def test_a_graph_stored_in_format_1_opens_whole(graph, cli):
    graph.write((ROOT / "tests" / "data" / "graph-format-1.cypher").read_text("utf-8"))
    assert [(resource.name, resource.relations) for resource in verbgraph.resources()] == [
        ("hr", 1)
    ]
    kept, dropped = verbgraph.why("kupiti", "prodati")
    assert (kept.relation, kept.evidence[0].text) == ("antonymy", "Kupi ili prodaj!")
    assert (dropped.relation, dropped.patterns) == ("similarity", {"X i Y": 1})
    assert graph.read("MATCH ()-[r:OPPOSITE_OF]->() RETURN r.basis AS b") == [{"b": "attested"}]
    assert [decision.note for decision in verbgraph.decisions("hr")] == ["not always"]
    assert "kupiti [opposite-of] prodati :: 2.0" in cli("export", "hr", "--format", "verbocean").out


def test_a_newer_format_is_refused_and_left_alone(demo, graph, cli):
    graph.write("MATCH (r:Resource) SET r.format = 99")
    before = visible(graph)
    for command in (["list"], ["build", DEMO, "--lang=hr", *AS_PAPER], ["drop", "demo"]):
        assert "Upgrade verbgraph" in cli(*command).refusal()
    assert visible(graph) == before
