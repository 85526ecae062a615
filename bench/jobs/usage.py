"""Collocations from CoNLL-U in one run, and `sketch`, `uses`, `contrast` and `compare`."""

from functools import partial

import verbgraph
from bench.inputs import LANG
from bench.inputs.corpora import forget_counts
from bench.jobs.scale import build_from_pipe
from bench.steps import step_rows, watched
from bench.table import Row, goal
from bench.timing import warm

_TOKENS = 100_000_000
_GOAL_RATE = 50 * 25_000  # fifty times cordex, in tokens a second
_USAGE = verbgraph.Settings(steps="usage")


def lookups(name, described):
    frequent = verbgraph.query("frequent-verbs", {"resource": name, "limit": 2})
    first, second = (row[0] for row in frequent.rows)
    part = verbgraph.parts(name)[0].name
    works = {
        "`sketch`": partial(verbgraph.sketch, first, name=name),
        "`sketch --part`": partial(verbgraph.sketch, first, name=name, part=part),
        "`uses`, all lines": partial(verbgraph.uses, first, name=name),
        "`uses --sort right`": partial(verbgraph.uses, first, name=name, sort="right", limit=50),
        "`contrast`": partial(verbgraph.contrast, first, second, name=name),
        "`compare`": partial(verbgraph.compare, f"{name}:{part}", name),
    }
    for what, work in works.items():
        yield Row(f"{what}, commonest verb", "Python", described, warm(work), goal(0.1))


def run(inputs):
    forget_counts()
    tokens = inputs.scaled(_TOKENS)
    (summary, seconds, made), spans = watched(build_from_pipe, inputs.plain, tokens, _USAGE)
    described = f"{summary.tokens:,} tokens"
    yield Row(
        f"`build --lang {LANG} --steps usage`",
        "Python",
        described,
        seconds,
        goal(summary.tokens / _GOAL_RATE),
        (summary.tokens, "tokens"),
        spans[0].peak,
        f"{summary.findings['usage']}; the generator took {made:.0f} s of a core",
    )
    yield from step_rows(spans)
    yield from lookups(summary.resource.name, described)
    verbgraph.drop(summary.resource.name)
    forget_counts()
