"""Section 4's features. They are lexical: the paper had no parser, so none reads the tree."""

import polars as pl

from verbgraph.kg.events.encoding import Features
from verbgraph.kg.events.pairs import at_ends, between
from verbgraph.kg.events.words import nearby

_WINDOW = (-3, -2, -1, 1, 2)


def _stem() -> pl.Expr:
    """A word without its last vowel and what follows, if three letters remain."""
    return pl.col("word").str.replace(r"^(.{3,})[aeiou][^aeiou]*$", "$1")


def _shared() -> dict[str, pl.Expr]:
    """Return the features that the paper uses for a word alone and for each event of a pair."""
    auxiliaries = (
        pl.when(nearby("pos", n) == "auxiliary").then(nearby("word", n)) for n in _WINDOW
    )
    return {
        **{name: pl.col(name) for name in ("word", "lemma", "pos", "valence")},
        "stem": _stem(),
        "modality": _follows("is_modal"),
        "auxiliaries": pl.concat_str(auxiliaries, separator=" ", ignore_nulls=True),
    }


def _follows(flag: str) -> pl.Expr:
    return pl.any_horizontal(nearby(flag, n).fill_null(False) for n in _WINDOW if n < 0)


def word_features(words: pl.DataFrame, rows: pl.Series) -> Features:
    surrounding = {f"word {n:+}": nearby("word", n) for n in (-2, -1, 1, 2)}
    own = ("case", "number", "verb_form")
    single = words.select(*own, negation=_follows("is_negation"), **_shared(), **surrounding)
    return Features.of(single[rows])


def pair_features(words: pl.DataFrame, pairs: pl.DataFrame) -> Features:
    ends = at_ends(words.select("class", **_shared()), pairs)
    return Features.of(ends, between=between(words["word"], pairs).unique(maintain_order=True))
