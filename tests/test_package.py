"""The package has one top-level name, and a public API that is whole."""

import inspect
import pkgutil
import re
import subprocess
import sys
import typing

import polars as pl
import pytest

import verbgraph
from tests.support.corpora import ROOT

INSTALLED = ("verbgraph", "kg", "loaders", "queries", "exports")


def test_a_script_runs_beside_files_named_like_our_folders(demo, tmp_path):
    for name in INSTALLED[1:]:
        (tmp_path / f"{name}.py").write_text("raise SystemExit('not a part of verbgraph')")
    (tmp_path / "script.py").write_text(
        "import verbgraph\n"
        "[getattr(verbgraph, name) for name in verbgraph.__all__]\n"
        "print(verbgraph.verb('kupiti')[0].resource, len(verbgraph.query('documents').columns) > 0)"
    )
    run = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("demo True\n", "")


def test_no_module_hides_a_public_name():
    modules = {module.name for module in pkgutil.iter_modules(verbgraph.__path__)}
    assert "release" in modules
    assert modules.isdisjoint(verbgraph.__all__)


def test_the_types_that_public_functions_return_are_public():
    def own_classes(hint):
        if inspect.isclass(hint) and hint.__module__.startswith("verbgraph"):
            yield hint
        for argument in typing.get_args(hint):
            yield from own_classes(argument)

    public = [getattr(verbgraph, name) for name in verbgraph.__all__]
    known = {"pl": pl, **dict(zip(verbgraph.__all__, public, strict=True))}
    returned = {
        kind
        for function in filter(inspect.isfunction, public)
        if function.__name__ not in ("to_networkx", "to_rdflib")
        for kind in own_classes(typing.get_type_hints(function, localns=known).get("return"))
    }
    assert verbgraph.Edge in returned
    assert returned <= set(filter(inspect.isclass, public))


def test_python_hears_of_a_parameter_and_the_command_line_of_its_flag(demo, cli):
    everything = "MATCH (verb:Verb) RETURN verb.lemma"
    with pytest.raises(verbgraph.LimitError, match="raise `max_rows=`"):
        verbgraph.query(cypher=everything, max_rows=1)
    assert "raise --max-rows." in cli("query", "--cypher", everything, "--max-rows", 1).refusal()
    with pytest.raises(verbgraph.LimitError, match="more than 10 bytes"):
        verbgraph.sparql("demo", "SELECT ?lemma { [] vg:lemma ?lemma }", max_bytes=10)


def test_no_message_points_to_a_page_that_the_wheel_lacks():
    sources = [file for folder in INSTALLED for file in (ROOT / folder).rglob("*.py")]
    in_a_string = re.compile(r'(?<!")"(?!")[^"\n]*docs/[^"\n]*"(?!")')
    assert in_a_string.search('remedy = "See docs/packs.md."')
    assert [file.name for file in sources if in_a_string.search(file.read_text("utf-8"))] == []
