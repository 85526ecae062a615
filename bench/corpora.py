"""Timings of reading: formats, compression, raw text, the cache, many files, Dask and scale."""

import re
import select
import shutil
import subprocess
import sys
import time

import polars as pl
import psutil
from xopen import xopen

import verbgraph
from bench.timing import command, medians, report, timed
from kg.home import home
from kg.lang import load_pack
from kg.progress import SILENT
from kg.relations.counts import RelationCounter
from kg.words.counts import WordCounter
from loaders.corpus.files import find_files
from verbgraph.counting import count_corpus
from verbgraph.counting.job import Job

_COLUMNS = ["id", "form", "lemma", "pos", "tag", "feats", "head", "label", "deps", "misc"]
_LINES = {
    "conll": "{id}\t{form}\t{lemma}\tX\t{tag}\t{feats}\t{head}\t{label}\t_\t_",
    "conll09": "7_{id}\t{form}\t_\t{lemma}\t_\t{tag}\t_\t{feats}\t-1\t{head}\t_\t{label}\t_\t_",
    "vert": "{form}\t{form}\t{lemma}\t{pos}\t{feats}\t{id}\t{label}\t-\t-\t-\t{head}",
}


def forget():
    shutil.rmtree(home() / "cache", ignore_errors=True)


def count(path, cached=False, **options):
    """Count a corpus as the relations step does, and return its tokens."""
    if not cached:
        forget()
    pack = load_pack("hr")
    job = Job(pack, {"words": WordCounter(), "relations": RelationCounter(pack)})
    counted = count_corpus(find_files([path], SILENT), job, verbgraph.Settings(), SILENT, **options)
    return counted.counts["words"].scan("size").collect()["tokens"].sum()


def _converted(plain, ending):
    fields = pl.col("line").str.splitn("\t", 10).struct.rename_fields(_COLUMNS).struct.unnest()
    lines = pl.read_lines(plain).filter(~pl.col("line").str.starts_with("#")).with_columns(fields)
    template, vertical = _LINES[ending], ending == "vert"
    word = pl.format(re.sub(r"{\w+}", "{}", template), *re.findall(r"{(\w+)}", template))
    text = lines.select(word.fill_null("</s>\n<s>" if vertical else "").str.join("\n")).item()
    path = plain.with_suffix(f".{ending}")
    path.write_text(f"<s>\n{text.removesuffix('<s>')}" if vertical else text + "\n", "utf-8")
    return path


def formats(_, plain):
    paths = {"CoNLL-U": plain} | {ending: _converted(plain, ending) for ending in _LINES}
    jobs = {f"counting {name}": lambda path=path: count(path) for name, path in paths.items()}
    tokens = count(plain)
    for what, seconds in medians(jobs, 5).items():
        report(what, seconds, tokens, "tokens")
    report("the same again, from the cache", timed(lambda: count(paths["vert"], cached=True)))


def _decompress(path):
    with xopen(path, "rb", threads=0) as stream:
        while stream.read(8 << 20):
            pass


def compressed(_, plain):
    jobs = {"counting plain": lambda: count(plain)}
    for ending, level in (("zst", 3), ("gz", 1), ("xz", 0)):
        path = plain.with_name(f"{plain.name}.{ending}")
        with plain.open("rb") as text, xopen(path, "wb", compresslevel=level) as stream:
            shutil.copyfileobj(text, stream)
        jobs[f"counting {ending}"] = lambda path=path: count(path)
        jobs[f"  floor: decompressing {ending}"] = lambda path=path: _decompress(path)
    for what, seconds in medians(jobs, 5).items():
        report(what, seconds)


def _as_text(plain, sentences):
    lines = pl.read_lines(plain)["line"]
    texts = lines.filter(lines.str.starts_with("# text = ")).str.slice(9).head(sentences)
    path = plain.with_suffix(".txt")
    path.write_text("\n".join(texts), "utf-8")
    return path


def raw(_, plain):
    path = _as_text(plain, 20_000)
    peer = (
        "import spacy, sys; nlp = spacy.load('hr_core_news_md')\n"
        "for doc in nlp.pipe(open(sys.argv[1], encoding='utf-8').read().splitlines()): pass"
    )
    tokens = count(path)
    jobs = {
        "parsing and counting raw text": lambda: count(path),
        "  peer: nlp.pipe": lambda: subprocess.run([sys.executable, "-c", peer, path], check=True),
    }
    for what, seconds in medians(jobs, 1).items():
        report(what, seconds, tokens, "tokens")
    report("the same again, from the cache", timed(lambda: count(path, cached=True)))


def small_files(_, plain):
    sentences = plain.read_text("utf-8").split("\n\n")
    for files in (5_000, 50_000):
        folder = plain.with_name(f"{files}-files")
        folder.mkdir()
        for number in range(files):
            text = "\n\n".join(sentences[number * 5 : number * 5 + 5])
            (folder / f"{number}.conllu").write_text(text + "\n\n", "utf-8")
        forget()
        build = ("build", folder, "--lang", "hr", "--steps", "relations", "--method", "paper")
        for what in ("build", "rebuild"):
            began = time.perf_counter()
            peak = command(*build, watch=True)
            report(f"{what}, {files:,} files, peak {peak} MB", time.perf_counter() - began)


def dask(_, plain):
    from distributed import LocalCluster

    text = _as_text(plain, 20_000)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        for what, path, runs in (("CoNLL-U", plain, 5), ("raw text", text, 1)):
            address, tokens = cluster.scheduler_address, []
            jobs = {
                f"{what} on two Dask workers": lambda p=path, a=address: count(p, scheduler=a),
                "  without Dask": lambda p=path, found=tokens: found.append(count(p)),
            }
            for title, seconds in medians(jobs, runs).items():
                report(title, seconds, tokens[0], "tokens")


def _stream(plain, tokens, method):
    forget()
    maker = psutil.Popen(
        [sys.executable, "-m", "bench.stream", plain, str(tokens)], stdout=subprocess.PIPE
    )
    select.select([maker.stdout], [], [])  # making the template is not the product's time
    build = ("build", "-", "--lang", "hr", "--steps", "relations", "--method", method)
    began = time.perf_counter()
    peak = command(*build, watch=True, stdin=maker.stdout, quiet=False)
    seconds, made = time.perf_counter() - began, sum(maker.cpu_times()[:2])
    maker.wait()
    title = f"{method}, {tokens:,} tokens, peak {peak:,} MB, generator's CPU {made:.0f} s"
    report(title, seconds, tokens, "tokens")


def _scale(plain, method):
    verbgraph.db_start()
    for tokens in (120_000_000, 1_200_000_000):
        _stream(plain, tokens, method)
        stored = sum(path.stat().st_size for path in (home() / "cache").rglob("*"))
        print(f"  its cache: {stored >> 20:,} MB", flush=True)
        verbgraph.drop("hr")


def scale_paper(_, plain):
    _scale(plain, "paper")


def scale_best(_, plain):
    _scale(plain, "best")
