"""The named Cypher queries, warm."""

import statistics
from functools import partial

from bench.inputs import described
from bench.inputs.values import calls, values_for
from bench.table import Row, goal
from bench.timing import warm
from verbgraph.kg.store.connection import connect
from verbgraph.queries import LIBRARY

_GOAL = 0.1


def run(inputs):
    for resource in (inputs.small, inputs.built, inputs.large):
        given = calls(LIBRARY, values_for(resource) | {"other": inputs.sample.name})
        row = partial(Row, through="Cypher", input=described(resource), beside=goal(_GOAL))
        with connect() as graph:
            works = {n: partial(graph.read, LIBRARY[n].text, **own) for n, own in given.items()}
            # The limit cannot end this one early.
            works["pairs-by-pattern, no match"] = partial(works["pairs-by-pattern"], pattern="?")
            times = {name: warm(work, runs=3) for name, work in works.items()}
        yield row(f"the median of {len(times)} queries", seconds=statistics.median(times.values()))
        # Name each one that misses the goal, and the slowest of the rest.
        for name in sorted(times, key=times.get, reverse=True):
            missed = times[name] > _GOAL
            yield row(f"`{name}`" if missed else f"at most, `{name}`", seconds=times[name])
            if not missed:
                break
