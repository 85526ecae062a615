"""Build the demo corpus as `t`, and take a signal just before the Nth statement or commit.

python dying_build.py SIGNAL N STEPS
"""

import itertools
import signal
import sys
from importlib.resources import files

import neo4j

import verbgraph
from kg.store.connection import Graph

number, fatal_step = map(int, sys.argv[1:3])
steps = itertools.count(1)


def counted(method):
    def run(*arguments, **keywords):
        if next(steps) == fatal_step:
            signal.raise_signal(number)
        return method(*arguments, **keywords)

    return run


for owner, names in ((Graph, "write write_in_batches"), (neo4j.Transaction, "run commit")):
    for name in names.split():
        setattr(owner, name, counted(getattr(owner, name)))

settings = verbgraph.Settings(method="paper", steps=sys.argv[3])
verbgraph.build(str(files("verbgraph") / "data" / "demo.conllu"), "hr", name="t", settings=settings)
