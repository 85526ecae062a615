"""Every lookup, from `verb` and `sketch` to the review queue, in Python and as a command."""

import subprocess
import sys
from functools import partial

import verbgraph
from bench.inputs import described
from bench.inputs.values import usage_values, values_for
from bench.table import Row, duration, floor, goal
from bench.timing import command, medians, timed, warm
from verbgraph.kg.store.connection import connect

_NEIGHBOURS = "MATCH (:Verb {resource: $resource, lemma: $lemma})-[r]-(w) RETURN type(r), w.lemma"


def first_and_warm(resource, lookups):
    for what, work in lookups.items():
        note = f"first {duration(timed(work))}"
        yield Row(what, "Python", described(resource), warm(work), goal(0.1), note=note)


def in_python(resource):
    given, name = values_for(resource), resource.name
    one = {key: given[key] for key in ("resource", "lemma")}
    row = partial(Row, through="Python", input=described(resource))
    lookups = {
        "`verb`": partial(verbgraph.verb, given["lemma"], name=name),
        "`why`": partial(verbgraph.why, given["lemma1"], given["lemma2"], name=name),
        "`search`": partial(verbgraph.search, given["prefix"], name=name),
        "`review_queue`": partial(verbgraph.review_queue, name),
        "`decision_history`": partial(verbgraph.decision_history, name),
    }
    yield from first_and_warm(resource, lookups)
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
        ("curate", "history", resource.name),
        ("list",),
    )
    yield from beside_start(resource, commands)


def of_corpus(resource, foreign):
    """Time the lookups that only a resource with a corpus has."""
    given, name = usage_values(resource, foreign), resource.name
    verb, verbs = given["commonest"], (given["commonest"], given["second"])
    parts = given["part1"], given["part2"]
    lookups = {
        "`senses`": partial(verbgraph.senses, verb, name=name),
        "`sketch`": partial(verbgraph.sketch, verb, name=name),
        "`uses`": partial(verbgraph.uses, verb, name=name),
        "`contrast`": partial(verbgraph.contrast, *verbs, name=name),
        "`compare`": partial(verbgraph.compare, *parts),
        "`counterparts`": partial(verbgraph.counterparts, verb, name, foreign.name),
        "`documents`": partial(verbgraph.documents, name),
    }
    if "noun" in given:
        lookups["`noun`"] = partial(verbgraph.noun, given["noun"], name=name)
        lookups["`cluster`"] = partial(verbgraph.cluster, given["cluster"], name=name)
    yield from first_and_warm(resource, lookups)
    commands = (
        *((command, verb, "--name", name) for command in ("senses", "sketch", "uses")),
        ("contrast", *verbs, "--name", name),
        ("compare", *parts),
        ("counterparts", verb, "--name", name, "--other", foreign.name),
    )
    yield from beside_start(resource, commands)


def beside_start(resource, commands):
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
    yield from of_corpus(inputs.english, inputs.built)
    yield from of_corpus(inputs.built, inputs.english)
