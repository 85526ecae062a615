import json
import random

import pytest

import verbgraph
from tests.support.aspect_data import ASPECT_QUERIES
from tests.support.corpora import ODD_LEMMAS, publish_candidates, write
from tests.support.sense_data import SENSE_QUERIES
from tests.support.usage_data import USAGE_QUERIES
from verbgraph.queries import LIBRARY, SPARQL

S, A, W, B = "similarity", "antonymy", "intensity", "happens-before"
CANDIDATES = [
    ("a", S, "b", 5), ("a", S, "c", 2), ("b", S, "c", 1), ("b", A, "x", 3), ("b", S, "x", 1),
    ("a", W, "b", 1), ("b", W, "c", 4), ("b", W, "x", 1),
    ("a", B, "p", 3), ("p", B, "q", 2), ("p", B, "a", 1), ("p", B, "r", 6),
]  # fmt: skip
# The others are tried in test_documents.py, test_aspect.py, test_senses.py and test_usage.py.
ON_VERBS = {
    name: query
    for name, query in LIBRARY.items()
    if name not in (*ASPECT_QUERIES, *USAGE_QUERIES, *SENSE_QUERIES) and not query.about_documents
}
ANSWERS = [
    ("similar lemma=b", [("a", 5), ("c", 1)]),
    ("opposites lemma=x", [("b", 3)]),
    ("stronger lemma=b", [("c", 4)]),
    ("what-precedes lemma=q", [("p", 2)]),
    ("what-follows lemma=p limit=2", [("r", 6), ("q", 2)]),
    ("antonyms-of-synonyms lemma=A", [("x", "b")]),
    ("intensity-scales lemma=c", [("a", "b", "c")]),
    ("happens-before-chains lemma=a", [("a", "p", "r", 3), ("a", "p", "q", 2)]),
    ("path lemma1=q lemma2=a", None),
    ("shared-neighbours lemma1=a lemma2=c", [("b",)]),
    ("evidence lemma1=q lemma2=p", [(B, B, "p q", "a.conllu:1")]),
    ("pairs-by-pattern pattern=antonymy", [("b", "x", A, False)]),
    (
        "dropped",
        [
            ("b", W, "x", 1, "3-intensity-implies-similarity"),
            ("b", S, "x", 1, "1-similar-or-opposite"),
        ],
    ),
    ("dropped rule=1", [("b", S, "x", 1, "1-similar-or-opposite")]),
    ("two-way", [("a", "p")]),
    ("overlap other=other", [("b", "OPPOSITE_OF", "x")]),
    ("decisions", [("p", B, "r", "accept", None)]),
    ("relation-counts", [(3, 1, 2, 4, 0)]),
    ("frequent-verbs limit=2", [("a", 9), ("b", 9)]),
    ("verbs-starting prefix=q", [("q",)]),
]


def test_each_named_query_gives_the_answer_worked_out_on_paper(graph, cli):
    publish_candidates("t", CANDIDATES)
    publish_candidates("other", [("x", A, "b", 1), ("q", B, "p", 1)])
    verbgraph.curate("t", "accept", "p", B, "r")
    assert {words.split()[0] for words, _ in ANSWERS} == set(ON_VERBS)
    for words, expected in ANSWERS:
        rows = [
            tuple(row.values())
            for row in json.loads(cli("query", *words.split(), "--format", "json").out)
        ]
        if expected is None:
            assert [{row[0], row[2]} for row in rows] == [{"q", "p"}, {"p", "a"}]
        else:
            assert rows == expected, words
        if words.split()[0] in SPARQL:
            assert cli("sparql", "t", *words.split()).out == cli("query", *words.split()).out, words


