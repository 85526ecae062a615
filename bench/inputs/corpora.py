"""A corpus in the shapes that the jobs need, and counting one."""

import os
import shutil
from importlib.resources import files

import numpy as np
import polars as pl
from xopen import xopen

import verbgraph
from bench.inputs.graphs import zipf
from verbgraph.corpus.count import count_corpus
from verbgraph.kg.base.home import home
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.relations.learned.model import pack_vectors
from verbgraph.loaders.corpus.files import find_files
from verbgraph.methods.steps import job_for, prepare_steps

COLUMNS = ["id", "form", "lemma", "pos", "tag", "feats", "head", "label", "deps", "misc"]
PAPER = verbgraph.Settings("paper", steps=["relations"])
_NOUNS = 20_000


def fields(path):
    """Return each `line` of CoNLL-U with its columns."""
    split = pl.col("line").str.splitn("\t", len(COLUMNS)).struct.rename_fields(COLUMNS)
    return pl.read_lines(path).with_columns(split.struct.unnest())


def written(path, lines):
    path.write_text(lines.str.join("\n").item() + "\n", "utf-8")
    return path


def generated(path, tokens, lang):
    """Repeat the demo's trees, with Zipfian draws of the pack's verbs and of made-up nouns."""
    pack, rng = load_pack(lang), np.random.default_rng(0)
    demo = fields(str(files("verbgraph") / "data" / "demo.conllu"))
    demo = demo.filter(~pl.col("line").str.starts_with("#"))
    lines = pl.concat([demo] * (tokens // demo["pos"].count() + 1), rechunk=True)
    verbs = pack_vectors(pack).lemmas.shuffle(0)
    is_verb = (pl.col("pos") == "VERB") & ~pl.col("lemma").is_in(pack.stop_verbs)
    word = (
        pl.when(is_verb)
        .then(verbs.gather(zipf(rng, len(verbs), len(lines))))
        .when(pl.col("pos") == "NOUN")
        .then("imenica" + pl.Series(zipf(rng, _NOUNS, len(lines))).cast(pl.String))
    )
    lines = lines.with_columns(pl.coalesce(word, name).alias(name) for name in ("form", "lemma"))
    line = pl.concat_str(COLUMNS, separator="\t")
    number = line.is_null().cum_sum()
    gap = pl.when(number % 20 == 0, number < number.max())
    gap = gap.then(pl.format("\n# newdoc id = {}", number)).otherwise(pl.lit(""))
    return written(path, lines.select(pl.coalesce(line, gap)).to_series())


def joined(corpus, path, share):
    with path.open("wb") as out:
        for file in find_files([corpus], SILENT):
            with xopen(file.path, "rb", threads=0) as stream:
                shutil.copyfileobj(stream, out)
    if share < 1:
        with path.open("rb") as stream:
            os.truncate(path, stream.read(int(path.stat().st_size * share)).rindex(b"\n\n") + 2)
    return path


def head(plain, tokens):
    lines = pl.scan_lines(plain).head(tokens * 2).collect()["line"]
    breaks = (lines == "") & (lines.str.contains(r"^\d+\t").cum_sum() <= tokens)
    return written(plain.with_name(f"{tokens}.conllu"), lines.head(breaks.arg_true()[-1] + 1))


def as_text(plain):
    """Write each sentence's words on a line."""
    lines = fields(plain).with_columns(sentence=(pl.col("line") == "").cum_sum())
    words = lines.filter(pl.col("id").str.contains(r"^\d+$"))
    texts = words.group_by("sentence", maintain_order=True).agg(pl.col("form").str.join(" "))
    return written(plain.with_suffix(".txt"), texts["form"])


def forget_counts():
    shutil.rmtree(home() / "cache", ignore_errors=True)


def counter(path, settings=PAPER, lang="hr"):
    """Return a function that counts a corpus as a build does, and returns its tokens."""
    pack = load_pack(lang)
    steps = prepare_steps(pack, settings, SILENT)
    job = job_for(steps, pack, settings)

    def count(cached=False, **options):
        if not cached:
            forget_counts()
        counted = count_corpus(find_files([path], SILENT), job, settings, SILENT, **options)
        return sum(shard.tokens for shard in counted.counts["words"].stored)

    return count
