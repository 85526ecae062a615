"""The explorer's pages, through HTTP and in a real browser. The tests share one graph."""

from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from playwright.sync_api import expect

import verbgraph
from tests.support.corpora import paper_demo, write
from tests.support.timelines import NEWS, timeml
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.release.about import About
from verbgraph.kg.release.tables import Release
from verbgraph.release.publish import publish
from verbgraph.web.rendering import link

MARKUP = """</script><img src=x>"'&amp;/?#"""
CYCLE = "/document?resource=news&id=cycle"
PAGES = [
    "/",
    "/search?q=kup",
    "/verb?resource=demo&lemma=kupiti",
    "/pair?resource=demo&verb1=kupiti&verb2=prodati",
    "/review?resource=demo&relation=&lemma=&min_confidence=",
    "/documents",
    CYCLE,
]


@pytest.fixture(scope="module", autouse=True)
def resources(tmp_path_factory):
    paper_demo()
    folder = tmp_path_factory.mktemp("news")
    write(folder / "news.tml", NEWS)
    write(folder / "cycle.tml", timeml([(1, "BEFORE", 2), (3, "AFTER", 2), (3, "BEFORE", 1)]))
    verbgraph.load(folder, name="news", lang="en")

    others = [f"v{number:03}" for number in range(100)]
    edges = pl.DataFrame({"target": others, "confidence": range(100)}).with_columns(
        source=pl.lit(MARKUP),
        relation=pl.lit("happens-before"),
        frequency=1,
        evidence=[f"{MARKUP} v099"],
        evidence_sources=[MARKUP],
        evidence_patterns=[MARKUP],
    )
    tables = {"verb": pl.DataFrame({"lemma": [MARKUP, *others]}), "candidate": edges}
    publish(Release.of(About("odd", "hr", "paper"), tables), SILENT)


def decided(name):
    return [(d.decision, d.verb2, d.note) for d in verbgraph.decisions(name)]


def drawn(page):
    return page.eval_on_selector(
        "#graph", "e => e.graph.nodes('[opens]').map(n => n.data('label'))"
    )


def test_twenty_clients_read_while_a_curator_writes(client):
    edge = {"resource": "demo", "verb1": "sijati", "relation": "enablement", "verb2": "žeti"}
    with ThreadPoolExecutor(20) as pool:
        reads = pool.map(client.get, PAGES * 3)
        writes = [client.post("/api/curate", json=edge | {"decision": d}) for d in ("add", "undo")]
        assert {response.status_code for response in (*reads, *writes)} == {200}


def test_a_mistyped_verb_gets_the_nearest(client):
    assert "Did you mean: kupiti" in client.get("/verb?lemma=kupitt").json()["remedy"]
    assert ">kupiti</a>" in client.get("/search?q=kupitt").text
    review = client.get("/review?resource=demo&lemma=kupitt")
    assert review.status_code == 404
    assert 'value="kupitt"' in review.text and "Did you mean: kupiti" in review.text


def test_from_the_link_to_a_decision_by_keyboard(page, server):
    page.context.clear_cookies()
    page.set_content(f'<a href="{server.url}">A link in a notebook, which is another site</a>')
    page.click("a")
    page.wait_for_url(f"{server.address}/")
    page.get_by_role("combobox").press_sequentially("KUPI")
    page.keyboard.press("Enter")
    page.wait_for_url("**/verb?resource=demo&lemma=kupiti")
    page.get_by_label("Graph", exact=True).press("ArrowRight")
    opposite = page.locator("#list .antonymy a", has_text="prodati")
    opposite.press("Enter")
    expect(page.locator("#evidence")).to_be_focused()
    card = page.locator("#evidence .antonymy")
    marks = card.locator("blockquote").first.locator("mark")
    assert sorted(marks.all_inner_texts()) == ["kupiti", "prodati"]

    card.get_by_placeholder("Note").fill("converses")
    card.get_by_role("button", name="Reject").press("Enter")
    expect(card.get_by_role("button", name="Undo")).to_be_focused()
    expect(opposite).to_have_count(0)
    expect(page.locator("#rejected")).to_contain_text("kupiti opposite of prodati")
    assert decided("demo") == [("reject", "prodati", "converses")]
    page.keyboard.press("Enter")
    expect(opposite).to_have_count(1)
    assert decided("demo") == []


