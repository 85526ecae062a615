"""The manual's examples run on the English demo, and give what it shows.

The tests share one build, so those that change the graph come last.
"""

import re
import shlex
import subprocess

import pytest

import verbgraph
from tests.support.corpora import ROOT, forget_everything, needs_model
from tests.support.manual import blocks, examples, page, table
from verbgraph.kg.store.connection import connect

RECIPES = page("docs/queries.md").split("\n## ")[1:]


@pytest.fixture(scope="module", autouse=True)
def english_demo(home):
    with connect() as connection:
        forget_everything(connection, home)
    verbgraph.demo("en")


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


def commands_of(guide):
    return examples(page(f"docs/{guide}.md"), "sh")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.partition(".")[0])
def test_a_recipe_gives_its_rows_in_both_languages(recipe):
    (cypher,), (sparql,) = examples(recipe, "cypher"), examples(recipe, "sparql")
    answer, twin = verbgraph.query(cypher=cypher), verbgraph.sparql("demo-en", sparql)
    assert answer.to_dicts() == twin.to_dicts()
    assert [list(map(str, row)) for row in (answer.columns, *answer.rows)] == table(recipe)


@pytest.mark.parametrize("guide", ["usage", "senses", "relations", "aspect", "queries"])
def test_a_guides_first_commands_find_something(run, guide):
    assert all(len(output.splitlines()) > 1 for output in run(commands_of(guide)[0]))


def test_the_python_example(capsys):
    exec(*examples(page("docs/python.md"), "python"), {})
    assert "antonymy attested" in capsys.readouterr().out


def test_the_readmes_commands(run, tmp_path):
    verb, *_ = run(examples(page("README.md"), "sh")[-1])
    assert "opposite of" in verb
    released = (tmp_path / "verbs-1" / "verbocean.txt").read_text("utf-8")
    assert "peel [happens-before] chop" in released
    assert "chop [similar] peel" not in released


def test_the_commands_that_correct_senses(run):
    assert "to hit" in run(commands_of("senses")[-1])[-1]


def test_the_commands_that_curate_export_and_load(run):
    printed = "".join(run("".join(commands_of("curation") + commands_of("formats"))))
    assert re.search("removed +beat +happens-before +win", printed)


@needs_model("en")
def test_the_tutorial_runs_and_prints_what_it_shows(home, run, tmp_path, monkeypatch):
    (tmp_path / "scripts").symlink_to(ROOT / "scripts")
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
                with connect() as connection:
                    forget_everything(connection, home)
            else:
                subprocess.run(line, shell=True, check=True)


def without_figures(text):
    """Counts and scores move with the versions of the parser and the model."""
    return " ".join(re.sub(r"\d[\d,.]*", "0", text).split())
