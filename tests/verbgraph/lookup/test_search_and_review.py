"""Search, the review queue and documents, through the public API."""

import random
import unicodedata

import pytest

import verbgraph
from tests.support.corpora import publish_candidates, write
from tests.support.timelines import NEWS, timeml


def test_search_forgives_case_and_diacritics(graph):
    lemmas = ["čitati", "pročitati", "citirati", "gađati", "grüßen", "reći", "reci", "rećići"]
    publish_candidates("t", [(lemma, "happens-before", "x", 1) for lemma in lemmas])

    def found(text):
        return [verb.lemma for verb in verbgraph.search(text)]

    assert found(" CITA") == ["čitati", "pročitati"]
    assert found(unicodedata.normalize("NFD", "Čit")) == ["čitati", "citirati", "pročitati"]
    assert found("gadati") == found("gadjati") == found("GAĐ") == ["gađati"]
    assert found("grussen") == found("gruessen") == found("grüß") == ["grüßen"]
    assert found("reći") == ["reći", "reci", "rećići"]
    assert found("reci") == ["reci", "reći", "rećići"]
    assert found(".*") == found("žeti") == []
    verbgraph.curate("t", "add", "žeti", "antonymy", "x")
    assert found("zeti") == ["žeti"]
    verbgraph.curate("t", "undo", "žeti", "antonymy", "x")
    assert found("zeti") == []


def test_the_queue_is_the_undecided_relations_whatever_is_decided(graph):
    rng = random.Random(0)
    kinds = ("similarity", "antonymy", "intensity", "happens-before")
    rows = {(a, rng.choice(kinds), b) for a in "abcd" for b in "efg" for _ in range(3)}
    publish_candidates("t", [(*row, rng.randint(1, 3)) for row in sorted(rows)])

    def paged(**filters):
        queue = verbgraph.review_queue("t", limit=7, **filters)
        edges = list(queue.edges)
        while queue.last:
            queue = verbgraph.review_queue("t", limit=7, after=queue.last, **filters)
            edges += queue.edges
        assert queue.total == len(edges)
        return [(e.confidence, e.verb1, e.relation, e.verb2) for e in edges]

    def obvious():
        edges = (e for verb in "abcd" for e in verbgraph.verb(verb)[0].edges if not e.curation)
        return sorted((e.confidence, e.verb1, e.relation, e.verb2) for e in edges)

    start = paged()
    assert start == obvious()
    assert paged(relation="similarity", lemma="E", min_confidence=2) == [
        row for row in start if row[0] >= 2 and row[2:] == ("similarity", "e")
    ]
    # A rejection takes an intensity with it, or lets a rival win.
    weaker = next(row for row in start if row[2] == "intensity")
    similar = (weaker[1], "similarity", weaker[3])
    opposite = next(row[1:] for row in start if row[2] == "antonymy")
    for decision, edge in (("reject", similar), ("accept", opposite), ("undo", similar)):
        verbgraph.curate("t", decision, *edge)
        assert paged() == obvious() != start
    assert verbgraph.verb_decisions("t", opposite[2]) == verbgraph.decisions("t")

    publish_candidates("t", [("a", "enablement", "z", 1)])
    assert paged() == [(1, "a", "enablement", "z")]


def test_a_document_has_its_links_as_annotated_and_its_own_conflicts(graph, tmp_path):
    cycle = timeml([(1, "BEFORE", 2), (3, "AFTER", 2), (3, "BEFORE", 1)])
    files = [write(tmp_path / "news.tml", NEWS), write(tmp_path / "cycle.tml", cycle)]
    verbgraph.load(files, name="t", lang="en")
    listed = verbgraph.documents("t")
    assert [(d.events, d.links, d.conflicts) for d in listed] == [(3, 3, 1), (5, 6, 0)]
    tangled, news = (verbgraph.document("t", each.id) for each in listed)
    assert list(tangled.conflicts) == verbgraph.check("t")
    assert news.conflicts == ()
    assert verbgraph.Link("l1", "ei7", "AFTER", "ei10", None) in news.links
    intervals = {interval.id: interval for interval in news.intervals}
    said, sank = intervals["ei7"], intervals["ei10"]
    assert (news.text[said.start : said.end], said.category) == ("said", "REPORTING")
    assert sank.last_step < said.first_step
    with pytest.raises(verbgraph.NotFoundError, match="has no document 'other'"):
        verbgraph.document("t", "other")
