"""Parsing paragraphs into CoNLL-U, so that raw text takes the same path as any other corpus."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.tokens import TokenTable
from verbgraph.loaders.corpus.columns import parse_shard
from verbgraph.loaders.corpus.faults import MAX_WORDS
from verbgraph.loaders.corpus.formats import CONLLU
from verbgraph.loaders.corpus.shards import Piece
from verbgraph.loaders.raw.models import Model, load_model
from verbgraph.loaders.raw.passages import Paragraph, Passage, in_batches

if TYPE_CHECKING:
    from spacy.tokens import Span

PARSED_TEXT = replace(CONLLU, cites_text=True)

# spaCy's memory grows with a batch's text, by about 2 MB for each 1,000 characters.
_BATCH_CHARACTERS = 20_000
# A stretch has at most MAX_WORDS characters, so none of its sentences can be too long. It ends at
# a full stop if it can, or else at a space.
_STRETCH = re.compile(
    rf"(?s).{{1,{MAX_WORDS}}}$|.{{1,{MAX_WORDS - 1}}}[.!?](?=\s)"
    rf"|.{{1,{MAX_WORDS}}}(?=\s)|.{{1,{MAX_WORDS}}}"
)


class _Stretch(NamedTuple):
    """A part of a paragraph that is parsed as one. Its words are one space apart."""

    passage: int
    comments: str
    text: str
    line: int
    breaks: list[int]  # for each line break, the offset in `text` of the word that follows it


def parse_passages(passages: Sequence[Passage], model: Model) -> list[bytes]:
    stretches = (
        stretch
        for number, passage in enumerate(passages)
        for paragraph in passage
        for stretch in _stretches(paragraph, number)
    )
    parsed: list[list[str]] = [[] for _ in passages]
    for batch in in_batches(stretches, lambda stretch: len(stretch.text), _BATCH_CHARACTERS):
        docs = load_model(model).pipe((stretch.text for stretch in batch), batch_size=len(batch))
        for stretch, doc in zip(batch, docs, strict=True):
            if not doc.has_annotation("DEP"):
                raise InputError(
                    f"The model {model.title} has no dependency parser.", "Give `parser=` another."
                )
            parsed[stretch.passage].append(stretch.comments)
            for sentence in doc.sents:
                line = stretch.line + bisect_right(stretch.breaks, sentence.start_char)
                parsed[stretch.passage].append(_conllu(sentence, line))
    return ["".join(sentences).encode() for sentences in parsed]


def parse_texts(texts: Sequence[str], pack: LanguagePack, model: Model) -> TokenTable:
    """Parse texts in this process. The detailed tokens also say which `text` they are in, and at
    which character they `start`. A blank line ends a sentence."""
    passages = [[Paragraph(1, part) for part in re.split(r"\n\s*\n", text)] for text in texts]
    parses = parse_passages(passages, model)
    piece = Piece("text", PARSED_TEXT)
    piece.add(parses)
    table = parse_shard([piece], pack, detailed=True).table
    forms = iter(table.tokens["form"])
    places = []
    for number, text in enumerate(texts):
        end, last = 0, len(text.rstrip())
        while end < last:
            form = next(forms)
            places.append((number, text.index(form, end)))
            end = places[-1][1] + len(form)
    offsets = pl.DataFrame(places, {"text": pl.UInt32, "start": pl.UInt32}, orient="row")
    return replace(table, tokens=table.tokens.hstack(offsets))


def _stretches(paragraph: Paragraph, passage: int) -> Iterator[_Stretch]:
    lines = [" ".join(line.split()) for line in paragraph.text.split("\n")]
    breaks = list(accumulate(len(line) + bool(line) for line in lines[:-1]))
    comments = _comments(paragraph)
    for found in _STRETCH.finditer(" ".join(filter(None, lines))):
        start = found.start() + found[0].startswith(" ")
        before, within = bisect_right(breaks, start), bisect_right(breaks, found.end())
        own = [offset - start for offset in breaks[before:within]]
        if text := found[0].strip():
            yield _Stretch(passage, comments, text, paragraph.line + before, own)
            comments = ""


def _comments(paragraph: Paragraph) -> str:
    stated = {"newdoc id": paragraph.document, "date": paragraph.date}
    stated |= {f"meta::{key.replace('=', ' ')}": value for key, value in paragraph.metadata.items()}
    lines = (f"# {key} = {value}" for key, value in stated.items() if value)
    return "".join(" ".join(line.split()) + "\n" for line in lines)


def _conllu(sentence: "Span", line: int) -> str:
    before = sentence.start - 1
    uninflected = sentence.doc.lang_ == "zh"  # so its models have no lemmatiser
    words = (
        f"{word.i - before}\t{word.text}\t{word.lemma_ or (word.text if uninflected else '_')}\t"
        f"{word.pos_ or '_'}\t{word.tag_ or '_'}\t{word.morph or '_'}\t"
        f"{0 if word.head.i == word.i else word.head.i - before}\t"
        f"{word.dep_.lower() or 'dep'}\t_\t_\n"
        for word in sentence
    )
    return f"# line = {line}\n# text = {sentence.text}\n{''.join(words)}\n"
