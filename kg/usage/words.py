"""The words that can be a verb's collocates: how frequent each is, and which are names."""

import polars as pl

from verbgraph.kg.usage.arguments import VERBS
from verbgraph.kg.words.lexicon import Lexicon
from verbgraph.kg.words.tokens import NOUNS, folded

KIND = pl.Enum(["noun", "verb", "other"])
_TAGGED_AS_NAME = 0.4
_NEARLY_ALWAYS = 0.85


def kind_of(word_class: pl.Expr) -> pl.Expr:
    """Join the word classes that taggers confuse: nouns and names, adverbs and adjectives."""
    kinds = {"noun": NOUNS, "verb": VERBS, "other": ("adjective", "adverb")}
    return pl.coalesce(
        pl.when(word_class.is_in(classes)).then(pl.lit(kind, KIND))
        for kind, classes in kinds.items()
    )


def listed_verb(column: str, lexicon: Lexicon) -> pl.Expr:
    """Give a verb's spelling its listed lemma, or else only fold it."""
    known = lexicon.rarer_verbs.spellings
    return pl.col(column).replace_strict(
        known["spelling"], known["lemma"], default=folded(column), return_dtype=pl.String
    )


def as_words(counted: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """Add `word` and `kind` to rows that have a `lemma` and a `word_class`."""
    is_verb = pl.col("word_class").is_in(VERBS)
    return pl.concat(
        [
            counted.filter(is_verb).with_columns(word=listed_verb("lemma", lexicon)),
            counted.filter(~is_verb).with_columns(word=folded("lemma")),
        ]
    ).with_columns(kind=kind_of(pl.col("word_class")))


def vocabulary(spellings: pl.DataFrame) -> pl.DataFrame:
    """Return `word, kind, frequency, name`.

    Capitals tell a name better than a tagger does, unless all nouns have them or none.
    """
    count, is_noun = pl.col("count"), pl.col("kind") == "noun"
    words = (
        spellings.with_columns(tagged=count * (pl.col("word_class") == "name"))
        .group_by("word", "kind")
        .agg(pl.sum("count", "capitals", "tagged"))
    )
    capitals, nouns = words.filter(is_noun).select(pl.sum("capitals", "count")).row(0)
    if 0 < capitals < nouns * 0.6:
        name = pl.col("capitals") >= count * _NEARLY_ALWAYS
    else:
        name = pl.col("tagged") >= count * _TAGGED_AS_NAME
    return words.select("word", "kind", frequency=count, name=name & (pl.col("kind") != "verb"))
