"""/sparql, as real clients use it."""

import io
import json
import re
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
import rdflib
from rdflib.compare import isomorphic
from rdflib.plugins.stores.sparqlstore import SPARQLStore

import verbgraph
from tests.support.corpora import ROOT

BASE = "urn:verbgraph:resource:demo/"
SELECT = (
    "SELECT ?v ?label ?n ?none { ?v vg:lemma 'uništiti' ; rdfs:label ?label ; vg:frequency ?n }"
)
CONSTRUCT = f"CONSTRUCT WHERE {{ <{BASE}verb/uništiti> ?p ?o }}"
NAME = "SELECT ?name { [] a void:Dataset ; dct:identifier ?name }"


def ask(client, query, accept="*/*", path="/sparql", **parameters):
    return client.get(path, params={"query": query, **parameters}, headers={"Accept": accept})


def test_clients_get_the_exports_own_terms_in_every_way(demo, server, client):
    exported = verbgraph.to_rdflib("demo")
    rows, triples = list(exported.query(SELECT)), exported.query(CONSTRUCT).graph
    assert (rows[0].label.language, rows[0].n.datatype) == ("hr", rdflib.XSD.integer)
    for method, format in (("GET", "xml"), ("POST", "json"), ("POST_FORM", "xml")):
        store = SPARQLStore(
            f"{server.address}/sparql", returnFormat=format, method=method, auth=("", server.token)
        )
        assert list(store.query(SELECT)) == rows
    graph = rdflib.Graph(store, identifier=BASE)
    assert (len(graph), graph.value(rows[0].v, rdflib.RDFS.label)) == (len(exported), rows[0].label)
    assert isomorphic(graph.query(CONSTRUCT).graph, triples)

    for kind in (
        "text/turtle",
        "application/n-triples",
        "application/rdf+xml",
        "application/ld+json",
    ):
        answer = ask(client, CONSTRUCT, kind)
        assert answer.headers["content-type"].startswith(kind)
        assert isomorphic(rdflib.Graph().parse(data=answer.text, format=kind), triples)
    tsv = ask(client, SELECT, "text/tab-separated-values").content
    assert list(rdflib.query.Result.parse(io.BytesIO(tsv), format="tsv")) == rows
    relative = {"query": "ASK { <verb/uništiti> a vg:Verb }"}
    assert client.get("/sparql/demo/", params=relative).json()["boolean"]
    csv = f"v,label,n,none\r\n{BASE}verb/uništiti,uništiti,{rows[0].n},\r\n"
    assert ask(client, SELECT, "text/csv").text == csv
    for accept, chosen in {
        "": "application/sparql-results+json",
        "text/turtle, TEXT/CSV;q=0.1": "text/csv",
        "text/csv;q=0.5, application/sparql-results+xml;q=0.6": "application/sparql-results+xml",
        "text/*, text/csv;q=0": "text/tab-separated-values",
        "*/*, text/csv": "text/csv",
    }.items():
        assert ask(client, SELECT, accept).headers["content-type"].startswith(chosen)

    if not shutil.which("curl"):
        pytest.skip("no curl on PATH")
    curl = ["curl", "-sf", "--noproxy", "*", "-u", f":{server.token}", f"{server.address}/sparql"]
    for how in (
        ["-G", "--data-urlencode", f"query={SELECT}"],
        ["--anyauth", "--data-urlencode", f"query={SELECT}"],  # waits to be asked for a password
        ["-H", "Content-Type: application/sparql-query", "--data-binary", f"\N{BOM}{SELECT}"],
    ):
        printed = subprocess.run([*curl, *how], capture_output=True, check=True).stdout
        assert json.loads(printed) == ask(client, SELECT).json()


@pytest.mark.skipif(not shutil.which("curl"), reason="no curl on PATH")
def test_the_manuals_examples(demo, server, tmp_path, capfd):
    page = (ROOT / "docs" / "endpoint.md").read_text("utf-8")
    page = page.replace("http://127.0.0.1:8470", server.address).replace("my-secret", server.token)
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            exec(code, {})
        else:
            script = code.replace("curl", "curl -sf --noproxy '*'")
            subprocess.run(["sh", "-ec", script], cwd=tmp_path, check=True)
    printed = capfd.readouterr().out
    assert all(part in printed for part in ("prodati\r\n", "prodati hr", "('prodati',", "change\t"))
    assert [file.name for file in tmp_path.iterdir()] == [f"demo-{demo.resource.release}.zip"]


