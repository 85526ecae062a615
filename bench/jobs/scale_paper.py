"""A whole build of 55 million tokens by the paper's method, beside only reading them."""

import subprocess
from functools import partial

import verbgraph
from bench.inputs import LANG
from bench.inputs.corpora import PAPER, forget_counts
from bench.jobs.counting import pyconll_rate
from bench.jobs.scale import generator
from bench.steps import step_rows, watched
from bench.table import Row, peer

_TOKENS = 55_000_000


def run(inputs):
    forget_counts()
    path = inputs.folder / "large.conllu"
    with path.open("wb") as out:
        subprocess.run(generator(inputs.plain, inputs.scaled(_TOKENS)), stdout=out, check=True)
    summary, spans = watched(partial(verbgraph.build, path, LANG, name="scale", settings=PAPER))
    path.unlink()
    yield Row(
        "`build --method paper --steps relations`",
        "Python",
        f"{summary.tokens:,} tokens",
        summary.seconds,
        peer("pyconll, reading alone", summary.tokens / pyconll_rate(inputs.part(1_000_000))),
        (summary.tokens, "tokens"),
        spans[0].peak,
        f"{summary.resource.verbs:,} verbs, {summary.resource.relations:,} relations",
    )
    yield from step_rows(spans)
    verbgraph.drop(summary.resource.name)
    forget_counts()
