"""Whole builds, and each step of the default one."""

import verbgraph
from bench.inputs import LANG
from bench.inputs.corpora import forget_counts
from bench.steps import step_rows
from bench.table import Row
from bench.timing import command, timed


def run(inputs):
    verbgraph.db_stop()
    yield Row("`db start`", "CLI", "", command("db", "start")["seconds"])
    yield Row("`demo`, on a server just started", "CLI", "the demo", **command("demo"))
    verbgraph.drop("demo")
    yield Row("the same, warm", "Python", "the demo", timed(verbgraph.demo))

    summary, spans = inputs.building
    size, whole = f"{summary.tokens:,} tokens", spans[0]
    stored = sum(file.stat().st_size for file in summary.folder.iterdir())
    note = f"{summary.resource.relations:,} relations; {stored / 1e6:.0f} MB stored"
    yield Row("`build`, all steps", "Python", size, whole.seconds, peak=whole.peak, note=note)
    yield from step_rows(spans)
    build = ("build", inputs.corpus, "--lang", LANG, "--name")
    yield Row("the same with nothing changed", "CLI", size, **command(*build, "built"))

    forget_counts()
    paper = (*build, "paper", "--method", "paper", "--steps", "relations")
    yield Row("`build --method paper --steps relations`", "CLI", size, **command(*paper))
    yield Row("the same with nothing changed", "CLI", size, **command(*paper))
    verbgraph.drop("paper")
