"""The token table: what every corpus loader gives to the methods."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from verbgraph.kg.base.text import TYPESET
from verbgraph.kg.lang.labels import ROLES, WORD_CLASSES

WORD_CLASS = pl.Enum(WORD_CLASSES)
ROLE = pl.Enum(ROLES)
NOUNS = ("noun", "name")
LINKING_WORDS = ("conjunction", "adposition")


@dataclass(frozen=True)
class TokenTable:
    """Whole, well-formed sentences, as trees headed by content words in every label scheme.

    `tokens` has a row for each word, in corpus order:
        sentence     a number that the words of one sentence share
        form, lemma  as the corpus writes them, but with particle verbs rejoined; lemma may be null
        word_class   WORD_CLASS, or null for any other
        head         the row of its head, or null for a root
        role         the ROLE that it has for its head, or null for any other
    and, where detail was asked for, the corpus's own text:
        tag          the finer of its two tags
        features     its morphology
        label        its dependency label, from before the tree was rearranged

    `quote` takes sentence numbers and returns their `sentence`, `text` and `source`. `documents`
    returns each `sentence` with its `file`, `line`, `document`, and `date` and `title` or null.
    `metadata` returns `sentence, key, value`: what the corpus states about each sentence and its
    document, such as `author`. Keys are in lower case, and a `date` also gives a `year`.
    `clause_heads` returns `head` with each linking word on the verb whose clause it opens.
    They are functions because most steps need them for few sentences or none.
    """

    tokens: pl.DataFrame
    quote: Callable[[pl.Series], pl.DataFrame]
    documents: Callable[[], pl.DataFrame]
    metadata: Callable[[], pl.DataFrame]
    clause_heads: Callable[[], pl.Series]


def folded(lemma: str) -> pl.Expr:
    """Give a lemma column the one spelling that the graph uses: lower case, NFC, plain letters."""
    plain = pl.col(lemma).str.replace_many(TYPESET).replace("", None)
    return pl.coalesce(plain, lemma).str.to_lowercase().str.normalize("NFC")


def as_written(word: str) -> list[str]:
    """List the ways a corpus writes a word. Testing for these beats folding every token."""
    cases = (word, word.capitalize(), word.upper())
    return sorted({unicodedata.normalize(form, case) for case in cases for form in ("NFC", "NFD")})
