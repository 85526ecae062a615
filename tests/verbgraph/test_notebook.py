"""Results show as tables in a notebook, and the example notebook runs."""

import ast
import json

from lxml import etree, html

import verbgraph
from tests.support.corpora import ROOT, write


def shown(result):
    return html.fromstring(f"<div>{result._repr_html_()}</div>")


def cell_values(notebook):
    """Run the code cells as Jupyter does, and yield the value of each one's last line."""
    names = {}
    for cell in json.loads(notebook.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(statements, []), notebook, "exec"), names)
            yield eval(ast.unparse(last), names)


def test_the_example_notebook_shows_what_it_tells_of(graph):
    pages = [shown(value) for value in cell_values(ROOT / "examples" / "tour.ipynb")]
    wanted = ["demo-en", "pour (inferred)", "whisk", "whisk", "attested", "1954", "close"]
    for page, text in zip(pages, wanted, strict=True):
        assert any(text in cell for cell in page.xpath("//td/text()"))
    assert {"beat", "happens before", "pour"} <= set(pages[1].xpath("//svg//text/text()"))
    for page in (
        verbgraph.document("demo-en", "museum-theft"),
        verbgraph.noun("egg"),
        verbgraph.contrast("open", "close"),
    ):
        assert shown(page).xpath("//caption")


def test_lists_are_tables_and_stay_lists(demo):
    for result in (
        verbgraph.resources(),
        verbgraph.search("kup"),
        verbgraph.named_queries(),
    ):
        assert shown(result).xpath("//td")
    assert verbgraph.resources() == [demo.resource]
    assert verbgraph.decisions("demo")._repr_html_() is None


def test_a_long_answer_says_how_much_of_it_is_shown(graph):
    page = shown(verbgraph.query(cypher="UNWIND range(1, 500) AS n RETURN n"))
    assert len(page.xpath("//td")) == 30
    assert "of 500 rows" in page.text_content()


def test_text_from_a_corpus_is_never_markup(graph, tmp_path):
    marked = '<b class="x">&amp;'
    pairs = write(tmp_path / "a.txt", "kupiti [opposite-of] a<i>&b :: 9\n")
    verbgraph.load(pairs, lang="hr", name="pairs")
    (page,) = verbgraph.verb("a<i>&b")
    picture = etree.fromstring(page._repr_html_().partition("</svg>")[0] + "</svg>")
    assert "a<i>&b" in picture.itertext()
    assert "a<i>&b" in shown(page).xpath("//td/text()")
    answer = shown(verbgraph.query(cypher=f"RETURN ['{marked}'] AS `{marked}`"))
    assert answer.xpath("//th/text() | //td/text()") == [marked, marked]
