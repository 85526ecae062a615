"""Counting the other parsed formats, and compressed files."""

import re
import shutil
from functools import partial

import polars as pl
from xopen import xopen

from bench.inputs.corpora import counter, fields, written
from bench.table import Beside, Row, floor
from bench.timing import medians

_LINES = {
    "conll": "{id}\t{form}\t{lemma}\tX\t{pos}\t{feats}\t{head}\t{label}\t_\t_",
    "conll09": "7_{id}\t{form}\t_\t{lemma}\t_\t{pos}\t_\t{feats}\t-1\t{head}\t_\t{label}\t_\t_",
    "vert": "{form}\t{form}\t{lemma}\t{pos}\t{feats}\t{id}\t{label}\t-\t-\t-\t{head}",
}
_LEVELS = {"zst": 3, "gz": 1, "xz": 0}


def converted(plain, ending):
    template, vertical = _LINES[ending], ending == "vert"
    word = pl.format(re.sub(r"{\w+}", "{}", template), *re.findall(r"{(\w+)}", template))
    lines = fields(plain).filter(pl.col("line").str.contains(r"^(\d+\t|$)"))
    lines = lines.select(word.fill_null("</s>\n<s>" if vertical else "")).to_series()
    if vertical:
        lines = pl.concat([pl.Series(["<s>"]), lines.head(-1), pl.Series(["</s>"])])
    return written(plain.with_suffix(f".{ending}"), lines)


def compressed(plain, ending):
    path = plain.with_name(f"{plain.name}.{ending}")
    with plain.open("rb") as text, xopen(path, "wb", _LEVELS[ending], threads=0) as stream:
        shutil.copyfileobj(text, stream)
    return path


def decompress(path):
    with xopen(path, "rb", threads=0) as stream:
        while stream.read(8 << 20):
            pass


def run(inputs):
    plain = inputs.part(1_000_000)
    tokens = counter(plain)()
    row = partial(Row, through="Python", input=f"{tokens:,} tokens", done=(tokens, "tokens"))
    usual, *times = medians(*map(counter, [plain, *(converted(plain, e) for e in _LINES)]))
    for ending, seconds in zip(_LINES, times, strict=True):
        yield row(f"count .{ending}", seconds=seconds, beside=Beside("CoNLL-U", usual))
    for ending in _LEVELS:
        path = compressed(plain, ending)
        seconds, alone = medians(counter(path), partial(decompress, path))
        yield row(f"count .conllu.{ending}", seconds=seconds, beside=floor("decompressing", alone))
