"""The manual's examples run."""

import re
import shlex
import shutil

import pytest

import verbgraph
from tests.corpora import DEMO, ROOT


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
