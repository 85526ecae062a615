"""A drawing has the edges that its answer states, in their true direction and status."""

import verbgraph
from tests.queries.test_library import ANSWERS, CANDIDATES, A, B
from tests.support.corpora import facts, publish_candidates, write
from tests.support.timelines import timeml
from verbgraph.querying.drawing import drawing_of
from verbgraph.querying.table import in_words


def edges_of(answer, example=None):
    """Return each edge as source, relation, target, label and whether it is dashed."""
    if not (drawing := drawing_of(answer, "t", example)):
        return set()
    label = {id: node["label"] for id, node in drawing.nodes.items()}
    found = set()
    for edge in drawing.edges:
        ends = label[edge["source"]], label[edge["target"]]
        source, target = ends if edge["directed"] else sorted(ends)
        found.add((source, edge["tone"], target, edge["label"], edge["absent"]))
    return found


def named(name, **given):
    given["resource"] = "t"
    return edges_of(verbgraph.query(name, given), verbgraph.query_example(name, given))


def test_solid_edges_are_in_the_graph_and_dashed_ones_are_not(graph):
    publish_candidates("t", CANDIDATES)
    publish_candidates("other", [("x", A, "b", 1)])
    verbgraph.curate("t", "reject", "p", B, "r")
    live, undrawn = facts("t"), set()
    for name, *pairs in (words.split() for words, _ in ANSWERS):
        if not (edges := named(name, **dict(pair.split("=") for pair in pairs))):
            undrawn.add(name)
        assert all((edge[:3] in live) != edge[4] for edge in edges), name
    assert undrawn == {"evidence", "relation-counts", "frequent-verbs", "verbs-starting"}
    assert named("decisions") == {("p", B, "r", "rejected", True)}
    assert named("what-precedes", lemma="q") == {("p", B, "q", "", False)}

    def own(returned, type="HAPPENS_BEFORE"):
        text = f"MATCH p = (a:Verb {{resource: 't'}})<-[e:{type}]-(b {{lemma: 'p'}}) RETURN "
        return verbgraph.query(cypher=text + returned)

    assert edges_of(own("a.lemma, type(e), b.lemma")) == set()
    assert edges_of(own("a, e, b")) == {("p", B, "a", "", False), ("p", B, "q", "", False)}
    assert ("p", B, "r", "rejected", True) in edges_of(own("e", "CANDIDATE"))
    assert edges_of(own("e", "DECISION")) == {("p", B, "r", "rejected", True)}
    assert ("(q)<-[HAPPENS_BEFORE]-(p)", "p, q") in in_words(own("p, [b, a]")).rows


def test_a_temporal_link_keeps_its_edges_type(graph, tmp_path):
    links = [(1, "BEFORE", 2), (3, "AFTER", 2)]
    verbgraph.load(write(tmp_path / "d.tml", timeml(links)), name="t", lang="en")
    answer = verbgraph.query(cypher="MATCH ()-[link {type: 'AFTER'}]->() RETURN link")
    ((link,),) = answer.rows
    assert (link["type"], link["type_property"]) == ("BEFORE", "AFTER")
    assert in_words(answer).rows == [("BEFORE",)]
    assert named("implied-links", document="d") == {("Went", None, "Went", "BEFORE implied", True)}
