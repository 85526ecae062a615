"""Collocations from CoNLL-U in one run, and `sketch`, `uses`, `contrast` and `compare`."""

from functools import partial
from importlib.util import find_spec

import verbgraph
from bench.cordex_peer import cordex_rate
from bench.inputs import LANG
from bench.inputs.corpora import forget_counts
from bench.jobs.scale import build_from_pipe
from bench.steps import step_rows, watched
from bench.table import Row, goal, peer
from bench.timing import warm
from verbgraph.kg.base.home import home

_TOKENS, _PEER_TOKENS = 100_000_000, 300_000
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


def build_rows(summary, seconds, spans, rate, *notes):
    tokens = summary.tokens
    cache = sum(path.stat().st_size for path in (home() / "cache").rglob("*"))
    yield Row(
        f"`build --lang {LANG} --steps usage`",
        "Python",
        f"{tokens:,} tokens",
        seconds,
        peer("cordex", tokens / rate) if rate else goal(tokens / _GOAL_RATE),
        (tokens, "tokens"),
        spans[0].peak,
        "; ".join((summary.findings["usage"], f"cache {cache / 1e9:.2f} GB", *notes)),
    )
    yield from step_rows(spans)


def run(inputs):
    rate = cordex_rate(inputs.part(_PEER_TOKENS)) if find_spec("cordex") else None
    forget_counts()
    build = partial(verbgraph.build, inputs.corpus, LANG, name="scale", settings=_USAGE)
    summary, spans = watched(build)
    yield from build_rows(summary, spans[0].seconds, spans, rate)
    verbgraph.drop(summary.resource.name)

    forget_counts()
    tokens = inputs.scaled(_TOKENS)
    (summary, seconds, made), spans = watched(build_from_pipe, inputs.plain, tokens, _USAGE)
    yield from build_rows(
        summary, seconds, spans, rate, f"the generator took {made:.0f} s of a core"
    )
    yield from lookups(summary.resource.name, f"{summary.tokens:,} tokens")
    verbgraph.drop(summary.resource.name)
    forget_counts()
