"""The pages that show how verbs and nouns are used. The tests share one graph."""

import csv
import html
import io
import re

import pytest
from playwright.sync_api import expect

import verbgraph
from tests.support.corpora import paper_demo, write
from tests.support.sense_data import sense_corpus
from tests.support.usage_data import clause, random_corpus

MARKUP = """</script><img/src=x>"'&amp;?#"""
NEWS = "".join(
    [
        random_corpus(1, 150),
        *(clause("donijeti", "sud", "odluka", filler=f"n{n}") for n in range(60)),
        *(clause("kupiti", "pas", f"stvar{letter}") * 5 for letter in "abcdefghijklmnop"),
    ]
)
NOVELS = random_corpus(2, 150) + "".join(
    clause("donijeti", "sluga", thing, filler=f"{MARKUP} n{n}")
    for n, thing in enumerate(["kava"] * 12 + [MARKUP] * 4)
)
PAGES = [
    "/verb?resource=hr&lemma=uzeti",
    "/verb?resource=sensed&lemma=donijeti",
    "/verb?resource=sensed&lemma=vratiti+se",
    "/verb?resource=sensed&lemma=usvojiti",  # the subjects of its reflexive passive are no objects
    "/compare?a=hr:news&b=sensed&limit=4",
    "/sketch?resource=sensed&lemma=vratiti+se",
    "/search?resource=hr&q=eti",
    "/sketch?resource=hr&lemma=uzeti&part=novels",
    "/sketch?resource=hr&lemma=donijeti&slot=object",
    "/uses?resource=hr&lemma=donijeti&slot=object&marker=&case=&word=kava&sort=left",
    "/contrast?resource=hr&lemma=donijeti&other=uzeti&part=news&limit=2",
    "/compare?a=hr:news&b=hr:novels",
    "/compare?a=hr:news&b=hr:novels&verb=donijeti",
    "/compare?resource=sensed&verb=donijeti",
    "/nouns",
    "/cluster?resource=hr&cluster=object-01",
    "/noun?resource=hr&lemma=novac",
]


@pytest.fixture(scope="module", autouse=True)
def resources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    write(folder / "news.conllu", NEWS)
    write(folder / "novels.conllu", NOVELS)
    write(folder / "talk.conllu", clause("piti", "ja") * 5_100)
    settings = verbgraph.Settings(steps="aspect,usage", min_verb_frequency=1, min_noun_frequency=1)
    verbgraph.build(folder, "hr", settings=settings)
    corpus = tmp_path_factory.mktemp("senses")
    write(corpus / "a.conllu", sense_corpus())
    write(corpus / "b.conllu", clause("donijeti", thing="kava", adverb="vruće") * 3)
    settings = verbgraph.Settings(steps="senses,usage", min_verb_frequency=1)
    verbgraph.build(corpus, "hr", name="sensed", settings=settings)
    paper_demo()


def counts_on(page):
    """Return the address of each count's link, and the count."""
    found = re.findall(r'class="tally" href="([^"]+)"[^>]*>(\d+)[< ]', page.text)
    return {html.unescape(address): int(count) for address, count in found}


def lines_at(client, address):
    return client.get(f"{address}&format=json").json()


