"""Finding events, times and their relations, in parsed and in raw text."""

from dataclasses import replace

import polars as pl

from bench.inputs import LANG
from bench.inputs.corpora import as_text
from bench.jobs.raw import spacy_seconds
from bench.table import Row, floor
from bench.timing import command, medians
from verbgraph.kg.events.extraction import Extractor
from verbgraph.kg.events.sampled_texts import sampled_texts
from verbgraph.kg.events.sampling import DocumentSample
from verbgraph.kg.lang import load_pack
from verbgraph.loaders.corpus.columns import parse_shard
from verbgraph.loaders.corpus.formats import CONLLU
from verbgraph.loaders.corpus.shards import Piece
from verbgraph.methods.events.model import load_grammar, load_model

_METHODS = ("best", "paper")


def dated_texts(path, pack):
    piece = Piece("corpus", CONLLU)
    piece.add([path.read_bytes()])
    table = parse_shard([piece], pack, detailed=True).table
    everything = DocumentSample(budget=len(table.tokens), seed=0)
    texts = sampled_texts(everything.count(table), everything.budget)
    # Dates cost more to read where the document has one, so each is given a day of its own.
    days = pl.date(2012, 1, 1) + pl.duration(days=pl.int_range(pl.len()))
    return replace(texts, documents=texts.documents.with_columns(date=days.cast(pl.String)))


def extraction(texts, pack, method):
    extractor = Extractor(load_model(pack, method, None), load_grammar(pack), consistent=True)
    return lambda: extractor.annotate(texts)


def run(inputs):
    pack = load_pack(LANG)
    texts = dated_texts(inputs.part(200_000), pack)
    tokens = len(texts.tokens)
    times = medians(*(extraction(texts, pack, method) for method in _METHODS))
    for method, seconds in zip(_METHODS, times, strict=True):
        what, size = f"in parsed text, by `{method}`", f"{tokens:,} tokens"
        yield Row(what, "Python", size, seconds, done=(tokens, "tokens"))
    text = as_text(inputs.part(20_000))
    size, parsing = f"{len(text.read_bytes().split()):,} tokens", spacy_seconds(text)
    measured = command("events", text, "--lang", LANG)
    yield Row("`events` in raw text", "CLI", size, beside=floor("parsing", parsing), **measured)
