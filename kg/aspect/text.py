"""The running text in which co-occurrences are counted: what a shard keeps, and a sample of it."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from verbgraph.kg.aspect.arrays import Ints, positions
from verbgraph.kg.usage.arguments import VERBS
from verbgraph.kg.words.counters import Counts, Tables
from verbgraph.kg.words.lexicon import Lexicon, Whitelist
from verbgraph.kg.words.tokens import NOUNS, Spans, TokenTable, folded

SAMPLE = 3_000  # sentences for each verb and each noun
_MOST_TOKENS = 20_000_000
_KEYS = 2.0**64
_SEED = 2015


@dataclass(frozen=True)
class TextCounter:
    """Its table `text` has `key, place, lemma, word_class` for the words of each sentence.

    A key is a seeded hash of the sentence, so the rows with the lowest keys are a random sample
    that does not depend on how the corpus was cut or ordered.
    """

    detailed = False
    sampled = True

    def count(self, table: TokenTable) -> Tables:
        words = table.tokens.select("sentence", "lemma", "word_class").filter(
            pl.col("word_class").ne_missing("punctuation"), pl.col("lemma").is_not_null()
        )
        spans = Spans.of(words["sentence"])
        words = words.drop("sentence").with_columns(place=spans.position)
        word = pl.struct("lemma", "place", pl.col("word_class").to_physical()).hash(_SEED)
        keys = spans.sums(words.select(word).to_series())
        return {"text": words.with_columns(key=keys.take(spans.place))}


@dataclass(frozen=True)
class Text:
    """Sentences, as arrays with an item for each token."""

    lemmas: pl.Series  # the most frequent first
    word: Ints  # the token's place in `lemmas`
    place: Ints  # in its sentence
    nouns: Ints  # the sampled tokens that are nouns
    verbs: Ints


def sample_text(counts: Counts, lexicon: Lexicon, most: int = SAMPLE) -> Text:
    """Take sentences of some 20 million tokens, and in them `most` uses of each noun and verb."""
    highest = _KEYS * _MOST_TOKENS / lexicon.sampled_tokens
    kept = counts.scan("text").filter(pl.col("key") <= highest)
    is_noun = pl.col("word_class").is_in(NOUNS).fill_null(False)
    spellings = kept.group_by("lemma", noun=is_noun).len().collect(engine="streaming")
    as_noun, as_verb = (_listed_or_folded("lemma", w) for w in (lexicon.nouns, lexicon.rarer_verbs))
    spellings = spellings.with_columns(folded=pl.when("noun").then(as_noun).otherwise(as_verb))
    totals = spellings.group_by("folded").agg(pl.sum("len"))
    lemmas = totals.sort("len", "folded", descending=[True, False])["folded"]
    spellings = spellings.with_columns(number=positions(spellings["folded"], lemmas))
    nouns, others = (
        pl.col("lemma").replace_strict(
            own["lemma"], own["number"], default=None, return_dtype=pl.Int32
        )
        for own in (spellings.filter(noun=True), spellings.filter(noun=False))
    )
    numbers = pl.when(is_noun).then(nouns).otherwise(others)
    tokens = kept.with_columns(lemma=numbers).collect(engine="streaming")

    def sampled(word_classes: tuple[str, ...]) -> Ints:
        rows = tokens.with_row_index().filter(pl.col("word_class").is_in(word_classes))
        order = pl.col("key") + pl.col("place")
        return rows.filter(order.rank("ordinal").over("lemma") <= most)["index"].to_numpy()

    return Text(
        lemmas,
        tokens["lemma"].to_numpy(),
        tokens["place"].to_numpy().astype(np.int32),
        nouns=sampled(NOUNS),
        verbs=sampled(VERBS),
    )


def _listed_or_folded(column: str, words: Whitelist) -> pl.Expr:
    known = words.spellings
    return pl.col(column).replace_strict(known["spelling"], known["lemma"], default=folded(column))
