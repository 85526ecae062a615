"""How good a sentence is as an example, in the manner of GDEX (Kilgarriff and others, 2008)."""

import polars as pl

_FEWEST_WORDS, _MOST_WORDS = 6, 16
_OPENING = r"^[\p{Quotation_Mark}¿¡]?[\p{Lu}\p{Lo}]"
_ENDING = r"\p{Sentence_Terminal}\p{Quotation_Mark}?$"
_CLUTTER = r"[\d()\[\]{}<>|/\\@#*_=+§%;:\u2013\u2014…]|\.\.|--| - "
_QUOTATION_MARK = '["„“”»«]'
_INNER_CAPITAL = r" \p{Lu}"


def goodness(text: pl.Expr, rare_words: pl.Expr | int = 0) -> pl.Expr:
    """Score sentences from 0 to 1. A good one is short and whole, and has plain, common words.

    The score is a product of penalties, so one grave fault is enough to sink a sentence.
    """
    words = text.str.count_matches(" ", literal=True).cast(pl.Float64) + 1
    length = pl.min_horizontal(words / _FEWEST_WORDS, _MOST_WORDS / words, 1.0) ** 2
    faults = (
        (0.4, ~(text.str.contains(_OPENING) & text.str.contains(_ENDING))),
        (0.6, text.str.contains(_CLUTTER)),
        (0.7, text.str.count_matches(_QUOTATION_MARK) % 2),
        (0.9, text.str.count_matches(",", literal=True)),
        (0.85, rare_words if isinstance(rare_words, pl.Expr) else pl.lit(rare_words)),
        # Names need a context to be understood. It is slight, as German gives every noun a capital.
        (0.97, text.str.count_matches(_INNER_CAPITAL)),
    )
    for factor, count in faults:
        length *= pl.lit(factor) ** count.cast(pl.Float64)
    return length.round(4)
