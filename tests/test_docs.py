"""The manual's examples run, and give what it shows."""

import re
import shlex
import shutil
import subprocess

import pytest

import verbgraph
from tests.support.corpora import DEMO, DEMO_TEXT, ROOT, forget_everything, needs_model, write
from tests.support.manual import blocks, examples, page, table
from verbgraph.kg.store.connection import connect

RECIPES = page("docs/cookbook.md").split("\n## ")[1:]


@pytest.fixture(scope="class")
def readers_graph(home, tmp_path_factory):
    """The demo, and a resource `hr` that is just large enough for clusters and classes."""
    with connect() as connection:
        forget_everything(connection, home)
    larger = write(tmp_path_factory.mktemp("corpus") / "a.conllu", DEMO_TEXT * 10)
    verbgraph.build(larger, "hr", settings=verbgraph.Settings(steps="relations,aspect,usage"))
    verbgraph.demo()


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Run lines of the manual that call verbgraph, in an empty folder, and return their output."""
    monkeypatch.chdir(tmp_path)

    def run_lines(text):
        for line in text.splitlines():
            program, *arguments = shlex.split(line, comments=True)
            assert program == "verbgraph"
            if arguments != ["db", "stop"]:  # the other tests share the server
                outcome = cli(*arguments)
                assert outcome.code == 0, line
                yield outcome.out

    return lambda text: list(run_lines(text))


@pytest.mark.usefixtures("readers_graph")
class TestOnOneBuild:
    @pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition(".")[0])
    def test_a_recipe_gives_its_rows_in_both_languages(self, recipe):
        (cypher,), (sparql,) = examples(recipe, "cypher"), examples(recipe, "sparql")
        resource = re.search(r"resource: '(\w+)'", cypher)[1]
        answer, twin = verbgraph.query(cypher=cypher), verbgraph.sparql(resource, sparql)
        assert answer.rows
        assert answer.to_dicts() == twin.to_dicts()
        if resource == "demo":
            assert [list(map(str, row)) for row in (answer.columns, *answer.rows)] == table(recipe)

    @pytest.mark.parametrize("name", ["cookbook", "queries", "usage"])
    def test_a_pages_queries_find_something(self, run, name):
        outputs = run("".join(examples(page(f"docs/{name}.md"), "sh")))
        assert all(len(output.splitlines()) > 1 for output in outputs)

    def test_the_example_that_goes_from_counts_to_lines(self, capsys):
        exec(*examples(page("docs/usage.md"), "python"), {})
        assert {line.split()[-1] for line in capsys.readouterr().out.splitlines()} == {"True"}

    def test_the_explorers_python_example(self, capsys):
        exec(*examples(page("docs/web.md"), "python"), {})
        assert capsys.readouterr().out.startswith("čitati\n")

    def test_the_commands_that_curate_export_and_load(self, run):
        pages = page("docs/curation.md") + page("docs/formats.md")
        assert "kupiti  happens-before  darovati" in "".join(run("".join(examples(pages, "sh"))))

    def test_the_python_example(self, capsys):
        exec(*examples(page("docs/commands.md"), "python"), {})
        assert "antonymy False" in capsys.readouterr().out


def test_the_readmes_commands_on_a_corpus(graph, run, tmp_path):
    shutil.copytree(DEMO.parent, "my-corpus", ignore=shutil.ignore_patterns("demo-en"))
    _, verb, _, _, opposites, *_ = run(examples(page("README.md"), "sh")[-1])
    assert "darovati" in verb
    assert "prodati" in opposites
    released = (tmp_path / "hr-1" / "verbocean.txt").read_text("utf-8")
    assert "odabrati [happens-before] kupiti" in released
    assert "kupiti [happens-before] darovati" not in released


@needs_model("hr")
def test_the_tutorial_runs_and_prints_what_it_shows(graph, home, run, tmp_path, monkeypatch):
    (tmp_path / "verbgraph").symlink_to(ROOT / "verbgraph")
    _installing, *steps = blocks(page("docs/tutorial.md"))
    printed = ""
    for language, content in steps:
        if language == "text":
            for line in content.splitlines():
                assert without_figures(line) in without_figures(printed)
            continue
        printed = ""
        for line in content.splitlines():
            if line.startswith("verbgraph"):
                printed += "".join(run(line))
            elif line.startswith("cd "):
                monkeypatch.chdir(line.removeprefix("cd "))
            elif line.startswith("export VERBGRAPH_HOME"):
                forget_everything(graph, home)
            else:
                subprocess.run(line, shell=True, check=True)


def without_figures(text):
    """Counts and scores move with the versions of the parser and the model."""
    return " ".join(re.sub(r"\d[\d,.]*", "0", text).split())
