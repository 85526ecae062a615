"""A default build of 1.2 billion tokens from a pipe. It needs 15 GB of disk."""

import select
import subprocess
import sys
import time

import psutil

import verbgraph
from bench.inputs import LANG
from bench.inputs.corpora import forget_counts
from bench.steps import step_rows, watched
from bench.table import Row, goal
from verbgraph.kg.base.home import home
from verbgraph.lookup.corpora import sample_remark

_TOKENS, _GOAL_SECONDS = 1_200_000_000, 600


def generator(plain, tokens):
    return [sys.executable, "-m", "bench.inputs.stream", plain, str(tokens)]


def build_from_pipe(plain, tokens, reporter):
    """Return the build's summary, its seconds, and the processor time of its generator."""
    with psutil.Popen(generator(plain, tokens), stdout=subprocess.PIPE) as maker:
        select.select([maker.stdout], [], [])  # making the template is not the product's time
        began, pipe = time.perf_counter(), f"/dev/fd/{maker.stdout.fileno()}"
        summary = verbgraph.build(pipe, LANG, name="scale", reporter=reporter)
        return summary, time.perf_counter() - began, sum(maker.cpu_times()[:2])


def run(inputs):
    forget_counts()
    tokens = inputs.scaled(_TOKENS)
    (summary, seconds, made), spans = watched(build_from_pipe, inputs.plain, tokens)
    cache = sum(path.stat().st_size for path in (home() / "cache").rglob("*"))
    yield Row(
        "`build`, all steps",
        "Python",
        f"{summary.tokens:,} tokens",
        seconds,
        goal(_GOAL_SECONDS) if tokens == _TOKENS else None,
        (summary.tokens, "tokens"),
        spans[0].peak,
        f"cache {cache / 1e9:.1f} GB; {summary.resource.verbs:,} verbs, {summary.nouns:,} nouns, "
        f"{summary.resource.relations:,} relations; the generator took {made:.0f} s of a core",
    )
    yield from step_rows(spans)
    print(sample_remark(summary.resource.name) or "The corpus was not sampled.", file=sys.stderr)
    verbgraph.drop(summary.resource.name)
    forget_counts()
