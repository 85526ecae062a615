"""The accuracy of verb lemmas, before and after their correction.

uv run --group bench python -m bench.lemma_quality LANG CORPUS TREEBANK...

The pack's parser lemmatises the words of each gold TREEBANK, which is uncompressed CoNLL-U. The
corrections are found in that output alone, and then in it together with the parsed CORPUS.
"""

import sys
from pathlib import Path

import polars as pl
import spacy
from spacy.tokens import Doc

from bench.home import scratch_home
from verbgraph import Settings
from verbgraph.corpus.count import count_corpus
from verbgraph.corpus.words import job_with_words
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.words.counters import add_up, tally
from verbgraph.kg.words.noise import corrections
from verbgraph.kg.words.tokens import folded
from verbgraph.loaders.corpus.files import find_files


def lemmatised(treebanks, pack):
    """Return `form, lemma, gold` for the words that are verbs to both parser and treebank."""
    blocks = (block for path in treebanks for block in path.read_text("utf-8").split("\n\n"))
    lines = ([line.split("\t") for line in block.splitlines()] for block in blocks)
    sentences = [words for rows in lines if (words := [row for row in rows if row[0].isdigit()])]
    nlp = spacy.load(pack.parser, exclude=["ner", "parser"])
    parsed = nlp.pipe(Doc(nlp.vocab, [word[1] for word in words]) for words in sentences)
    rows = [
        (token.text, token.lemma_, word[2])
        for words, doc in zip(sentences, parsed, strict=True)
        for word, token in zip(words, doc, strict=True)
        if word[3] == token.pos_ == "VERB"
    ]
    verbs = pl.DataFrame(rows, ["form", "lemma", "gold"], orient="row")
    return verbs.select(map(folded, verbs.columns))


def accuracy(verbs, counted, pack):
    """A lemma that is left out counts as wrong."""
    found = corrections(add_up(counted.lazy()), pack)
    return verbs["lemma"].replace(found["lemma"], found["real"]).eq_missing(verbs["gold"]).mean()


def report(verbs, corpus_forms, pack):
    own, gold = tally(verbs.select("lemma", "form")), verbs.with_columns(lemma="gold")
    print(f"{len(verbs):,} verbs, parsed:  {(verbs['lemma'] == verbs['gold']).mean():.4f}")
    print(f"corrected alone:       {accuracy(verbs, own, pack):.4f}")
    print(f"corrected with corpus: {accuracy(verbs, pl.concat([own, corpus_forms]), pack):.4f}")
    print(f"gold lemmas that stay: {accuracy(gold, tally(gold.select('lemma', 'form')), pack):.4f}")


def main(lang, corpus, *treebanks):
    pack = load_pack(lang)
    with scratch_home():
        files = find_files([Path(corpus)], SILENT)
        counts = count_corpus(files, job_with_words(pack, {}), Settings(), SILENT).counts["words"]
        forms = counts.scan("verbs").select(folded("lemma"), folded("form"), "count").collect()
    report(lemmatised(map(Path, treebanks), pack), forms, pack)


if __name__ == "__main__":
    main(*sys.argv[1:])
