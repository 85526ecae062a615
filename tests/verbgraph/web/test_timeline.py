"""The timeline and the conflicts on a document's page."""

import pytest
from playwright.sync_api import expect

import verbgraph
from tests.support.corpora import write

OPENING = "After a long and tiring journey by night train across half of the continent,"
ANA = f"""<TimeML><DOCID>ana</DOCID>
<DCT><TIMEX3 tid="t0" type="DATE" value="2020-03-02" functionInDocument="CREATION_TIME"/></DCT>
<TEXT>{OPENING} Ana <EVENT eid="e1">arrived</EVENT> in
<TIMEX3 tid="t1" type="DATE" value="2019">2019</TIMEX3> and <EVENT eid="e2">left</EVENT> in
<TIMEX3 tid="t2" type="DATE" value="2010-05">May 2010</TIMEX3>.
She never <EVENT eid="e3">wrote</EVENT>. She may <EVENT eid="e4">return</EVENT>.
The wall <EVENT eid="e5">fell</EVENT> in <TIMEX3 tid="t3" type="DATE" value="BC0044">44 BC</TIMEX3>.
Nobody <EVENT eid="e6">knows</EVENT>.</TEXT>
<MAKEINSTANCE eiid="ei3" eventID="e3" polarity="NEG"/>
<MAKEINSTANCE eiid="ei4" eventID="e4" modality="may"/>
<TLINK lid="l1" eventID="e1" relType="IS_INCLUDED" relatedToTime="t1"/>
<TLINK lid="l2" eventID="e2" relType="IS_INCLUDED" relatedToTime="t2"/>
<TLINK lid="l3" eventID="e1" relType="BEFORE" relatedToEvent="e2"/>
<TLINK lid="l4" eventInstanceID="ei3" relType="AFTER" relatedToEvent="e2"/>
<TLINK lid="l5" eventInstanceID="ei4" relType="AFTER" relatedToTime="t0"/>
<TLINK lid="l6" eventID="e5" relType="IS_INCLUDED" relatedToTime="t3"/>
</TimeML>"""


@pytest.fixture
def ana(graph, page, tmp_path):
    verbgraph.load(write(tmp_path / "ana.tml", ANA))
    page.goto("/document?resource=ana&id=ana")
    return page


def test_the_page_follows_the_dates_and_explains_the_conflict(ana):
    def texts(selector):
        return ana.locator(selector).all_text_contents()

    assert texts("#rows ol .word") == ["fell", "left", "wrote", "arrived", "return"]
    assert texts("#rows ol .when") == ["44 BC", "May 2010", "", "2019", "2 Mar 2020", ""]
    assert texts("#rows ul .word") == ["knows"]
    assert texts("#rows .badge") == ["did not happen", "not a fact: may"]
    assert texts("#scale text") == ["1", "500", "1000", "1500", "2000"]
    places = {
        mark.get_attribute("data-interval"): float(mark.get_attribute("x").rstrip("%"))
        for mark in ana.locator("#scale rect").all()
    }
    assert sorted(places, key=places.get)[:2] == ["t3", "t2"]
    assert places["t2"] > 95

    card = " ".join(ana.inner_text(".conflict").split())
    for words in (OPENING, "drop or correct one of these links", "only a guess"):
        assert words in card


@pytest.mark.parametrize("width", [1280, 360])
def test_the_keyboard_reaches_every_link(ana, width):
    ana.set_viewport_size({"width": width, "height": 700})
    ana.locator("#text mark").first.focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        ana.keyboard.press(key)
    lines = ["left IS_INCLUDED May 2010", "arrived BEFORE left", "wrote AFTER left"]
    assert sorted(ana.locator("#chosen div").all_inner_texts()) == sorted(lines)
    expect(ana.locator("#chosen")).to_be_in_viewport(ratio=0.95)

    ana.locator("#rows li > button").first.focus()
    for key in ("ArrowDown", "ArrowDown", "Enter", "Tab", "Enter"):
        ana.keyboard.press(key)
    expect(ana.locator("#rows .chosen")).to_contain_text("left")
    expect(ana.locator("#rows .chosen")).to_be_focused()
    assert ana.evaluate("document.documentElement.scrollWidth") == width