def test_choosing_a_resource_and_what_is_refused(demo, server, client, tmp_path):
    (pairs := tmp_path / "mali-č.tsv").write_text("verb1\trelation\tverb2\na\tantonymy\tb\n")
    verbgraph.load(pairs)
    other = "urn:verbgraph:resource:mali-č/"
    from_other = NAME.replace("{", f"FROM <{other}> {{")
    chosen = [
        ask(client, NAME, "text/csv"),
        ask(client, from_other, "text/csv", **{"default-graph-uri": BASE}),
        ask(client, NAME, "text/csv", "/sparql/mali-č"),
        ask(client, NAME, "text/csv", **{"default-graph-uri": other}),
        ask(client, from_other, "text/csv"),
    ]
    assert [answer.text.split()[1] for answer in chosen] == 2 * ["demo"] + 3 * ["mali-č"]
    described = rdflib.Graph().parse(data=client.get("/sparql").text, format="turtle")
    path = "sd:endpoint ?e ; sd:defaultDataset/sd:defaultGraph ?g"
    assert {(e.removeprefix(server.address), str(g)) for e, g in described.query(
        f"SELECT ?e ?g {{ [] {path} }}"
    )} == {("/sparql", BASE), ("/sparql/demo", BASE), ("/sparql/mali-%C4%8D", other)}  # fmt: skip

    def post(body, kind):
        return client.post("/sparql", content=body, headers={"Content-Type": kind})

    before = ask(client, "SELECT * { ?s ?p ?o }").content
    for status, cause, answer in (
        (400, "in line 1:\nSELECT * { ?s", ask(client, "SELECT * { ?s")),
        (400, "only reads", ask(client, "DELETE WHERE { ?s ?p ?o }")),
        (400, "only reads", ask(client, f"LOAD <{server.address}/>")),
        (400, "SERVICE", ask(client, f"ASK {{ SERVICE <{server.address}/sparql> {{}} }}")),
        (400, "2 queries", ask(client, [NAME, NAME])),
        (400, "no queries", client.post("/sparql", data={"querry": NAME})),
        (400, "not UTF-8", post(b"ASK {} #\xe8", "application/sparql-query")),
        (400, "cannot be urn:x", ask(client, NAME, **{"default-graph-uri": "urn:x"})),
        (400, "cannot be", ask(client, NAME, **{"default-graph-uri": [BASE, other]})),
        (400, "no named graphs", ask(client, NAME, **{"named-graph-uri": BASE})),
        (400, "not its resource's", ask(client, from_other, path="/sparql/demo")),
        (400, "a named graph", ask(client, f"ASK FROM NAMED <{BASE}> {{}}")),
        (403, "only reads", client.post("/sparql", data={"update": "CLEAR ALL"})),
        (403, "only reads", post("CLEAR ALL", "application/sparql-update")),
        (404, "no resource 'none'", ask(client, NAME, path="/sparql/none")),
        (405, "PUT", client.put("/sparql")),
        (406, "formats", ask(client, NAME, "image/png")),
        (406, "any format", ask(client, CONSTRUCT, "text/csv")),
        (406, "control character", ask(client, r"SELECT ('\b' AS ?x) {}", "application/xml")),
        (415, "Content-Type", post(NAME, "text/plain")),
        (415, "Content-Type", post(NAME, "application/sparql-query; charset=UTF-16")),
    ):
        assert (answer.status_code, cause in answer.json()["cause"]) == (status, True), cause
    assert ask(client, "SELECT * { ?s ?p ?o }").content == before


def test_limits_hold_and_a_runaway_query_holds_up_nobody(demo):
    def workers():
        return [p for p in psutil.Process().children() if "worker.py" in " ".join(p.cmdline())]

    others = workers()
    runaway = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
    with (
        verbgraph.serve(0, timeout=3, max_rows=10) as server,
        httpx.Client(
            base_url=server.address, auth=("", server.token), timeout=60, trust_env=False
        ) as client,
        ThreadPoolExecutor(21) as pool,
    ):
        for form in ("SELECT *", "CONSTRUCT"):
            at, over = (ask(client, f"{form} WHERE {{ ?s ?p ?o }} LIMIT {n}") for n in (10, 11))
            assert (at.status_code, over.status_code) == (200, 422)
            assert "more than 10 rows" in over.json()["cause"]
        slow = pool.submit(ask, client, runaway)
        time.sleep(0.1)
        assert ask(client, NAME).is_success and not slow.done()
        answers = pool.map(lambda n: ask(client, f"SELECT ({n} AS ?n) {{}}", "text/csv"), range(40))
        assert [answer.text for answer in answers] == [f"n\r\n{n}\r\n" for n in range(40)]
        assert "ran out of 3 s" in slow.result().json()["cause"]
    assert set(workers()) <= set(others)
    with verbgraph.SparqlEndpoint() as endpoint, pytest.raises(verbgraph.LimitError, match="bytes"):
        endpoint.answer(SELECT, max_bytes=200)
    with pytest.raises(verbgraph.LimitError, match="200 bytes"):
        verbgraph.query(cypher="RETURN range(1, 100)", max_bytes=200)
