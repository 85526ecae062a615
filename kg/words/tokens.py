"""The token table: what every corpus loader gives to the methods."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.base.text import TYPESET
from verbgraph.kg.lang.labels import ROLES, WORD_CLASSES

WORD_CLASS = pl.Enum(WORD_CLASSES)
ROLE = pl.Enum(ROLES)
NOUNS = ("noun", "name")
LINKING_WORDS = ("conjunction", "adposition")
NO_CODE = 255
# A text that has only these Latin and Cyrillic letters and common marks is in NFC.
_MAYBE_NOT_NFC = r"[^\x00-\u02ff\u0400-\u0482\u2010-\u2027]"

_Result = TypeVar("_Result")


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
    _results: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def once(self, work: Callable[["TokenTable"], _Result]) -> _Result:
        """Return `work(self)`, which is computed only for the first counter that asks."""
        if work not in self._results:
            self._results[work] = work(self)
        return cast(_Result, self._results[work])


class Spans(NamedTuple):
    """Where the sentences lie among a table's rows."""

    starts: NDArray[np.uint32]
    lengths: NDArray[np.uint32]
    place: NDArray[np.uint32]  # of each row's sentence, from 0
    position: NDArray[np.uint32]  # of each row in its sentence, from 0

    @classmethod
    def of(cls, sentences: pl.Series) -> "Spans":
        numbers = sentences.to_numpy()
        opens = np.ones(len(numbers), bool)
        opens[1:] = numbers[1:] != numbers[:-1]
        starts = np.flatnonzero(opens).astype(np.uint32)
        lengths = np.diff(starts, append=np.uint32(len(numbers)))
        place = np.repeat(np.arange(len(starts), dtype=np.uint32), lengths)
        position = np.arange(len(numbers), dtype=np.uint32) - starts.take(place)
        return cls(starts, lengths, place, position)

    def sums(self, hashes: pl.Series) -> NDArray[np.uint64]:
        """Add up each sentence's hashes."""
        return np.add.reduceat(hashes.to_numpy(), self.starts)


def spans_of(table: TokenTable) -> Spans:
    return Spans.of(table.tokens["sentence"])


def to_codes(values: pl.Series) -> NDArray[np.uint8]:
    """Return the place of each word class or role in its enum, and NO_CODE for null."""
    return values.cat.physical().fill_null(NO_CODE).to_numpy()


def is_one_of(column: pl.Series, *values: str) -> NDArray[np.bool_]:
    """Flag the rows that have one of these word classes or roles."""
    codes, found = to_codes(column), np.zeros(len(column), bool)
    for code in to_codes(pl.Series(values, dtype=column.dtype)):
        found |= codes == code
    return found


def composed(text: pl.Expr) -> pl.Expr:
    """Give texts in NFC. Seeing that one already is takes a sixth of the time to make it so."""
    doubtful = pl.when(text.str.contains(_MAYBE_NOT_NFC)).then(text)
    return pl.coalesce(doubtful.str.normalize("NFC"), text)


def folded(lemma: str) -> pl.Expr:
    """Give a lemma column the one spelling that the graph uses: lower case, NFC, plain letters."""
    plain = pl.col(lemma).str.replace_many(TYPESET).replace("", None)
    return pl.coalesce(plain, lemma).str.to_lowercase().str.normalize("NFC")


def fold(words: pl.Series) -> pl.Series:
    """Do what `folded` does, but only once for each distinct word."""
    distinct = pl.Categories.random()
    coded = words.cast(pl.Categorical(distinct))
    spelled = distinct.to_series().to_frame("word").select(folded("word")).to_series()
    return spelled.gather(coded.to_physical()).alias(words.name)


def as_written(word: str) -> list[str]:
    """List the ways a corpus writes a word. Testing for these beats folding every token."""
    cases = (word, word.capitalize(), word.upper())
    return sorted({unicodedata.normalize(form, case) for case in cases for form in ("NFC", "NFD")})
