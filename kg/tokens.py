"""The token table: what every corpus loader gives to the methods."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

WORD_CLASS = pl.Enum(["verb", "noun"])
SLOT = pl.Enum(["subject", "object"])


@dataclass(frozen=True)
class TokenTable:
    """Whole, well-formed sentences.

    `tokens` has a row for each word, in corpus order:
        sentence     a number that the words of one sentence share
        form, lemma  as the corpus writes them; lemma is null where there is none
        word_class   WORD_CLASS, or null for any other
        head         the row of its head, or null for a root
        slot         the SLOT that it fills for its head, or null

    `quote` takes sentence numbers and returns their `sentence`, `text` and `source`. It is a
    function because only about one sentence in fifty is ever quoted.
    """

    tokens: pl.DataFrame
    quote: Callable[[pl.Series], pl.DataFrame]


def folded(lemma: str) -> pl.Expr:
    """Give a lemma column the one spelling that the graph uses: lower case, NFC."""
    return pl.col(lemma).str.to_lowercase().str.normalize("NFC")


def as_written(word: str) -> list[str]:
    """List the ways a corpus writes a word. Testing for these beats folding every token."""
    cases = (word, word.capitalize(), word.upper())
    return sorted({unicodedata.normalize(form, case) for case in cases for form in ("NFC", "NFD")})
