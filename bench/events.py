"""How fast events are extracted from parsed text.

python -m bench.events LANG CORPUS.conllu
"""

import sys
from dataclasses import replace
from pathlib import Path

import polars as pl

from bench.timing import medians, report
from kg.events.extraction import Extractor
from kg.events.sampled_texts import sampled_texts
from kg.events.sampling import DocumentSample
from kg.events.time_values import read_date
from kg.lang import load_pack
from loaders.corpus.columns import parse_shard
from loaders.corpus.formats import CONLLU
from loaders.corpus.shards import Piece
from loaders.text import read_bytes
from verbgraph.event_extraction.models import load_grammar, load_model


def main(lang, corpus):
    pack, piece = load_pack(lang), Piece("corpus", CONLLU)
    piece.add([read_bytes(Path(corpus))])
    table = parse_shard([piece], pack, detailed=True).table
    everything = DocumentSample(budget=len(table.tokens), seed=0)
    texts = sampled_texts(everything.count(table), everything.budget)

    # Dates cost more to read where the document has one, so each is given a day of its own.
    days = pl.date(2012, 1, 1) + pl.duration(days=pl.int_range(pl.len()))
    texts = replace(texts, documents=texts.documents.with_columns(date=days.cast(pl.String)))

    def extraction(method):
        extractor = Extractor(load_model(pack, method, None), load_grammar(pack), consistent=True)

        def run():
            read_date.cache_clear()
            extractor.annotate(texts)

        return run

    jobs = {
        "sampling every document": lambda: sampled_texts(
            everything.count(table), everything.budget
        ),
        "events, classes, times and consistent relations: best": extraction("best"),
        "the same with the paper's SVM": extraction("paper"),
    }
    print(f"{len(texts.tokens):,} tokens in {len(texts.documents):,} documents")
    for what, seconds in medians(jobs, runs=3).items():
        report(what, seconds, len(texts.tokens), "tokens")


if __name__ == "__main__":
    main(*sys.argv[1:])
