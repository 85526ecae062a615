"""A corpus of any size, made from a real one, whose vocabulary keeps growing.

uv run python -m bench.inputs.stream CORPUS.conllu TOKENS > OUT

Each copy of the corpus keeps its trees and its function words. Half of its verbs and nouns are
drawn anew from Zipf-Mandelbrot distributions with no last rank, so that words, arguments and
pattern pairs never stop being new. At 1.2 billion tokens, about as many verbs and nouns pass the
thresholds as in VerbCROcean.
"""

import sys

import numpy as np
import polars as pl

_WIDTH = 6
_MARKS = {"verb": "\x01", "form": "\x02", "noun": "\x03", "text": "\x04"}
_TAILS = {"verb": (400, 2.0), "noun": (1000, 1.6)}  # P(rank) falls as (rank + offset) ** -power


def _template(corpus):
    """Return the corpus with marks where words go, their real ranks, and its tokens."""
    line = pl.col("line")
    fields = line.str.splitn("\t", 5).struct.rename_fields(["id", "form", "lemma", "pos", "rest"])
    lines = pl.read_lines(corpus).with_columns(fields.struct.unnest())
    kinds = {"verb": pl.col("pos") == "VERB", "noun": pl.col("pos").is_in(["NOUN", "PROPN"])}
    blank = {name: mark + "a" * (_WIDTH - 1) for name, mark in _MARKS.items()}
    verb = pl.format(
        f"{{}}\t{blank['form']}{{}}\t{blank['verb']}ti\tVERB\t{{}}",
        "id",
        pl.col("form").str.tail(2),
        "rest",
    )
    noun = pl.format(f"{{}}\t{{}}\t{blank['noun']}\t{{}}\t{{}}", "id", "form", "pos", "rest")
    text = lines.select(
        pl.when(kinds["verb"])
        .then(verb)
        .when(kinds["noun"])
        .then(noun)
        .when(line.str.starts_with("# text"))
        .then(line + " " + blank["text"])
        .otherwise(line)
        .str.join("\n")
    ).item()
    frequency = pl.struct(-pl.len().over("lemma").cast(int), "lemma")
    ranks = {
        name: lines.filter(kind).select(frequency.rank("dense")).to_series().to_numpy()
        for name, kind in kinds.items()
    }
    return np.frombuffer((text + "\n").encode(), np.uint8).copy(), ranks, lines["pos"].count()


def _spelled(ranks):
    letters = np.empty((len(ranks), _WIDTH), np.uint8)
    rest = ranks.astype(np.uint32)
    for place in range(_WIDTH):
        rest, letters[:, place] = np.divmod(rest, 26)
    return letters + ord("a")


def copies(corpus, tokens):
    text, ranks, size = _template(corpus)
    words = np.lib.stride_tricks.sliding_window_view(text, _WIDTH, writeable=True)
    places = {name: np.flatnonzero(text == ord(mark)) for name, mark in _MARKS.items()}
    rng = np.random.default_rng(0)
    for copy in range(round(tokens / size)):
        for name, (offset, power) in _TAILS.items():
            real = ranks[name]
            drawn = (offset * rng.pareto(power - 1, len(real))).clip(max=26**_WIDTH - 1)
            spelled = _spelled(np.where(rng.random(len(real)) < 0.5, real, drawn))
            words[places[name]] = spelled
            if name == "verb":
                words[places["form"]] = spelled
        words[places["text"]] = _spelled(np.array([copy]))
        yield text


if __name__ == "__main__":
    for made in copies(sys.argv[1], float(sys.argv[2])):
        sys.stdout.buffer.write(made)
