"""`verb`, `why`, `search`, `query` and `list`."""

import subprocess
import sys
from functools import partial

import verbgraph
from bench.inputs import described
from bench.inputs.values import values_for
from bench.table import Row, floor, goal
from bench.timing import command, medians, warm
from verbgraph.kg.store.connection import connect

_NEIGHBOURS = "MATCH (:Verb {resource: $resource, lemma: $lemma})-[r]-(w) RETURN type(r), w.lemma"


def in_python(resource):
    given, name = values_for(resource), resource.name
    one = {key: given[key] for key in ("resource", "lemma")}
    row = partial(Row, through="Python", input=described(resource))
    lookups = {
        "`verb`": partial(verbgraph.verb, given["lemma"], name=name),
        "`why`": partial(verbgraph.why, given["lemma1"], given["lemma2"], name=name),
        "`search`": partial(verbgraph.search, given["prefix"], name=name),
    }
    for what, work in lookups.items():
        yield row(what, seconds=warm(work), beside=goal(0.1))
    with connect() as graph:
        bare = floor("an open driver", warm(partial(graph.read, _NEIGHBOURS, **one)))
    seconds = warm(partial(verbgraph.query, None, one, cypher=_NEIGHBOURS))
    yield row("`query`, a verb's edges", seconds=seconds, beside=bare)


def as_commands(resource):
    given, name = values_for(resource), ("--name", resource.name)
    commands = (
        ("verb", given["lemma"], *name),
        ("why", given["lemma1"], given["lemma2"], *name),
        ("query", "similar", f"lemma={given['lemma']}", f"resource={resource.name}"),
        ("list",),
    )
    importing = partial(subprocess.run, [sys.executable, "-c", "import neo4j"], check=True)
    start, *times = medians(importing, *(partial(command, *words) for words in commands))
    beside = floor("importing the driver", start)
    for words, seconds in zip(commands, times, strict=True):
        yield Row(f"`{words[0]}`", "CLI", described(resource), seconds, beside)


def run(inputs):
    yield Row("`--help`", "CLI", "", *medians(partial(command, "--help")))
    for resource in (inputs.small, inputs.built, inputs.large):
        yield from in_python(resource)
    for resource in (inputs.small, inputs.large):
        yield from as_commands(resource)
