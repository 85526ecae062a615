import json
import random
from collections import defaultdict
from itertools import permutations

import networkx as nx
import pytest

import verbgraph
from tests.support.corpora import write
from tests.support.timelines import (
    PAPER,
    TIMEML,
    inconsistent,
    point_graph,
    record,
    shortest_strict_cycle,
    timeml,
)


def random_links(rng, kinds):
    size, favoured = rng.randint(2, 9), rng.sample(sorted(kinds), rng.randint(1, 5))
    pairs = (rng.sample(range(size), 2) for _ in range(rng.randint(1, size + 3)))
    return [(a, rng.choice(favoured), b) for a, b in pairs]


def load_documents(tmp_path, documents, scheme, dates=None):
    (folder := tmp_path / "t").mkdir()
    for name, links in documents.items():
        if scheme is PAPER:
            write(folder / f"{name}.jsonl", record(name, links))
        else:
            write(folder / f"{name}.tml", timeml(links, dates and dates[name]))
    verbgraph.load(folder)


def found_by(check):
    by_document = defaultdict(list)
    for conflict in verbgraph.check("t"):
        if conflict.check == check:
            by_document[conflict.document].append(conflict)
    return by_document


@pytest.mark.parametrize("scheme", [PAPER, TIMEML], ids=["paper", "timeml"])
def test_conflicts_and_their_shortest_chains_are_networkxs(graph, tmp_path, scheme):
    rng = random.Random(1)
    documents = {f"d{n}": random_links(rng, scheme) for n in range(500)}
    load_documents(tmp_path, documents, scheme)
    found = found_by("temporal-order")
    assert set(found) == {name for name, links in documents.items() if inconsistent(links, scheme)}
    assert 100 < len(found) < 400
    for name, conflicts in found.items():
        for conflict in conflicts:
            chain = [documents[name][int(link[1:]) - 1] for link in conflict.links]
            assert inconsistent(chain, scheme), name
            assert conflict.weakest in conflict.links
        shortest = shortest_strict_cycle(point_graph(documents[name], scheme))
        assert shortest is None or len(conflicts[0].links) <= shortest, name


@pytest.mark.parametrize("scheme", [PAPER, TIMEML], ids=["paper", "timeml"])
def test_timelines_and_implied_links_are_networkxs(graph, tmp_path, scheme):
    rng = random.Random(2)
    drawn = (random_links(rng, scheme) for _ in range(120))
    documents = {f"d{n}": x for n, x in enumerate(drawn) if len(x) > 3}
    documents = {name: x for name, x in documents.items() if not inconsistent(x, scheme)}
    load_documents(tmp_path, documents, scheme)
    number = (lambda name: int(name[1:]) - 1) if scheme is PAPER else int
    implied = 0
    for name, links in documents.items():
        points = point_graph(links, scheme)
        rows = verbgraph.query("timeline", {"document": name}).rows
        step = {(number(row[2]), side): row[side] for row in rows for side in (0, 1)}
        for p, q, strict in points.edges(data="strict"):
            assert step[p] is None or step[p] + strict <= step[q], name
        expected = relations(points)
        for link in links:
            expected -= relations(point_graph([link], scheme))
        rows = verbgraph.query("implied-links", {"document": name}).rows
        found = [(number(a), relation, number(b)) for a, _, relation, b, _ in rows]
        assert sorted(found) == sorted(expected), name
        implied += len(found)
    assert implied > 20


def relations(points):
    def within(a, b):
        return nx.has_path(points, (b, 0), (a, 0)) and nx.has_path(points, (a, 1), (b, 1))

    found = set()
    for a, b in permutations({interval for interval, _ in points}, 2):
        if nx.has_path(points, (a, 1), (b, 0)):
            found.add((a, "BEFORE", b))
        elif within(a, b):
            found.add((min(a, b), "EQUALS", max(a, b)) if within(b, a) else (a, "DURING", b))
    return found


def test_chains_that_contradict_the_dates_are_networkxs(graph, tmp_path):
    rng = random.Random(3)
    drawn = (random_links(rng, TIMEML) for _ in range(900))
    documents = {f"d{n}": x for n, x in enumerate(drawn) if not inconsistent(x, TIMEML)}
    # "1991-XX" lies somewhere within 1991.
    years = {name: {n: rng.randint(1990, 1993) for n in range(4)} for name in documents}
    dates = {name: {n: f"{year}-XX" for n, year in own.items()} for name, own in years.items()}
    load_documents(tmp_path, documents, TIMEML, dates)

    def impossible(name):
        points = point_graph(documents[name], TIMEML)
        points.add_edges_from(((y, y + 1) for y in range(1990, 1994)), strict=True, weight=0)
        for n, year in years[name].items():
            points.add_edges_from([(year, (n, 0)), ((n, 1), year + 1)], strict=False, weight=0)
        return shortest_strict_cycle(points) is not None

    expected = set(filter(impossible, documents))
    assert set(found_by("temporal-dates")) == expected
    assert len(expected) > 100
    assert not found_by("temporal-order")


