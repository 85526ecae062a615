import io
import json
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pyoxigraph as ox
import pytest

import verbgraph


def test_select_ask_and_construct(demo, cli):
    select = 'SELECT ?n ?none { ?v rdfs:label "kupiti"@hr ; vg:frequency ?n '
    select += "OPTIONAL { ?v vg:note ?none } }"
    assert json.loads(cli("sparql", "demo", select, "--format", "json").out) == [
        {"n": 20, "none": None}
    ]
    assert verbgraph.sparql("demo", "ASK { ?a vg:enables ?b }").rows == [(False,)]
    triples = verbgraph.sparql("demo", 'CONSTRUCT WHERE { ?v vg:lemma "kupiti" }').rows
    assert triples == [
        ("urn:verbgraph:resource:demo/verb/kupiti", "urn:verbgraph:ontology#lemma", "kupiti")
    ]


def test_a_patched_store_has_the_exports_triples_and_an_open_session_keeps_its_own(demo, home):
    def served(endpoint):
        everything = "CONSTRUCT WHERE { ?s ?p ?o }"
        return sorted(endpoint.answer(everything, ["application/n-triples"]).body.splitlines())

    def exported():
        verbgraph.export("demo", "ntriples", text := io.BytesIO(), whole=True)
        (store := ox.Store()).load(text.getvalue(), ox.RdfFormat.N_TRIPLES)
        return sorted(ox.serialize(store, format=ox.RdfFormat.N_TRIPLES).splitlines())

    with verbgraph.SparqlEndpoint() as endpoint:
        with verbgraph.open_sparql("demo") as early:
            for decision in (
                ("reject", "kupiti", "antonymy", "prodati"),
                ("add", "kupiti", "intensity", "otkupljivati"),
                ("undo", "kupiti", "intensity", "otkupljivati"),
            ):
                verbgraph.curate("demo", *decision, note='a "note"\n\\u0041')
                assert served(endpoint) == exported()
            # Its worker starts only now, long after its store was outdated.
            assert early.query(
                'ASK { [] vg:lemma "kupiti" ; vg:oppositeOf/vg:lemma "prodati" }'
            ).rows == [(True,)]
        assert len(list((home / "sparql" / "demo").iterdir())) == 1
        verbgraph.drop("demo")
        with pytest.raises(verbgraph.NotFoundError):
            served(endpoint)
        assert list((home / "sparql" / "demo").iterdir()) == []


# Each could go wrong in its own way on a store that has only some of the triples.
PARTLY_INDEXED = (
    'SELECT * { ?e a vg:Antonymy ; vg:from/vg:lemma ?a . ?other vg:from [ vg:lemma "oprati" ] }',
    "SELECT * { ?e a vg:Intensity ; vg:to ?b FILTER (true) ?f vg:to ?b ; vg:rule ?rule }",
    "SELECT * { ?e a vg:Intensity ; vg:to ?b ; vg:evidence [ vg:position ?n ] }",
    "SELECT * { ?e a vg:Intensity ; vg:to/^vg:to ?f }",
    "SELECT * { { ?e a vg:Intensity } UNION { ?e vg:dropped true } ?e vg:confidence ?c }",
    "SELECT * { ?v a vg:Verb FILTER NOT EXISTS { ?v vg:similarTo [] } }",
    "SELECT * { ?e a vg:Antonymy, ?class }",
    "SELECT * { ?class ^a <verb/kupiti> }",
    "SELECT * { ?e rdf:type vartrans:LexicalRelation }",
    "PREFIX o: <urn:verbgraph:ontology#opp> SELECT * { ?a o:ositeOf ?b } # vg:lemma",
    "PREFIX vg: <http://www.w3.org/2000/01/rdf-schema#> SELECT * { ?a vg:label ?b }",
    'SELECT * { BIND ("#" AS ?x) ?a <urn:verbgraph:ontology#weakerThan> ?b }',
    "SELECT * { ?a time:intervalEquals|vg:weakerThan+ ?b }",
    "SELECT * { [] void:class ?class ; void:entities ?n . [] vg:format ?format }",
    'SELECT * { FILTER(1<2)?s?p"kupiti".FILTER(2>1) }',
    'SELECT * { [ vg:lemma "kupiti" ] ?p [] }',
    'SELECT * { { SELECT ?a ?p ?b { ?a vg:lemma "kupiti" ; ?p ?b } } }',
    "SELECT * { <verb/kupiti> !vg:lemma ?b }",
    "SELECT * { <lexicon> vg:similarTo* ?b }",
    "DESCRIBE <verb/kupiti>",
)


