"""Parsing and counting raw text. It needs spaCy's hr_core_news_md."""

import subprocess
import sys
from functools import partial

from bench.inputs.corpora import as_text, counter
from bench.table import Row, peer
from bench.timing import timed

_PIPE = (
    "import spacy, sys; nlp = spacy.load('hr_core_news_md')\n"
    "for doc in nlp.pipe(open(sys.argv[1], encoding='utf-8').read().splitlines()): pass"
)


def spacy_seconds(text):
    return timed(subprocess.run, [sys.executable, "-c", _PIPE, text], check=True)


def run(inputs):
    text = as_text(inputs.part(120_000))
    count = counter(text)
    seconds, cached = timed(count), timed(count, cached=True)
    tokens, pipe = count(cached=True), peer("spaCy's `nlp.pipe`", spacy_seconds(text))
    row = partial(Row, through="Python", input=f"{tokens:,} tokens", beside=pipe)
    yield row("parse and count, with start-up", seconds=seconds, done=(tokens, "tokens"))
    yield row("the same from the cache", seconds=cached)
