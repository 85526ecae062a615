"""A corpus of any size, made from a real one, whose vocabulary keeps growing.

uv run python -m bench.inputs.stream CORPUS.conllu TOKENS > OUT

Each copy of the corpus keeps its trees, its function words, and half of its verbs and nouns, so
that a model finds verbs that it knows. The other half are made-up words, drawn anew for each copy
from Zipf-Mandelbrot distributions with no last rank, so that words, arguments and pattern pairs
never stop being new.
"""

import sys
from contextlib import suppress

import numpy as np
import polars as pl

_WIDTH = 6
_MARKS = {"verb": "\x01", "form": "\x02", "noun": "\x03", "text": "\x04"}
_TAILS = {"verb": (400, 2.0), "noun": (1000, 1.6)}  # P(rank) falls as (rank + offset) ** -power


def _template(corpus):
    """Return the corpus with marks where made-up words go, and its tokens."""
    line = pl.col("line")
    fields = line.str.splitn("\t", 5).struct.rename_fields(["id", "form", "lemma", "pos", "rest"])
    lines = pl.read_lines(corpus).with_columns(fields.struct.unnest())
    drawn = pl.Series(np.random.default_rng(0).random(len(lines)) < 0.5)
    blank = {name: mark + "a" * (_WIDTH - 1) for name, mark in _MARKS.items()}
    verb = pl.format(
        f"{{}}\t{blank['form']}{{}}\t{blank['verb']}ti\tVERB\t{{}}",
        "id",
        pl.col("form").str.tail(2),
        "rest",
    )
    noun = pl.format(f"{{}}\t{{}}\t{blank['noun']}\t{{}}\t{{}}", "id", "form", "pos", "rest")
    text = lines.select(
        pl.when(drawn, pl.col("pos") == "VERB")
        .then(verb)
        .when(drawn, pl.col("pos").is_in(["NOUN", "PROPN"]))
        .then(noun)
        .when(line.str.starts_with("# text"))
        .then(line + " " + blank["text"])
        .otherwise(line)
        .str.join("\n")
    ).item()
    return np.frombuffer((text + "\n").encode(), np.uint8).copy(), lines["pos"].count()


def _spelled(ranks):
    letters = np.empty((len(ranks), _WIDTH), np.uint8)
    rest = ranks.astype(np.uint32)
    for place in range(_WIDTH):
        rest, letters[:, place] = np.divmod(rest, 26)
    return letters + ord("a")


def copies(corpus, tokens):
    text, size = _template(corpus)
    words = np.lib.stride_tricks.sliding_window_view(text, _WIDTH, writeable=True)
    places = {name: np.flatnonzero(text == ord(mark)) for name, mark in _MARKS.items()}
    rng = np.random.default_rng(0)
    for copy in range(max(1, round(tokens / size))):
        for name, (offset, power) in _TAILS.items():
            ranks = offset * rng.pareto(power - 1, len(places[name]))
            spelled = _spelled(ranks.clip(max=26**_WIDTH - 1))
            words[places[name]] = spelled
            if name == "verb":
                words[places["form"]] = spelled
        words[places["text"]] = _spelled(np.array([copy]))
        yield text


if __name__ == "__main__":
    with suppress(ImportError, AttributeError, OSError):  # only a pipe on Linux can be widened
        import fcntl

        fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, 1 << 20)
    for made in copies(sys.argv[1], float(sys.argv[2])):
        sys.stdout.buffer.write(made)
