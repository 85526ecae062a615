"""A missing part of the install is named, with a command that adds it."""

import shlex
import sys
import tomllib

import pytest

from tests.support.corpora import DEMO, ROOT, write
from verbgraph.kg.base.extras import EXTRAS, install_command

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.mark.parametrize("extra", PROJECT["optional-dependencies"])
def test_a_missing_extra_comes_with_its_packages(cli, monkeypatch, tmp_path, extra):
    command = {
        "text": ("events", write(tmp_path / "a.txt", "Došao je."), "--lang", "hr"),
        "cluster": ("build", DEMO, "--lang", "hr", "--scheduler", "tcp://127.0.0.1:8786"),
        "web": ("serve",),
    }[extra]
    monkeypatch.setitem(sys.modules, EXTRAS[extra][-1], None)
    cause, remedy = cli(*command).refusal().splitlines()
    assert f"the extra `{extra}`" in cause
    packages = [word.partition(">")[0].partition("<")[0] for word in shlex.split(remedy)]
    wanted = [line.partition(">")[0] for line in PROJECT["optional-dependencies"][extra]]
    assert packages[-len(wanted) :] == wanted
    assert sys.executable in packages
    assert len(EXTRAS[extra]) == len(wanted)


def test_without_pip_a_package_goes_to_this_environment(monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    assert shlex.split(install_command(["x"]))[-3:] == ["--python", sys.executable, "x"]


def test_the_version(cli):
    assert cli("--version") == (0, f"verbgraph {PROJECT['version']}\n", "")
