"""Section 4.1: the verbs and nouns that are frequent and sound enough to use."""

import math

import polars as pl

from kg.lang import LanguagePack

_PAPER_TOKENS = 1_200_000_000
_LOWEST_THRESHOLD = 2


def verb_threshold(tokens: int) -> int:
    return _scaled(500, tokens)  # "at least 500 times"


def noun_threshold(tokens: int) -> int:
    return _scaled(101, tokens)  # "more than 100 times"


def _scaled(paper_threshold: int, tokens: int) -> int:
    """Scale one of the paper's thresholds to a corpus: t * sqrt(tokens / 1.2 billion).

    Scaling in proportion would let every lemmatiser slip through on a small corpus.
    """
    return max(_LOWEST_THRESHOLD, round(paper_threshold * math.sqrt(tokens / _PAPER_TOKENS)))


def is_infinitive(lemma: pl.Expr, pack: LanguagePack) -> pl.Expr:
    return pl.any_horizontal(lemma.str.ends_with(ending) for ending in pack.infinitive_endings)


def verb_whitelist(lemmas: pl.DataFrame, pack: LanguagePack, min_frequency: int) -> pl.DataFrame:
    """Return `lemma, frequency`, sorted by lemma."""
    lemma = pl.col("lemma")
    frequent = _frequent(lemmas, "verb", min_frequency)
    return frequent.filter(is_infinitive(lemma, pack), ~lemma.is_in(pack.stop_verbs))


def noun_whitelist(lemmas: pl.DataFrame, min_frequency: int) -> pl.DataFrame:
    """Return `lemma, frequency`, sorted by lemma."""
    return _frequent(lemmas, "noun", min_frequency)


def listed(fillers: pl.DataFrame, verbs: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Keep the slot fillers whose verb and noun are both on a whitelist."""
    return fillers.filter(
        pl.col("verb").is_in(verbs["lemma"].implode()),
        pl.col("noun").is_in(nouns["lemma"].implode()),
    )


def _frequent(lemmas: pl.DataFrame, word_class: str, min_frequency: int) -> pl.DataFrame:
    kept = lemmas.filter(pl.col("word_class") == word_class, pl.col("count") >= min_frequency)
    return kept.select("lemma", frequency="count").sort("lemma")