def test_no_order_goes_against_the_dates_whatever_the_links_say(graph, tmp_path):
    """Events 0 to 3 each lie in a year of their own, and all events are linked at random."""
    rng = random.Random(4)
    dating = [(n, "IS_INCLUDED", 20 + n) for n in range(4)]
    documents = {f"d{n}": random_links(rng, TIMEML) + dating for n in range(25)}
    years = {name: [rng.randint(1990, 1993) for _ in dating] for name in documents}
    dates = {name: dict(enumerate(map(str, own), 20)) for name, own in years.items()}
    load_documents(tmp_path, documents, TIMEML, dates)
    assert len(found_by("temporal-dates")) > 5
    for name, own in years.items():
        steps = {
            int(row[2]): row[:2] for row in verbgraph.query("timeline", {"document": name}).rows
        }
        rows = verbgraph.query("implied-links", {"document": name}).rows
        implied = {(int(a), relation, int(b)) for a, _, relation, b, _ in rows}
        stated = {(a, b) for a, kind, b in documents[name] if kind in ("BEFORE", "IBEFORE")}
        stated |= {(b, a) for a, kind, b in documents[name] if kind in ("AFTER", "IAFTER")}
        for a, b in permutations(range(4), 2):
            if own[a] < own[b]:
                assert steps[a][1] < steps[b][0], name
                assert ((a, "BEFORE", b) in implied) != ((a, b) in stated), name
                assert not {(x, y) for x, kind, y in implied if kind != "EQUALS"} & {(b, a)}, name


def test_a_graph_whose_points_have_only_steps_is_still_checked_and_shown(graph, tmp_path):
    links = [(0, "IS_INCLUDED", 1), (0, "BEFORE", 2), (2, "IS_INCLUDED", 3)]
    load_documents(tmp_path, {"d": links}, TIMEML, {"d": {1: "2019", 3: "2010"}})
    graph.write(
        "MATCH (p:VerbgraphPoint) SET p.step = p.tangle REMOVE p.tangle, p.not_before, p.not_after"
    )
    assert set(found_by("temporal-dates")) == {"d"}
    assert [each.word for each in verbgraph.document("t", "d").intervals] == ["Went", "Then"] * 2


def test_an_undated_event_stays_near_its_neighbours_in_the_text(graph, tmp_path):
    links = [(0, "IS_INCLUDED", 1), (2, "BEFORE", 7), (3, "IS_INCLUDED", 4), (5, "IS_INCLUDED", 6)]
    load_documents(tmp_path, {"d": links}, TIMEML, {"d": {1: "1914", 4: "1916", 6: "1918"}})
    order = [row[2] for row in verbgraph.query("timeline", {"document": "d"}).rows]
    assert [name for name in order if name in "0235"] == ["0", "2", "3", "5"]


DATED = [
    ("1998-01-01", "BEFORE", "1998-01-02", False),
    ("1998-01-01", "IBEFORE", "1998-01-02", False),
    ("1998-01-01", "IBEFORE", "1998-01-03", True),
    ("1998-01-01", "IS_INCLUDED", "1998", False),
    ("1998", "IS_INCLUDED", "1998-03", True),
    ("1998", "BEFORE", "1998-03", True),
    ("1998-Q4", "INCLUDES", "1998-12", False),
    ("1998-Q3", "INCLUDES", "1998-10", True),
    ("1998-H1", "AFTER", "1998-07", True),
    ("1998-W10", "INCLUDES", "1998-03-02", False),
    ("1998-W10-WE", "INCLUDES", "1998-03-02", True),
    ("199", "INCLUDES", "1999", False),
    ("19", "INCLUDES", "2000", True),
    ("1998-03-02T10:00", "IDENTITY", "1998-03-02", False),
    ("1998-03-02T10:00", "AFTER", "1998-03-02T11:00", True),
    ("1998-03-02TMO", "BEFORE", "1998-03-02TEV", False),
    ("1998-03-02TEV", "BEFORE", "1998-03-02TMO", True),
    ("1998-03-02T24:00", "BEFORE", "1998-03-02T23:00", True),
    ("1998-03-02TNI", "INCLUDES", "1998-03-03T02:00", False),
    ("1998-FA", "BEFORE", "1998-SP", True),
    ("1998-WI", "INCLUDES", "1999-01", False),
    ("BC0044-03-15", "BEFORE", "BC0027", False),
    ("BC0044", "BEFORE", "BC02", True),
    ("0014", "BEFORE", "BC0001", True),
    ("1998-13-45", "BEFORE", "1990", False),
    ("9999", "BEFORE", "0000", False),
    ("P1998Y", "BEFORE", "PAST_REF", False),
]


