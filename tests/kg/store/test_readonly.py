import json
from concurrent.futures import ThreadPoolExecutor, wait

import neo4j
import pytest

import verbgraph
from verbgraph.kg.store import stuck_queries
from verbgraph.kg.store.server import LocalServer


def test_a_query_returns_plain_values(demo, cli):
    cypher = (
        "MATCH p = (v:Verb {lemma: 'kupiti'})-[r:OPPOSITE_OF]-() "
        "RETURN v, r, p, date('2016-05-23') AS day, 0.0 / 0 AS nan"
    )
    (row,) = json.loads(cli("query", "--cypher", cypher, "--format", "json").out)
    assert (row["v"]["lemma"], row["r"]["type"]) == ("kupiti", "OPPOSITE_OF")
    assert [step.get("lemma") for step in row["p"]] == ["kupiti", None, "prodati"]
    assert (row["day"], row["nan"]) == ("2016-05-23", None)


def test_the_api_takes_parameters_and_gives_a_frame(demo):
    cypher = "MATCH (v:Verb {lemma: $lemma}) RETURN v.frequency AS n"
    answer = verbgraph.query(cypher=cypher, parameters={"lemma": "kupiti"})
    assert answer.to_polars().to_dicts() == answer.to_dicts() == [{"n": 20}]


def test_words_in_a_string_are_not_commands(graph, cli):
    outcome = cli("query", "--cypher", "RETURN 'LOAD CSV; DELETE' AS text // CREATE")
    assert outcome.out == "text\nLOAD CSV; DELETE\n"


@pytest.mark.parametrize(
    ("cypher", "cause"),
    [
        ("MATCH (n) DETACH DELETE n", "change the graph"),
        ("MATCH (n) CALL (n) { SET n.lemma = 'x' } RETURN n", "change the graph"),
        ("DROP INDEX verbgraph_verb_lemma", "change the graph"),
        ("SHOW USERS", "administer"),
        ("TERMINATE TRANSACTIONS 'neo4j-transaction-0'", "administer"),
        ("CALL dbms.listConnections()", "administer|calls dbms.listConnections"),
        ("load /* */ csv FROM 'file:///none.csv' AS line RETURN line", "LOAD CSV"),
        ("MATCH (n RETURN n", "Invalid input"),
        ("RETURN 1 / 0", "by zero"),
        (" ", "empty"),
    ],
)
def test_a_query_that_may_not_run_is_refused(graph, cypher, cause):
    graph.write("CREATE (:Mine {lemma: 'a'})")
    with pytest.raises(verbgraph.InputError, match=cause):
        verbgraph.query(cypher=cypher)
    assert graph.read("MATCH (n) RETURN n.lemma AS lemma") == [{"lemma": "a"}]


def test_a_runaway_query_is_ended(cli):
    endless = "UNWIND range(1, 999999) AS a UNWIND range(1, 999999) AS b RETURN "
    slow = cli("query", "--cypher", endless + "sum(a % b)", "--timeout", "0.5")
    assert "0.5 s" in slow.refusal()
    assert "10 rows" in cli("query", "--cypher", endless + "a", "--max-rows", "10").refusal()


def test_publishing_meanwhile_gives_a_runaway_query_no_more_time(demo, graph):
    endless = "UNWIND range(1, 999999) AS a UNWIND range(1, 999999) AS b RETURN sum(a % b)"
    with ThreadPoolExecutor() as pool:
        running = pool.submit(verbgraph.query, cypher=endless, timeout=0.6)
        while not wait([running], 0.3).done:
            graph.write("MATCH (r:Resource) SET r.release = randomUUID()")
    assert isinstance(running.exception(), verbgraph.LimitError)


def test_a_query_is_cypher_5_unless_it_names_a_version(graph):
    """The server says how it got the query, so this holds whatever its own default is."""
    own = "SHOW TRANSACTIONS YIELD currentQuery AS q WHERE q CONTAINS 'this one' RETURN q"
    assert verbgraph.query(cypher=own).rows[0][0].startswith("CYPHER 5")
    assert verbgraph.query(cypher="// newer\ncypher 25 LET x = 1 RETURN x").rows[0][0] == 1


# This restarts the server, after which every query is slow again, so it comes last.
def test_a_query_stuck_in_one_expression_is_ended_once_nothing_else_runs(graph, monkeypatch):
    monkeypatch.setattr(stuck_queries, "_PATIENCE_SECONDS", 0.2)
    stuck = "RETURN reduce(a = 0, x IN $n | a + reduce(b = 0, y IN range(1, x) | (b + y) % 7))"
    graph.write("CREATE (:Mine)")
    before = LocalServer().process()
    with graph.transaction(neo4j.WRITE_ACCESS, 0) as other_work:
        other_work.run("CREATE (:Mine)").consume()
        with pytest.raises(verbgraph.LimitError, match="end it with `verbgraph db stop`"):
            verbgraph.query(None, {"n": [10**9] * 1000}, cypher=stuck, timeout=1)
    assert LocalServer().process() == before
    with pytest.raises(verbgraph.LimitError, match="restarted"):
        verbgraph.query(None, {"n": [10**9] * 1000}, cypher=stuck, timeout=0.5)
    assert verbgraph.query(cypher="MATCH (n:Mine) RETURN count(n)").rows == [(2,)]
    assert LocalServer().process() != before