@pytest.mark.parametrize("seed", [1, 2])
def test_each_sparql_twin_gives_the_same_rows_on_a_random_graph(graph, tmp_path, seed):
    rng = random.Random(seed)
    scores = {}
    for _ in range(350):
        relation, pair = rng.choice([S, S, A, W, B]), rng.sample(ODD_LEMMAS, 2)
        a, b = sorted(pair) if relation in (S, A) else pair
        scores[a, relation, b] = rng.randrange(1, 5)
    publish_candidates("t", [(*key, score) for key, score in scores.items()])
    for a, relation, b in rng.sample(sorted(scores), 2):
        verbgraph.curate("t", "reject", a, relation, b, note=rng.choice(["why", None]))
    with verbgraph.open_sparql("t") as session:
        for name in filter(ON_VERBS.get, SPARQL):
            found = 0
            for _ in range(6):
                one, two = rng.sample(ODD_LEMMAS, 2)
                values = {
                    "lemma": one,
                    "lemma1": one,
                    "lemma2": two,
                    "prefix": one[0],
                    "pattern": rng.choice([S, W]),
                }
                values["limit"] = rng.choice([3, 1000])
                given = {
                    p.name: values[p.name] for p in LIBRARY[name].parameters if p.name in values
                }
                answer = verbgraph.query(name, given)
                assert session.query(name, given) == answer, (name, given)
                found += len(answer.rows)
            assert found, name


def test_no_named_query_scans_a_label(demo, graph):
    for query in LIBRARY.values():
        values = {p.name: "x" if p.default is None else p.default for p in query.parameters}
        with graph.session() as session:
            plan = str(session.run(f"EXPLAIN {query.text}", values).consume().plan)
        assert "IndexSeek" in plan, query.name
        assert not any(scan in plan for scan in ("LabelScan", "LabelsScan", "AllNodesScan")), (
            query.name
        )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("oposites lemma=kupiti", "Did you mean: opposites"),
        ("opposites", "needs parameter 'lemma'"),
        ("opposites lemma=kupiti colour=red", "has no parameter 'colour'"),
        ("opposites kupiti", "KEY=VALUE"),
        ("opposites lemma=kupit", "Did you mean: kupiti"),
        ("opposites lemma=kupiti limit=-1", "whole number"),
        ("opposites lemma=kupiti resource=none", "no resource 'none'"),
        ("overlap other=none", "no resource 'none'"),
    ],
)
def test_a_wrong_call_is_explained(demo, cli, words, cause):
    assert cause in cli("query", *words.split()).refusal()


def test_query_alone_lists_the_named_queries(cli):
    assert [row["name"] for row in json.loads(cli("query", "--format", "json").out)] == list(
        LIBRARY
    )


def test_communities_and_centrality(graph, cli, tmp_path):
    links = ["a b", "b c", "a c", "c d", "d e", "e f", "d f", "d g", "f g", "e g"]
    rows = "".join(f"{link.replace(' ', ',similarity,')}\n" for link in links)
    verbgraph.load(write(tmp_path / "t.csv", f"verb1,relation,verb2\n{rows}a,antonymy,z\n"))
    assert verbgraph.communities("t").rows() == [
        (1, 4, ["d", "e", "f", "g"]),
        (2, 3, ["c", "a", "b"]),
    ]
    ranks = json.loads(cli("centrality", "t", "--format", "json").out)
    assert (ranks[0]["verb"], ranks[0]["neighbours"], ranks[-1]["verb"]) == ("d", 4, "z")
    assert sum(row["pagerank"] for row in ranks) == pytest.approx(1)
    assert cli("communities", "t", "--relation", "intensity").out.split() == [
        "community",
        "size",
        "verbs",
    ]


def test_every_named_query_runs_on_pairs_that_have_no_scores_or_evidence(graph, tmp_path):
    verbgraph.load(write(tmp_path / "t.txt", "a [similar] b :: 1\nb [opposite-of] c :: 2"))
    values = {
        "lemma": "a",
        "lemma1": "a",
        "lemma2": "b",
        "pattern": "X i Y",
        "prefix": "",
        "other": "t",
    }
    for name, query in ON_VERBS.items():
        given = {p.name: values[p.name] for p in query.parameters if p.name in values}
        answer = verbgraph.query(name, given)
        assert name not in SPARQL or verbgraph.sparql("t", name, given) == answer, name
