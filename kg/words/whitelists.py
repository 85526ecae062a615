"""Section 4.1 of VerbCROcean: the verbs and nouns that are frequent and sound enough to use."""

import math

import polars as pl

from verbgraph.kg.lang import LanguagePack

_PAPER_TOKENS = 1_200_000_000
_LOWEST_THRESHOLD = 2
# Many scripts write vowels as marks, and treebanks join the parts of a lemma by signs: 먹+다.
_WORD = r"^\p{L}[\p{L}\p{M}]*([ \p{Cf}'\x{2019}·+#_=-][\p{L}\p{M}]+)*$"
# A stray letter, as in "x-" or "a", or an English contraction that was left whole.
_NO_WORD = r"^[a-z]([ -]|$)|['\x{2019}](s|t|d|m|n|ll|re|ve|em)$"


def verb_threshold(tokens: int) -> int:
    return _scaled(500, tokens)  # "at least 500 times"


def known_verb_threshold(tokens: int) -> int:
    return _scaled(125, tokens)  # a verb that is known to be real needs less to vouch for it


def noun_threshold(tokens: int) -> int:
    return _scaled(101, tokens)  # "more than 100 times"


def _scaled(paper_threshold: int, tokens: int) -> int:
    """Scale one of the paper's thresholds to a corpus: t * sqrt(tokens / 1.2 billion).

    Scaling in proportion would let every lemmatiser slip through on a small corpus.
    """
    return max(_LOWEST_THRESHOLD, round(paper_threshold * math.sqrt(tokens / _PAPER_TOKENS)))


def is_infinitive(lemma: pl.Expr, pack: LanguagePack) -> pl.Expr:
    if not pack.infinitive_endings:
        return lemma.str.contains(_WORD) & ~lemma.str.contains(_NO_WORD)
    return pl.any_horizontal(lemma.str.ends_with(ending) for ending in pack.infinitive_endings)


def verb_whitelist(verbs: pl.DataFrame, pack: LanguagePack, min_frequency: int) -> pl.DataFrame:
    lemma = pl.col("lemma")
    sound = is_infinitive(lemma, pack) & ~lemma.is_in(pack.stop_verbs)
    return frequent(verbs, min_frequency).filter(sound)


def frequent(words: pl.DataFrame, min_frequency: int) -> pl.DataFrame:
    """Return `lemma, frequency`, sorted by lemma, from rows of `lemma` and `count`."""
    totals = words.group_by("lemma").agg(frequency=pl.sum("count"))
    return totals.filter(pl.col("frequency") >= min_frequency).sort("lemma")
