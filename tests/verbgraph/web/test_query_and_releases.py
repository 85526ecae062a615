"""The query page and the releases page."""

import io
import tempfile
import zipfile

import lxml.html

import verbgraph
from tests.support.corpora import publish_candidates
from verbgraph.exports import EXPORT_FORMATS
from verbgraph.release import versions


def get(client, path, **parameters):
    answer = client.get(path, params=parameters or None, headers={"Accept": "text/html"})
    return lxml.html.fromstring(answer.text)


def cells(page):
    return [[cell.text_content() for cell in row] for row in page.xpath("//tbody/tr")]


def test_each_example_runs_as_offered(demo, client):
    pages = {q.name: get(client, "/query", named=q.name) for q in verbgraph.named_queries()}
    alerts = {name: page.xpath("string(//*[@role='alert'])") for name, page in pages.items()}
    # This demo has no nouns, collocations or documents, which the page must say.
    lacking = {"cluster-nouns", "verbs-taking", "timeline", "implied-links"}
    lacking |= {"noun-verbs", "noun-clusters", "verbs-with"}
    assert {name for name in alerts if alerts[name]} == lacking
    assert all("nothing to show" in alerts[name] for name in lacking)
    for name in ("stronger", "evidence", "pairs-by-pattern"):
        (copy,) = pages[name].xpath("//a[.='Edit a copy']/@href")
        twin = get(client, "/query", named=name, language="sparql")
        assert cells(pages[name]) == cells(get(client, copy)) == cells(twin) != []


def test_a_query_is_typed_drawn_downloaded_and_refused(demo, page, client):
    def run(text):
        page.fill("textarea", text)
        with page.expect_navigation():
            page.press("textarea", "Control+Enter")

    def drawn():
        page.click("button[data-view=graph]")
        page.wait_for_selector(".graph canvas")
        ends = "e => e.connectedNodes().map(n => n.data('label')).sort().join(' ')"
        return page.eval_on_selector(".graph", f"div => div.graph.edges().map({ends})")

    page.goto("/query")
    text = '=1+1, "č" </script><img src=x>'
    run(f"MATCH (:Verb {{lemma: 'kupiti'}})-[r:OPPOSITE_OF]-() RETURN '{text}' AS text, r")
    assert page.inner_text("tbody td") == text
    assert drawn() == ["kupiti prodati"]
    csv = client.get(page.get_attribute("a:text-is('CSV')", "href")).content.decode()
    assert csv.startswith('\N{BOM}"text","r"\n"\'=1+1, ""č"" <')
    assert client.get(page.get_attribute("a:text-is('JSON')", "href")).json()[0]["text"] == text

    run("MATCH (n) DETACH DELETE n")
    assert "would change the graph" in page.inner_text("[role=alert]")
    assert page.input_value("textarea") == "MATCH (n) DETACH DELETE n"
    assert client.get(f"{page.url}&format=csv").status_code == 400

    page.goto("/query?language=sparql")
    run("CONSTRUCT WHERE { <urn:verbgraph:resource:demo/verb/kupiti> vg:oppositeOf ?b }")
    assert drawn() == ["kupiti prodati"]

    long = get(client, "/query", text="UNWIND range(1, 501) AS n RETURN n")
    assert (len(cells(long)), "A download has all 501." in long.text_content()) == (500, True)


def test_what_a_query_cannot_answer_is_said_under_its_form(demo, client):
    for cause, fields in (
        ("cannot be read", {"text": "RETURN reduce(a = [], x IN range(1, 700) | [a])"}),
        ("cannot be read", {"text": "RETURN date('+99999-01-01')"}),
        ("no resource 'dropped'", {"text": "RETURN $resource", "resource": "dropped"}),
    ):
        page = get(client, "/query", **fields)
        assert cause in page.xpath("string(//form/following-sibling::*[@role='alert'])")


def test_releases_are_compared_and_downloaded(demo, client, tmp_path, monkeypatch):
    stored = f"demo@{demo.resource.release}"
    verbgraph.export("demo", "tsv", before := io.BytesIO())
    curated = verbgraph.curate("demo", "reject", "kupiti", "antonymy", "prodati")
    (changes,) = get(client, "/releases").xpath("//a[.='Changes']/@href")
    assert [row[:2] for row in cells(get(client, changes))] == [
        ["added", "kupiti similar to prodati"],
        ["removed", "kupiti opposite of prodati"],
    ]
    assert client.get(f"{changes}&format=json").json() == verbgraph.diff(stored, "demo").to_dicts()

    def download(release, format):
        return client.get("/releases/download", params={"release": release, "format": format})

    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert download(stored, "tsv").content == before.getvalue() != download("demo", "tsv").content
    for format, traits in EXPORT_FORMATS.items():
        assert download(stored, format).status_code == (400 if traits.documents_only else 200)
    zipfile.ZipFile(io.BytesIO(download("demo", "release").content)).extractall(tmp_path)
    assert list(scratch.iterdir()) == []
    folder = tmp_path / f"demo-{curated.release}"
    assert verbgraph.load(folder)[0].release == curated.release
    for path in (str(folder), "../releases/demo", f"../{stored}", "demo@", ""):
        assert download(path, "tsv").status_code == 404
        assert client.get("/releases/diff", params={"old": path, "new": "demo"}).status_code == 404


def test_changes_are_those_since_the_release_that_was_replaced(graph, client, monkeypatch):
    def changes():
        first = get(client, "/releases").xpath("//a[.='Changes']/@href")[0]
        return [[" ".join(cell.split()) for cell in row[:3]] for row in cells(get(client, first))]

    early = publish_candidates("t", [("a", "antonymy", "b", 1), ("a", "antonymy", "c", 1)])
    publish_candidates("t", [("a", "antonymy", "b", 1), ("a", "antonymy", "c", 2)])
    verbgraph.load(f"t@{early.release}")
    assert changes() == [["rescored", "a opposite of c", ""]]
    verbgraph.curate("t", "reject", "a", "antonymy", "b", note="no")
    assert changes() == [["removed", "a opposite of b", "rejected no"]]
    verbgraph.curate("t", "accept", "a", "antonymy", "c")
    assert changes() == [["decided", "a opposite of c", "accepted"]]

    monkeypatch.setattr(versions, "_RECENT_CURATED", 1)
    (everything,) = (page := get(client, "/releases")).xpath("//a[starts-with(., 'Show 1 ')]/@href")
    assert [len(p.xpath("//main//li")) for p in (page, get(client, everything))] == [3, 4]
