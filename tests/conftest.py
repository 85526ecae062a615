"""All tests share one real Neo4j server, in a home of their own."""

import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

import verbgraph
from tests.support.corpora import forget_everything, home_folders
from tests.support.kept_demo import KeptDemo
from verbgraph.cli import main
from verbgraph.kg.base.home import HOME_VARIABLE
from verbgraph.kg.store import settings as store
from verbgraph.kg.store.connection import connect, kept_open

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("dom č")
        patch.setenv(HOME_VARIABLE, str(folder))
        for name in (store.URI_VARIABLE, store.USER_VARIABLE, store.PASSWORD_VARIABLE):
            patch.delenv(name, raising=False)
        patch.setenv("VERBGRAPH_ENCODER", "none")  # no test should download the real one
        # The graph is emptied for each test, so Neo4j would plan every query anew each 10 seconds.
        patch.setitem(store.TUNING, "dbms.cypher.min_replan_interval", "1h")
        yield folder
        verbgraph.db_stop()


@pytest.fixture(scope="module", autouse=True)
def clean_start(home):
    """No file sees what another left, so the files may run in any order and on any worker."""
    if any(folder.exists() for folder in home_folders(home)):
        with connect() as connection:
            forget_everything(connection, home)


@pytest.fixture(scope="session")
def kept_demo(home):
    return KeptDemo(home)


@pytest.fixture
def graph(home, kept_demo, request):
    """A connection that may write. The graph and the home are empty, but for `demo` if asked."""
    # One login serves the whole test. Subprocesses and tests without this fixture log in anew.
    with connect() as connection, kept_open():
        if "demo" in request.fixturenames:
            kept_demo.restore(connection)
        else:
            forget_everything(connection, home)
        yield connection


@pytest.fixture(scope="class")
def class_graph(home):
    """An empty graph and home, for a class whose tests share what is then built there."""
    with connect() as connection, kept_open():
        forget_everything(connection, home)
        yield connection


@pytest.fixture
def demo(graph, kept_demo):
    return kept_demo.summary


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def refusal(self):
        """Return the one message of a command that was given bad input."""
        assert (self.code, self.out) == (2, "")
        assert self.err.count("Error: ") == 1
        message = self.err.partition("Error: ")[2]
        assert len(message.splitlines()) >= 2, "a cause, then a remedy"
        return message


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["verbgraph", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Outcome(ended.value.code or 0, *capsys.readouterr())

    return run