def test_a_link_between_two_dates_is_judged_by_the_calendar(graph, tmp_path):
    documents = {f"d{n}": [(0, case[1], 1)] for n, case in enumerate(DATED)}
    dates = {f"d{n}": {0: case[0], 1: case[2]} for n, case in enumerate(DATED)}
    load_documents(tmp_path, documents, TIMEML, dates)
    found = found_by("temporal-dates")
    assert [(*case[:3], len(found[f"d{n}"])) for n, case in enumerate(DATED)] == DATED


def test_days_that_rightly_meet_hide_no_conflict_with_the_dates(graph, tmp_path):
    meeting = [(n, "IBEFORE", 0) for n in range(1, 9)]
    chain = [(10, "BEGINS", 0), (10, "BEFORE", 11), (11, "BEFORE", 9)]
    dates = {0: "1998-01-02", 9: "1997", **dict.fromkeys(range(1, 9), "1998-01-01")}
    documents = {"a": meeting + chain, "b": chain + meeting, "sound": meeting}
    load_documents(tmp_path, documents, TIMEML, dict.fromkeys(documents, dates))
    assert set(found_by("temporal-dates")) == {"a", "b"}


def test_a_conflict_is_explained_in_the_annotations_own_words(graph, cli, tmp_path):
    links = [(0, "BEFORE", 1, 0.9), (2, "AFTER", 1, 0.4), (0, "COVERS", 2, 0.8), (3, "EQUALS", 0)]
    assert "1 conflict" in cli("load", write(tmp_path / "t.jsonl", record("d", links))).err
    outcome = cli("check", "t")
    assert outcome.code == 1
    assert outcome.out.splitlines()[:2] == [
        "temporal-order in d",
        "  These links put a moment before itself:",
    ]
    (row,) = json.loads(cli("check", "t", "--format", "json").out)
    assert (sorted(row["links"]), row["weakest"]) == (["l1", "l2", "l3"], "l2")
    for words in ('l2: "V002" (e3)', 'AFTER "V001" (e2)', "confidence 0.40", "] V000 on."):
        assert words in row["explanation"]
    assert "V003" not in row["explanation"]
    assert len(cli("check", "t", "--format", "tsv").out.splitlines()) == 2


def test_long_and_dense_conflicts(graph, tmp_path):
    ring = [(n, "BEFORE", (n + 1) % 900) for n in range(900)]
    dense = [(a, "BEFORE", b, 0.1) for a in range(30) for b in range(a + 1, 30) if b - a != 20]
    documents = {
        "chain": ring[:-1],
        "ring": ring,
        "chord": [*ring, (700, "BEFORE", 660)],
        "dense": [(25, "BEFORE", 5, 0.9), *dense],
        "two": [(0, "BEFORE", 1), (1, "BEFORE", 0), (1, "DURING", 2), (2, "DURING", 1)],
    }
    load_documents(tmp_path, documents, PAPER)
    found = found_by("temporal-order")
    sizes = {name: [len(c.links) for c in conflicts] for name, conflicts in found.items()}
    assert sizes.pop("chord")[0] == 41
    assert sizes == {"ring": [900], "dense": [3], "two": [2, 2]}
    assert "and 850 more" in found["ring"][0].explanation
    assert found["dense"][0].weakest == "l1", (
        "the others are less sure, but dropping one mends nothing"
    )


def test_duplicate_self_and_dangling_links_are_kept_and_reported(graph, tmp_path):
    links = [
        (0, "BEFORE", 1), (1, "AFTER", 0), (2, "IDENTITY", 3), (3, "SIMULTANEOUS", 2),
        (2, "VAGUE", 3), (4, "IDENTITY", 4), (0, "BEFORE", 5),
    ]  # fmt: skip
    text = timeml(links).replace('eid="5"', 'eid="6"')
    text = text.replace("</TimeML>", '<TLINK eventID="1" relType="" relatedToTime=""/></TimeML>')
    assert verbgraph.load(write(tmp_path / "t.tml", text))[0].links == 8
    assert [(c.check, sorted(c.links)) for c in verbgraph.check("t")] == [
        ("dangling-link", ["l7"]),
        ("dangling-link", ["l8"]),
        ("duplicate-link", ["l1", "l2"]),
        ("duplicate-link", ["l3", "l4"]),
        ("self-link", ["l6"]),
    ]


def test_a_document_that_states_its_pairs_from_both_ends_has_only_its_true_duplicates(
    graph, tmp_path
):
    both_ways = [(a, "BEFORE" if a < b else "AFTER", b) for a, b in permutations(range(5), 2)]
    both_ways += [(5, "VAGUE", 0), (0, "VAGUE", 5)]
    one_way = [(n, "BEFORE", n + 1) for n in range(6, 18)]
    documents = {
        "convention": both_ways,
        "repeated": [*both_ways, both_ways[0], one_way[0], one_way[0]],
        "minority": both_ways + one_way,
    }
    load_documents(tmp_path, documents, TIMEML)
    found = found_by("duplicate-link")
    sizes = {name: [len(c.links) for c in conflicts] for name, conflicts in found.items()}
    assert sizes == {"repeated": [2, 3], "minority": [2] * 11}
