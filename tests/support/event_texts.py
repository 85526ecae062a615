"""Parsed texts for the tests of event extraction. Only `needs_parser` tests need spaCy."""

import importlib.util
import re

import polars as pl
import pytest

from tests.support.corpora import PACK, parse
from verbgraph.kg.events.sampled_texts import sampled_texts
from verbgraph.kg.events.sampling import DocumentSample

needs_parser = pytest.mark.skipif(
    not all(map(importlib.util.find_spec, ("spacy", "hr_core_news_md", "en_core_web_md"))),
    reason="spaCy's Croatian and English models are absent",
)


def texts_of(conllu, pack=PACK):
    sample = DocumentSample(budget=10**6, seed=0)
    return sampled_texts(sample.count(parse(conllu, pack, detailed=True).table), sample.budget)


def conllu(words):
    """Write a sentence from lines of `form lemma UPOS features head label`."""
    rows = (line.split() for line in words.strip().splitlines())
    lines = (
        f"{number}\t{form}\t{lemma}\t{tag}\t_\t{features}\t{head}\t{label}\t_\t_\n"
        for number, (form, lemma, tag, features, head, label) in enumerate(rows, 1)
    )
    return "".join(lines) + "\n"


def flat(text, verb="VerbForm=Fin|Tense=Past", auxiliary="je"):
    """Write a sentence in which every word of the text hangs on a verb of that tense."""
    words = [f"{form} _ X _ 1 obl" for form in re.findall(r"\d+[./-]\d+[./-]\d+|\w+|\S", text)]
    return conllu("\n".join([f"v v VERB {verb} 0 root", f"{auxiliary} _ AUX _ 1 aux", *words]))


def links_by_word(found):
    words = dict(pl.concat(t.select("id", "word") for t in (found.events, found.times)).rows())
    return {
        (words[a], kind, words[b]) for a, kind, b in found.links["source", "type", "target"].rows()
    }


# A fire that broke out on Monday was put out yesterday, said the commander.
FIRE = "# newdoc id = požar\n# date = 2012-10-10\n" + conllu("""
    Požar požar NOUN Case=Nom|Number=Sing 7 nsubj
    koji koji DET Case=Nom 6 nsubj
    je biti AUX Tense=Pres|VerbForm=Fin 6 aux
    u u ADP Case=Acc 5 case
    ponedjeljak ponedjeljak NOUN Case=Acc|Number=Sing 6 obl
    izbio izbiti VERB Number=Sing|Tense=Past|VerbForm=Part|Voice=Act 1 acl
    ugašen ugasiti ADJ Number=Sing|VerbForm=Part|Voice=Pass 0 root
    je biti AUX Tense=Pres|VerbForm=Fin 7 aux
    jučer jučer ADV _ 7 advmod
    , , PUNCT _ 11 punct
    izjavio izjaviti VERB Number=Sing|Tense=Past|VerbForm=Part|Voice=Act 7 parataxis
    je biti AUX Tense=Pres|VerbForm=Fin 11 aux
    zapovjednik zapovjednik NOUN Case=Nom|Number=Sing 11 nsubj
    . . PUNCT _ 7 punct
""")
