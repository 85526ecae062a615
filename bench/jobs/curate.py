"""One decision, and a sheet of them. Each is undone afterwards."""

from functools import partial

import polars as pl

import verbgraph
from bench.inputs import described
from bench.inputs.values import values_for
from bench.table import Row
from bench.timing import command, timed


def antonyms(resource):
    given = values_for(resource)
    return given["lemma1"], "antonymy", given["lemma2"]


def one_decision(resource):
    edge, row = antonyms(resource), partial(Row, input=described(resource))
    decide = partial(timed, verbgraph.curate, resource.name)
    first, later = decide("accept", *edge), decide("reject", *edge)
    yield row("a first decision", "Python", seconds=first)
    yield row("a later one", "Python", seconds=later)
    yield row("a later one", "CLI", **command("curate", "undo", resource.name, *edge))
    decide("undo", *edge)


def reindexing(resource):
    edge, ask = antonyms(resource), partial(timed, verbgraph.sparql, resource.name, "ASK {}")
    ask()
    verbgraph.curate(resource.name, "reject", *edge)
    seconds = ask()
    verbgraph.curate(resource.name, "undo", *edge)
    return Row("the first query after a decision", "SPARQL", described(resource), seconds)


def sheet(resource, size, path):
    edges = verbgraph.relations(resource.name).filter(relation="antonymy").head(size)

    def decide(verdict):
        edges.select("verb1", "relation", "verb2", decision=pl.lit(verdict)).write_csv(path)
        return timed(verbgraph.curate_from, resource.name, path)

    seconds, _ = decide("reject"), decide("undo")
    return Row(f"a sheet of {len(edges):,} decisions", "Python", described(resource), seconds)


def run(inputs):
    for resource in (inputs.small, inputs.built, inputs.large):
        yield from one_decision(resource)
    yield reindexing(inputs.built)
    yield sheet(inputs.built, inputs.scaled(1_000), inputs.folder / "decisions.csv")
