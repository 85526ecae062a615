"""Build the demo corpus as `t`, and die just before the Nth statement or commit.

python dying_build.py SIGNAL N STEPS
"""

import itertools
import signal
import sys
from contextlib import ExitStack
from importlib.resources import files
from unittest.mock import patch

import neo4j

import verbgraph
from verbgraph.kg.store.connection import Graph

_STATEMENTS = ((Graph, "write write_in_batches"), (neo4j.Transaction, "run commit"))


def build(steps, before_statement=lambda number: None):
    """Return the number of the statement that commits the release."""
    numbers, commits = itertools.count(1), []

    def counted(method):
        def run(*arguments, **keywords):
            before_statement(number := next(numbers))
            if method.__name__ == "commit":
                commits.append(number)
            return method(*arguments, **keywords)

        return run

    with ExitStack() as patches:
        for owner, names in _STATEMENTS:
            for name in names.split():
                patches.enter_context(patch.object(owner, name, counted(getattr(owner, name))))
        demo = str(files("verbgraph") / "data" / "demo.conllu")
        settings = verbgraph.Settings(method="paper", steps=steps)
        verbgraph.build(demo, "hr", name="t", settings=settings)
    return commits[0]


if __name__ == "__main__":
    fatal, last = map(int, sys.argv[1:3])
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    build(sys.argv[3], lambda number: number == last and signal.raise_signal(fatal))
