"""Parsing paragraphs into CoNLL-U, so that raw text takes the same path as any other corpus."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words.tokens import TokenTable
from verbgraph.loaders.corpus.columns import parse_shard
from verbgraph.loaders.corpus.faults import MAX_WORDS
from verbgraph.loaders.corpus.formats import CONLLU
from verbgraph.loaders.corpus.shards import Piece
from verbgraph.loaders.raw.models import Model, find_model, load_model
from verbgraph.loaders.raw.passages import Paragraph, Passage

if TYPE_CHECKING:
    from spacy.tokens import Span

PARSED_TEXT = replace(CONLLU, cites_text=True)

_BATCH_TEXTS = 64
# A stretch has at most MAX_WORDS characters, so none of its sentences can be too long. It ends at
# a full stop if it can, or else at a space.
_STRETCH = re.compile(
    rf"(?s).{{1,{MAX_WORDS}}}$|.{{1,{MAX_WORDS - 1}}}[.!?](?=\s)"
    rf"|.{{1,{MAX_WORDS}}}(?=\s)|.{{1,{MAX_WORDS}}}"
)
_SPACE = re.compile(r"[^\S\n]+")


def parse_passages(passages: Sequence[Passage], model: Model) -> list[bytes]:
    stretches = [
        (number, stretch)
        for number, passage in enumerate(passages)
        for paragraph in passage
        for stretch in _stretches(paragraph)
    ]
    texts = (stretch.text.replace("\n", " ") for _, stretch in stretches)
    parsed: list[list[str]] = [[] for _ in passages]
    docs = load_model(model).pipe(texts, batch_size=_BATCH_TEXTS)
    for (number, stretch), doc in zip(stretches, docs, strict=True):
        if not doc.has_annotation("DEP"):
            raise InputError(
                f"The model {model.title} has no dependency parser.", "Give `parser=` another."
            )
        for key, value in (("newdoc id", stretch.document), ("date", stretch.date)):
            if value:
                parsed[number].append(f"# {key} = {' '.join(value.split())}\n")
        for sentence in doc.sents:
            line = stretch.line + stretch.text.count("\n", 0, sentence.start_char)
            parsed[number].append(_conllu(sentence, line))
    return ["".join(sentences).encode() for sentences in parsed]


def parse_texts(texts: Sequence[str], pack: LanguagePack, parser: str | None = None) -> TokenTable:
    """Parse texts in this process. The detailed tokens also say which `text` they are in, and at
    which character they `start`. A blank line ends a sentence."""
    passages = [[Paragraph(1, part) for part in re.split(r"\n\s*\n", text)] for text in texts]
    parses = parse_passages(passages, find_model(pack, parser))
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


def _stretches(paragraph: Paragraph) -> Iterator[Paragraph]:
    """Cut a long paragraph. Words are left one space or newline apart, so no token is a space."""
    lines = (line.strip() for line in _SPACE.sub(" ", paragraph.text).split("\n"))
    for text in _STRETCH.findall("\n".join(filter(None, lines))):
        line = paragraph.line + text.startswith("\n")
        if text.strip():
            yield paragraph._replace(line=line, text=text.strip())
        paragraph = Paragraph(paragraph.line + text.count("\n"), "")


def _conllu(sentence: "Span", line: int) -> str:
    before = sentence.start - 1
    words = (
        f"{word.i - before}\t{word.text}\t{word.lemma_ or '_'}\t{word.pos_ or '_'}\t"
        f"{word.tag_ or '_'}\t{word.morph or '_'}\t"
        f"{0 if word.head.i == word.i else word.head.i - before}\t"
        f"{word.dep_.lower() or 'dep'}\t_\t_\n"
        for word in sentence
    )
    return f"# line = {line}\n# text = {sentence.text}\n{''.join(words)}\n"
