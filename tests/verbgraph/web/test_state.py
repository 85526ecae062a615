"""What a user has chosen or typed stays, and the page agrees with it. All in a real browser."""

import csv
import mimetypes
import re

import pytest
from playwright.sync_api import expect

import verbgraph
from tests.support.corpora import write

PAIRS = """verb1,relation,verb2,confidence
buy,antonymy,sell,0.98
buy,similarity,get,0.8016
buy,similarity,order,0.7996
buy,happens-before,čuvati;x,0.3
buy,happens-before,sell,0.5
"""
VERB = "/verb?resource=small&lemma=buy"


@pytest.fixture(scope="module", autouse=True)
def resources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    verbgraph.load(write(folder / "small.csv", PAIRS))
    verbgraph.load(write(folder / "large.csv", f"{PAIRS}buy,antonymy,steal,0.9\n"))


def test_a_verbs_filters_are_exact_rule_the_panel_and_outlast_back_and_reload(page):
    shown, cards = page.locator("#list li:visible"), page.locator("#evidence .claim:visible")
    page.goto(f"{VERB}&view=list")
    expect(cards).to_have_text(["buy opposite of sell", "buy happens before sell"])
    expect(page.locator("#evidence .edge").first).to_contain_text(verbgraph.BASES["loaded"])
    page.get_by_label("loaded").uncheck()
    expect(shown).to_have_count(0)
    page.get_by_label("loaded").check()
    page.get_by_role("slider").fill("0.8")
    expect(shown).to_have_text(["get 0.80", "sell 0.98"])
    expect(cards).to_have_text(["buy opposite of sell"])

    page.get_by_placeholder("Note").first.fill("not yet saved")
    page.get_by_label("antonymy").uncheck()
    expect(cards).to_have_text(["buy similar to get"])
    page.get_by_role("button", name="Reject").dblclick()
    expect(cards).to_have_text(["buy similar to get"])
    expect(page.locator("#rejected")).to_contain_text("buy similar to get")
    page.locator("#rejected a").click()
    expect(page.get_by_label("Confidence from")).to_have_value("0.8")
    page.get_by_label("similarity").uncheck()
    expect(page.locator("#evidence")).to_have_text("No relation passes the filters.")
    page.get_by_label("antonymy").check()
    expect(page.get_by_placeholder("Note").first).to_have_value("not yet saved")
    assert [decision.verb2 for decision in verbgraph.decisions("small")] == ["get"]

    page.get_by_label("Confidence from").fill("0.4")
    page.locator("#list .happens-before a", has_text="sell").click()
    for leave_and_return in (page.reload, lambda: (page.goto("/releases"), page.go_back())):
        leave_and_return()
        expect(shown).to_have_text(["sell 0.98", "sell 0.50"])
        expect(cards).to_have_text(["buy happens before sell", "buy opposite of sell"])
        expect(page.get_by_role("slider")).to_have_value("0.4")


def test_the_menu_and_search_stay_in_the_resource(page):
    page.goto(VERB)
    page.get_by_role("link", name="Releases").click()
    page.get_by_role("link", name="Review").click()
    expect(page.locator("select[name=resource]")).to_have_value("small")
    page.get_by_role("combobox", name="Find a verb").fill("sell")
    page.keyboard.press("Enter")
    page.wait_for_url("**/verb?resource=small&lemma=sell")
    page.get_by_role("combobox", name="Find a verb").fill("steal")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("No verb of small has “steal” in it")
    page.get_by_role("link", name="Search all resources").click()
    expect(page.locator(".found li")).to_have_text(["steal large"])
    for address, kept in (
        ("resource=small&lemma=zzz", "?resource=small"),
        ("resource=x&lemma=a", ""),
    ):
        page.goto(f"/verb?{address}")
        expect(page.get_by_role("link", name="Review")).to_have_attribute("href", f"/review{kept}")


def test_a_copy_follows_the_resource_menu_and_typed_queries_stay(page):
    verbs = page.locator("tbody td:first-child")
    page.goto("/query?named=opposites&resource=small&lemma=buy")
    page.get_by_role("button", name="Graph").click()
    page.reload()
    expect(page.locator(".graph canvas").first).to_be_visible()
    page.click("summary")
    page.get_by_role("link", name="Edit a copy").click()
    expect(verbs).to_have_text(["sell"])
    page.select_option("select", "large")
    page.get_by_role("button", name="Run").click()
    expect(verbs).to_have_text(["sell", "steal"])

    page.fill("textarea", "RETURN 'half a thought'")
    page.select_option("select", "small")
    page.get_by_role("link", name="SPARQL").click()
    expect(page.locator("textarea")).to_have_value(re.compile("^SELECT"))
    expect(page.locator("select")).to_have_value("small")
    page.fill("textarea", "ASK {")
    for language, typed in (("Cypher", "RETURN 'half a thought'"), ("SPARQL", "ASK {")):
        page.get_by_role("link", name=language, exact=True).click()
        expect(page.locator("textarea")).to_have_value(typed)


@pytest.mark.parametrize(
    ("locale", "delimiter", "number"), [("en-GB", ",", "0.3"), ("de-DE", ";", "0,3")]
)
def test_a_csv_has_the_tables_words_and_the_users_decimals(
    browser, server, locale, delimiter, number
):
    text = "MATCH (:Verb {resource: $resource})-[r {confidence: 0.3}]->(b) WHERE r:!CANDIDATE "
    with browser.new_context(base_url=server.address, locale=locale) as context:
        page = context.new_page()
        page.goto(f"/query?token={server.token}&text={text}RETURN r, b, r.confidence")
        expect(page.locator("tbody summary")).to_have_text(["HAPPENS_BEFORE", "čuvati;x"])
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert list(csv.reader(lines, delimiter=delimiter))[1] == ["HAPPENS_BEFORE", "čuvati;x", number]


def test_scripts_have_their_type_whatever_the_system_says(client):
    mimetypes.add_type("text/plain", ".js")  # as the registry of many a Windows machine has it
    with verbgraph.serve(0) as started:
        answer = client.get(f"{started.address}/static/verb.js")
    assert answer.headers["content-type"].startswith("text/javascript")


def test_a_tab_that_is_out_of_date_is_told_so_and_overwrites_nothing(page):
    tabs = page, page.context.new_page()
    for tab in tabs:
        tab.goto("/verb?resource=large&lemma=steal")
    for tab, button in zip(tabs, ("Accept", "Reject"), strict=True):
        tab.locator("#evidence").get_by_placeholder("Note").fill(f"{button} it")
        tab.get_by_role("button", name=button).click()
        expect(tab.locator("#evidence q")).to_have_text("Accept it")
    expect(tabs[1].locator("#evidence [role=alert]")).to_be_visible()
    assert [(d.decision, d.note) for d in verbgraph.decisions("large")] == [("accept", "Accept it")]