def test_a_relation_is_added_and_a_new_verb_only_when_confirmed(page):
    page.goto("/verb?resource=demo&lemma=kupiti")
    page.get_by_label("The relation", exact=True).select_option("happens after")
    page.get_by_label("The other verb").fill("štedjeti")
    page.keyboard.press("Enter")
    expect(page.locator("#adding")).to_contain_text("'štedjeti' is not a verb of demo")
    assert decided("demo") == []
    page.get_by_role("button", name="Add it as a new verb").click()
    expect(page.locator("#evidence")).to_contain_text("štedjeti happens before kupiti")
    assert decided("demo") == [("add", "kupiti", None)]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#evidence")).to_contain_text("Undone")
    assert decided("demo") == []


def test_a_large_graph_is_cut_and_filtered_and_its_text_stays_text(page):
    page.goto(link("/verb", resource="odd", lemma=MARKUP))
    expect(page.locator("#evidence blockquote")).to_have_text(f"{MARKUP} v099")
    assert page.inner_text("h1") == MARKUP
    assert page.locator("main img").count() == 0
    assert drawn(page) == [f"v{number:03}" for number in range(99, 59, -1)]
    headings = "e => e.graph.nodes('[?heading]').map(n => n.data('label'))"
    assert page.eval_on_selector("#graph", headings) == ["happens before", "", "and 60 more"]
    page.get_by_role("slider").fill("97")
    assert drawn(page) == ["v099", "v098", "v097"]
    place = page.eval_on_selector("#graph", "e => e.graph.edges().last().renderedMidpoint()")
    page.click("#graph", position=place)
    expect(page.locator("#evidence .claim")).to_have_text(f"{MARKUP} happens before v097")
    page.get_by_label("happens-before").uncheck()
    assert drawn(page) == []


def test_a_document_shows_its_events_timeline_and_conflict(page):
    page.goto("/documents")
    page.get_by_role("link", name="vijest").click()
    assert "A&B <b>" in page.inner_text("#text")
    assert page.locator("#text .event").all_inner_texts() == ["sinks", "said", "sailed", "sank"]
    rows = page.locator("#rows .word").all_inner_texts()
    assert rows.index("sailed") < rows.index("sank") < rows.index("said")
    page.locator("#rows li > button", has_text="said").press("Enter")
    expect(page.locator("#chosen")).to_contain_text("said AFTER sank")

    page.goto(CYCLE)
    ring = "e => e.graph.edges().map(x => [x.data('source'), x.data('label'), x.data('target')])"
    links = sorted(map(" ".join, page.eval_on_selector(".conflict .graph", ring)))
    assert links == ["1 BEFORE 2", "3 AFTER 2", "3 BEFORE 1"]


def test_no_page_is_wider_than_a_phone_or_asks_another_host(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    asked, warnings = [], []
    page.on("console", lambda line: warnings.append(line.text))  # such as of an undrawn edge
    page.on("request", lambda request: asked.append(request.url))
    for address in PAGES:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
    assert all(url.startswith(server.address) for url in asked)
    assert warnings == []


def test_a_long_list_comes_in_pages(graph, client, tmp_path):
    lines = "".join(f'{{"id": "doc{n:02}", "text": "Text.", "events": []}}\n' for n in range(51))
    verbgraph.load(write(tmp_path / "many.jsonl", lines))
    first, last = (client.get(f"/documents?q=doc&page={n}").text for n in (1, 9))
    assert "Page 1 of 2" in first and "doc49" in first and "doc50" not in first
    assert "page=2&amp;resource=many&amp;q=doc" in first and "Previous" not in first
    assert "Page 2 of 2" in last and "doc50" in last and "doc49" not in last
