"""Reading and counting parsed text, for each method and step."""

from functools import partial

import polars as pl
import pyconll

from bench.inputs.corpora import COLUMNS, PAPER, counter
from bench.table import Row, floor, peer
from bench.timing import medians, timed
from verbgraph import Settings

_COUNTS = {
    "the paper's relations": PAPER,
    "the default relations": Settings(steps=["relations"]),
    "all steps": Settings(),
}


def bare_scan(path):
    options = {"separator": "\t", "has_header": False, "quote_char": None, "comment_prefix": "#"}
    return pl.scan_csv(path, schema=dict.fromkeys(COLUMNS, pl.String), **options).collect()


def pyconll_rate(path):
    lengths = []
    seconds = timed(lengths.extend, map(len, pyconll.iter_from_file(path)))
    return sum(lengths) / seconds


def run(inputs):
    counts = {what: counter(inputs.plain, settings) for what, settings in _COUNTS.items()}
    count = counts["the paper's relations"]
    tokens = count()
    row = partial(Row, through="Python", input=f"{tokens:,} tokens", done=(tokens, "tokens"))
    reading = peer("pyconll, reading alone", tokens / pyconll_rate(inputs.part(1_000_000)))
    cached = timed(count, cached=True)
    scan, *times = medians(partial(bare_scan, inputs.plain), *counts.values())
    for what, seconds in zip(counts, times, strict=True):
        yield row(f"count for {what}", seconds=seconds, beside=reading)
    yield row(
        "the first, beside its floor", seconds=times[0], beside=floor("a bare Polars scan", scan)
    )
    yield row("the first from the cache", seconds=cached, beside=reading)
