"""The manual's examples run."""

import re
import shlex
import shutil

import pytest

import verbgraph
from tests.support.corpora import DEMO, ROOT


@pytest.fixture
def demo(graph):
    """The demo as readers of the manual have it, by the default method."""
    return verbgraph.demo()


def examples(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


def test_the_readmes_commands_on_a_corpus(graph, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(DEMO.parent, "my-corpus")
    lines = examples("README.md", "sh")[1].splitlines()
    for line in (line for line in lines if "db stop" not in line):
        assert cli(*shlex.split(line, comments=True)[3:]).code == 0, line
    assert "uništiti [stronger-than] oštetiti :: 3.000000" in (tmp_path / "hr.txt").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("cypher", examples("docs/graph.md", "cypher"))
def test_each_example_query_finds_something(demo, cypher):
    assert verbgraph.query(cypher=cypher).rows


def test_the_python_example(graph, capsys):
    exec(*examples("docs/commands.md", "python"), {})
    assert "antonymy False" in capsys.readouterr().out


@pytest.mark.parametrize("page", ["releases", "curation", "queries", "rdf"])
def test_a_pages_commands_work_on_the_demo(demo, cli, tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples(f"docs/{page}.md", "sh")).splitlines():
        outcome = cli(*shlex.split(line, comments=True)[1:])
        assert outcome.code == 0, line
        assert page != "queries" or len(outcome.out.splitlines()) > 1, line


@pytest.mark.parametrize("sparql", examples("docs/rdf.md", "sparql"))
def test_each_sparql_example_finds_something(demo, sparql):
    assert verbgraph.sparql("demo", sparql).rows


def test_the_manual_names_every_named_query_and_public_function():
    manual = "".join(
        (ROOT / "docs" / f"{page}.md").read_text("utf-8") for page in ("commands", "queries")
    )
    names = [f"`{query.name}`" for query in verbgraph.named_queries()]
    names += [f"`{name}(" for name in verbgraph.__all__ if name.islower()]
    assert [name for name in names if name not in manual] == []
