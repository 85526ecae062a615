"""Train a pack's two event models again, or score their recipes on held-out documents.

Each pack's events.md has the command that made its models.
"""

import argparse
import json
import re
import tempfile
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from xopen import xopen

import labels
from verbgraph.cli.events import show_tables
from verbgraph.cli.progress import CONSOLE
from verbgraph.kg.events.scoring import average_folds
from verbgraph.kg.events.storage import write_model
from verbgraph.kg.events.training import train
from verbgraph.kg.events.vectors import WordVectors
from verbgraph.kg.lang import load_pack
from verbgraph.loaders.annotated import read_as_marked
from verbgraph.loaders.raw.models import find_model, load_model
from verbgraph.methods.events.inputs import TrainingCorpus
from verbgraph.methods.events.model import shipped_model
from verbgraph.methods.events.train import recipes

LEMMAS, DIMENSIONS = 16_000, 96
CONTENT_LEMMA = re.compile(r"\d+\t[^\t]+\t([^\W\d]+)\t(?:VERB|AUX|NOUN|ADJ|ADV)\t")


def is_held_out(document, lang):
    """Another source in German, and otherwise a quarter. Nothing was chosen on these."""
    if lang == "de":
        return document.startswith(labels.TEST_ONLY)
    return document != labels.TRAINING_ONLY and zlib.crc32(document.encode()) % 4 == 0


def annotated(options):
    if not options.labelled_corpus:
        return read_as_marked(options.data)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "labelled.jsonl")
        path.write_text(
            "\n".join(map(json.dumps, labels.records(options.lang, options.labelled_corpus)))
        )
        return read_as_marked([path, *options.data])


def word_vectors(pack, corpora, tokens):
    """Take the parser's vectors for the commonest content words."""
    content = tokens.filter(pl.col("word_class").is_in(["verb", "noun", "adjective"]))
    counts = Counter(filter(str.isalpha, content["lemma"].drop_nulls().str.to_lowercase()))
    for path in corpora:
        with xopen(path, encoding="utf-8") as lines:
            counts.update(found[1].lower() for found in map(CONTENT_LEMMA.match, lines) if found)
    known = load_model(find_model(pack, None)).vocab
    lemmas = sorted([w for w, _ in counts.most_common() if known.has_vector(w)][:LEMMAS])
    return WordVectors.reduced(lemmas, np.array([*map(known.get_vector, lemmas)]), DIMENSIONS)


def main():
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("lang")
    arguments.add_argument("data", nargs="*", type=Path, help="TimeML or event JSONL")
    arguments.add_argument("--labelled-corpus", nargs="+", type=Path, help="the labels' text")
    arguments.add_argument("--silver", nargs="+", type=Path, default=[])
    arguments.add_argument("--matres", nargs="+", type=Path, default=[])
    arguments.add_argument("--lemmas", nargs="+", type=Path, help="CoNLL-U: make new word vectors")
    arguments.add_argument("--score", action="store_true", help="score, and write nothing")
    options = arguments.parse_args()

    pack, gold = load_pack(options.lang), annotated(options)
    corpus = TrainingCorpus.of(gold, options.silver, options.matres, pack, None, CONSOLE)
    paper, best = recipes(pack, "paper"), recipes(pack, "best")[-1]
    if options.lemmas:
        best = replace(best, vectors=word_vectors(pack, options.lemmas, corpus.texts.tokens))

    if options.score:
        held_out = pl.Series([is_held_out(name, pack.code) for name in gold.documents["id"]])
        tried = [best] if options.silver else [*paper, best]
        show_tables(
            average_folds({r.classifier: corpus.validate(r, [held_out], CONSOLE) for r in tried})
        )
        print(f"Held out: {held_out.sum()} of {len(held_out)} documents.")
        if pack.code == "hr":
            print("Agreement of the model labellers:", labels.agreement())
        return
    usable = corpus.rows().filter(~corpus.texts.documents["id"].str.starts_with(labels.TEST_ONLY))
    # The paper learns from gold documents alone.
    for recipe, rows in ((paper[-1], usable.filter(usable < corpus.gold)), (best, usable)):
        model = train(recipe, corpus.labelled(recipe), rows)
        write_model(shipped_model(pack, recipe.method), model)


if __name__ == "__main__":
    main()