def test_a_store_that_has_only_what_a_query_needs_answers_as_a_whole_one(demo, home):
    def answer(session, text):
        return sorted(session.query(text).rows, key=repr)

    with verbgraph.open_sparql("demo") as session:
        session.query("ASK { ?s ?p ?o }")
        expected = {text: answer(session, text) for text in PARTLY_INDEXED}
    assert [text for text, rows in expected.items() if not rows] == []
    for text, rows in expected.items():
        shutil.rmtree(home / "sparql")
        with verbgraph.open_sparql("demo") as session:
            assert answer(session, text) == rows, text


def test_queries_at_once_share_one_growing_store_which_comes_back_if_deleted(demo, home):
    texts = [f"ASK {{ ?a vg:{name} ?b }}" for name in ("lemma", "to", "rule", "text", "count")]
    with verbgraph.SparqlEndpoint() as endpoint, ThreadPoolExecutor(5) as pool:
        assert all(b"true" in answer.body for answer in pool.map(endpoint.answer, texts * 3))
        assert len(list(home.glob("sparql/demo/*/store-*"))) == 1
        shutil.rmtree(home / "sparql")
        assert b"true" in endpoint.answer(texts[0]).body


def test_a_query_with_a_mistake_indexes_nothing(demo, cli):
    refused = cli("sparql", "demo", "SELECT * { ?a vg:lemma ?b ?a vg:to ?c }")
    assert "full stop" in refused.refusal()
    assert "Indexing" not in refused.err


def test_a_query_that_finds_nothing_names_what_is_misspelt(demo, cli, tmp_path, monkeypatch):
    (file := tmp_path / "mine.rq").write_text("ASK { ?a vg:lemma ?b }", "utf-8-sig")
    assert cli("sparql", "demo", "--file", file).out == "answer\ntrue\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"RETURN 1 AS n")))
    assert cli("query", "--file", "-").out == "n\n1\n"
    assert "mean vg:oppositeOf?" in cli("sparql", "demo", "SELECT * { ?a vg:oposite ?b }").err
    cypher = "MATCH (v:verb {lema: 'a.b'})-[r:SIMILAR]->() WHERE r.confidence > $c RETURN v"
    hints = cli("query", "--cypher", cypher, "c=1").err
    assert re.findall(r"mean (\w+)", hints) == ["Verb", "SIMILAR_TO", "lemma"]
    assert cli("query", "--cypher", "RETURN $c > 0.5 AS x", "c=0.9").out == "x\ntrue\n"
    for command in (["query"], ["sparql", "demo"]):
        assert "X ili Y" in cli(*command, "pairs-by-pattern", "pattern=X ili y").refusal()
        assert "1-similar-or-opposite" in cli(*command, "dropped", "rule=one").refusal()
        assert cli(*command, "dropped", "rule=curator").code == 0


def test_the_store_is_kept_until_its_release_is_replaced(demo, cli, home):
    count = "SELECT (COUNT(*) AS ?n) { ?edge a vg:Antonymy }"
    first, second = (cli("sparql", "demo", count) for _ in range(2))
    assert ("Indexing" in first.err, "Indexing" in second.err, second.out) == (
        True,
        False,
        "n\n7\n",
    )
    verbgraph.curate("demo", "add", "a", "antonymy", "b")
    assert verbgraph.sparql("demo", count).rows == [(8,)]
    assert len(list((home / "sparql" / "demo").iterdir())) == 1


