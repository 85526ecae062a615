"""The Review page, and every write from the browser."""

import pytest
from playwright.sync_api import expect

import verbgraph
from tests.support.corpora import facts, publish_candidates

B = "happens-before"


@pytest.fixture
def queue(graph):
    publish_candidates("t", [("a", B, f"v{n:02}", n + 1) for n in range(40)])


def decided():
    return [(d.decision, d.verb2, d.note) for d in verbgraph.decisions("t")]


def opened(page, address="/review"):
    page.goto(address)
    return page.locator("#current .claim"), page.locator("#saving"), page.locator("#trouble")


def test_review_keeps_every_keystroke_in_order(queue, page):
    claim, saving, trouble = opened(page)
    expect(claim).to_have_text("a happens before v00")
    page.context.set_offline(True)
    page.keyboard.type("rnwhy\nassu")
    expect(claim).to_contain_text("v03")
    expect(trouble).to_contain_text("2 unsaved")
    page.context.set_offline(False)
    expect(saving).to_have_text("· saved")
    assert decided() == [("reject", "v00", None), ("accept", "v01", "why")]
    assert page.inner_text("#left") == "38"
    page.keyboard.type("uu")
    expect(saving).to_have_text("· saved")
    assert (decided(), page.input_value("#note")) == ([("reject", "v00", None)], "why")
    page.keyboard.type("s" * 28)
    expect(page.locator("#next li")).to_have_count(5)  # the next batch has come


def test_a_second_tab_cannot_undo_the_first_unawares(queue, page):
    other = page.context.new_page()
    (_, saving, trouble), (_, other_saving, other_trouble) = opened(page), opened(other)
    page.get_by_label("Your name").fill("A. B.")
    page.keyboard.type("\nnone\nantwo\nanthree\na")
    expect(saving).to_have_text("· saved")
    other.keyboard.type("arru")
    expect(other_saving).to_have_text("· 3 refused")
    expect(other_trouble).to_contain_text("accepted by A. B.")
    first = [("accept", "v00", "one"), ("accept", "v01", "two"), ("accept", "v02", "three")]
    assert decided() == first

    other.get_by_role("button", name="Replace it").last.click()
    expect(other_saving).to_have_text("· 2 refused")
    page.keyboard.type("uu")
    expect(trouble).to_contain_text("Not saved: undo")
    assert decided() == [first[0], ("reject", "v01", None)]
    other.keyboard.type("u")
    expect(other_saving).to_have_text("· 2 refused")
    assert decided() == first[:2]


def test_no_card_is_decided_unseen_or_after_it_has_gone(graph, page):
    rows = [("a", "intensity", "b", 1), ("c", B, "d", 2), ("e", B, "f", 3)]
    publish_candidates("t", rows)  # the intensity makes its verbs similar too
    claim, saving, _ = opened(page)
    page.context.set_offline(True)
    page.keyboard.type("ra")
    expect(page.locator("#current")).to_have_text("Saving…")
    page.context.set_offline(False)
    expect(claim).to_have_text("c happens before d")
    page.get_by_role("button", name="Reject").dblclick()
    expect(saving).to_have_text("· saved")
    assert (facts("t"), page.inner_text("#left")) == ({("e", B, "f")}, "1")


def test_a_reload_keeps_the_place_the_filters_and_the_notes(queue, page):
    claim, *_ = opened(page, "/review?min_confidence=3")
    page.keyboard.type("nunsure\nsnhalf a no")
    expect(page.locator("#done")).to_contain_text("unsure")
    page.reload()
    assert "resource=t" in page.url
    expect(claim).to_contain_text("v03")
    expect(page.locator("#note")).to_have_value("half a no")
    page.get_by_role("link", name="Start again").click()
    expect(claim).to_contain_text("v02")
    expect(page.locator("#note")).to_have_value("unsure")


def test_a_verbs_page_replaces_no_decision_without_asking(queue, page):
    page.goto("/pair?resource=t&verb1=a&verb2=v00")
    verbgraph.curate("t", "reject", "a", B, "v00", note="it's <not>\nso")
    page.get_by_role("button", name="Accept").click()
    expect(page.get_by_role("alert")).to_contain_text("already stands")
    page.goto("/verb?resource=t&lemma=a")
    page.get_by_label("The relation", exact=True).select_option(B)
    page.get_by_label("The other verb").fill("v00")
    page.keyboard.press("Enter")
    expect(page.locator("#adding")).to_contain_text("it's <not>")
    assert decided() == [("reject", "v00", "it's <not>\nso")]
    with page.expect_navigation():
        page.get_by_role("button", name="Replace it").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#evidence")).to_contain_text("rejected")
    assert decided() == [("reject", "v00", "it's <not>\nso")]