@pytest.mark.parametrize("address", [each for each in PAGES if each != "/nouns"])
def test_a_count_leads_to_exactly_its_lines(client, address):
    counts = list(counts_on(client.get(address)).items())
    assert counts
    for link, count in counts[:: len(counts) // 8 + 1]:
        assert len(lines_at(client, link)) == count, link


def test_a_comparison_counts_each_sense_on_both_sides(client):
    counts = counts_on(client.get("/compare?resource=sensed&verb=donijeti"))
    by_sense = {key.partition("&part=")[2]: n for key, n in counts.items() if "sense=" in key}
    assert by_sense == {"a&sense=1": 120, "a&sense=2": 70, "a&sense=3": 40, "b&sense=2": 3}


def test_pages_of_lines_reach_every_use_once_in_the_order_of_the_download(client):
    address, sources = "/uses?resource=hr&lemma=donijeti&part=&word=&sort=right", []
    table = csv.DictReader(io.StringIO(client.get(f"{address}&format=tsv").text), delimiter="\t")
    while address:
        text = client.get(address).text
        sources += re.findall(r'<span title="(\w+\.conllu:[^"]+)"', text)
        following = re.search(r'rel="next" href="([^"]+)"', text)
        address = following and html.unescape(following[1])
    assert len(set(sources)) == 76
    assert sources == [row["source"] for row in table]
    assert "Page 2 of 2" in client.get("/uses?lemma=donijeti&page=9").text


def test_a_sample_is_said_to_be_one(client):
    sketch = client.get("/sketch?resource=hr&lemma=piti")
    assert "those of a random 5,000 uses" in sketch.text
    lines = "/uses?resource=hr&lemma=piti"
    assert "a random 5,000 of the verb's 5,100 uses" in client.get(lines).text
    assert "piti-uses-sample" in client.get(f"{lines}&format=tsv").headers["content-disposition"]


def test_a_resource_without_lines_says_that_a_rebuild_adds_them(client):
    for path in ("verb", "sketch", "uses", "contrast"):
        page = client.get(f"/{path}?resource=demo&lemma=kupiti", headers={"accept": "text/html"})
        assert "A rebuild adds these" in page.text
        assert not counts_on(page)
        assert "/search?q=kupiti&amp;resource=demo" in page.text or page.status_code == 200
    assert "hr has no senses" in client.get("/verb?resource=hr&lemma=uzeti").text


def test_a_comparison_that_fails_keeps_its_form(client):
    page = client.get("/contrast?resource=hr&lemma=uzeti&other=stavitt")
    assert page.status_code == 404
    assert 'value="stavitt"' in page.text and "Did you mean: staviti" in page.text
    assert "More in hr:talk" in client.get("/compare").text
    page = client.get("/compare?a=hr:news&b=hr:poems")
    assert "There is no part" in page.text and 'value="hr:novels"' in page.text
    assert client.get("/sketch?lemma=uzeti&slot=subjects").status_code == 400


def test_from_key_verbs_to_a_noun_and_its_cluster_by_keyboard(page):
    def follow(name, within="main"):
        with page.expect_navigation():
            page.locator(within).get_by_role("link", name=name).first.press("Enter")

    page.goto("/compare?a=hr:news&b=hr:novels")
    follow("donijeti", "#side-a")
    expect(page.locator("#side-a")).to_contain_text("odluka")
    follow("12", "#side-b tbody:has-text('kava object')")
    expect(page.locator(".lines mark")).to_have_text(["Donijeti"] * 12)
    expect(page.locator(".lines li").first).to_contain_text(MARKUP)
    follow("Right")
    follow("object: kava")
    expect(page.locator("#matching")).to_have_text("16 lines")
    assert "part=novels" in page.url and "sort=right" in page.url
    page.get_by_label("With the word").fill("Kava")
    page.keyboard.press("Enter")
    follow("Other verbs with")
    follow(re.compile(","), "#object")  # the cluster, by its nouns
    follow("donijeti", "#verbs")
    expect(page.locator("h1")).to_have_text("donijeti")


def test_a_headword_is_found_and_leads_to_its_verb(page):
    page.goto("/?resource=sensed")
    page.get_by_role("combobox").fill("vratiti se")
    page.keyboard.press("Enter")
    expect(page.locator(".sense h2")).to_have_text(["1 vratiti se"])
    assert page.locator(".sense figure").first.locator("b").all_inner_texts() == ["Vratiti", "se"]
    page.get_by_role("link", name="vratiti", exact=True).press("Enter")
    expect(page.locator(".sense h2")).to_have_text(["1 vratiti se", "2 vratiti"])


def test_senses_are_curated_by_keyboard_and_never_from_an_old_page(page):
    def edit(number):
        page.get_by_label(f"Edit sense {number}", exact=True).press("Enter")
        return page.locator(f".sense[data-sense='{number}']")

    def stored():
        return [(each.sense, each.name) for each in verbgraph.senses("donijeti", name="sensed")]

    page.goto("/verb?resource=sensed&lemma=donijeti")
    edit("1").get_by_placeholder("Name or gloss").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".sense q")).to_have_text(MARKUP)
    expect(page.get_by_label("Edit sense 1")).to_be_focused()
    edit("2").get_by_role("combobox").select_option("3")
    page.locator("details[open]").get_by_role("button", name="Merge").press("Enter")
    edit("2+3").get_by_role("button", name="Hide").press("Enter")
    expect(page.get_by_role("button", name="Show it again")).to_be_focused()
    assert stored() == [("1", MARKUP)]
    page.keyboard.press("Enter")
    expect(page.locator(".sense")).to_have_count(2)

    verbgraph.curate_sense("sensed", "undo", "donijeti", "2+3")
    edit("2+3").get_by_role("button", name="Hide").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("nothing was saved")
    expect(page.locator(".sense")).to_have_count(3)
    assert stored() == [("1", MARKUP), ("2", None), ("3", None)]


def test_pages_fit_a_phone_and_the_corpus_stays_text(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for address in PAGES:
        assert page.goto(address).ok
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
        assert page.locator("main img").count() == 0