@pytest.mark.parametrize(
    "clause",
    [
        "SERVICE <URL> { ?s ?p ?o }",
        "FILTER(1<2)sErViCe#\nSILENT<URL>{ ?s ?p ?o }",
        "FILTER EXISTS { \\u0053ERVIC\\U00000045 <URL> { ?s ?p ?o } }",
        "BIND (<URL> AS ?u) SERVICE ?u { ?s ?p ?o }",
    ],
)
def test_service_reaches_no_host(demo, clause):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        with pytest.raises(verbgraph.InputError, match="SERVICE"):
            verbgraph.sparql("demo", f"SELECT * {{ {clause.replace('URL', url)} }}", timeout=5)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_word_service_is_otherwise_ordinary(demo):
    text = "PREFIX service: <urn:service:> SELECT ?service "
    text += '{ BIND ("SERVICE" AS ?service) FILTER (service:a != 1) } # service'
    assert verbgraph.sparql("demo", text).rows == [("SERVICE",)]
    assert verbgraph.sparql("demo", r'SELECT ("\\u0041" AS ?a) {}').rows == [(r"\u0041",)]


def test_a_refused_or_ended_query_leaves_the_session_and_the_store_as_they_were(demo):
    everything = "SELECT (COUNT(*) AS ?n) { ?s ?p ?o }"
    wrong = {
        "DELETE WHERE { ?s ?p ?o }": "would change the graph with DELETE",
        "SELECT * { ?s ?p": "not valid SPARQL",
        "": "not valid SPARQL",
        "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }": "ran out of 1 s",
        "SELECT * { ?s ?p ?o }": "more than 10 rows",
        "ASK " + "{" * 100_000 + "}" * 100_000: "ran out of|not valid",
        "path": "no SPARQL twin",
    }
    with verbgraph.open_sparql("demo") as session:
        before = session.query(everything)
        for text, cause in wrong.items():
            with pytest.raises(verbgraph.InputError, match=cause):
                session.query(text, timeout=1, max_rows=10)
            assert session.query(everything) == before


def test_a_mistake_is_marked_in_its_line_and_named_in_plain_words(demo):
    # The query, the line that is shown, what is marked in it, and the advice.
    mistakes = [
        ('SELECT * {\n  ?a vg:lemma "č" # a; {\n  ?a vg:x ?c\n}', 3, "?a", "full stop is missing"),
        ('SELECT * { ?a vg:lemma """a\nb""" [] vg:x ?c }', 2, "[]", "full stop is missing"),
        ("SELECT * { ?a vg:lemma ?b ?service vg:x ?c }", 1, "?service", "full stop is missing"),
        ("SELECT ?a, ?b { ?a vg:lemma ?b }", 1, ",", "cannot stand there"),
        ("SELECT * { ?a vg:lemma kupiti }", 1, "kupiti", "cannot stand there"),
        ("SELECT * { ?a vg:lemma ?b } LIMIT 3 ORDER BY ?a", 1, "ORDER", "cannot stand there"),
        ("SELECT * { ?a foo:lemma ?b }", 1, "foo:lemma", "Declare this prefix"),
        ('SELECT * { ?a vg:lemma "b }', 1, '"b', "quotation mark is not closed"),
        ("SELECT * { ?a vg:lemma ?b\n", 1, "", "ends too early"),
        ("SELECT ?a ?b { ?a vg:lemma ?b } GROUP BY ?a", 1, "", "variable that is unbound"),
        ("MATCH (n) RETURN n", 1, "MATCH", "Start the query with SELECT"),
    ]
    with verbgraph.open_sparql("demo") as session:
        for text, number, marked, advice in mistakes:
            with pytest.raises(verbgraph.InputError) as refused:
                session.query(text)
            heading, line, marks = refused.value.cause.split("\n")
            assert heading.endswith(f"in line {number}:"), text
            assert line[marks.index("^") : len(marks)] == marked, text
            assert advice in refused.value.remedy, text
        for update in ("PREFIX a: <urn:a#> # SELECT\ninsert data { a:a a:a 1 }", "CLEAR ALL"):
            with pytest.raises(verbgraph.InputError, match="only reads"):
                session.query(update)
