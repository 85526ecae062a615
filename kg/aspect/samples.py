"""Drawing the samples from what all shards kept: each verb's uses, and the text around words."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kg.aspect.arrays import Ints, positions
from kg.aspect.clauses import VERBS
from kg.counting import Counts, add_up
from kg.tokens import NOUNS, folded
from kg.words.lexicon import Lexicon

SAMPLE = 3_000  # sentences for each verb and each noun
USES = "uses"
_MOST_TOKENS = 20_000_000  # of the text that co-occurrences are counted in
_KEYS = 2.0**64


def sample_uses(
    counts: Counts, lexicon: Lexicon, verbs: pl.Series, most: int = SAMPLE
) -> pl.DataFrame:
    """Return `verb, view, feature, count` for up to `most` uses of each verb.

    The views are the slots with their nouns, `cue`, and `uses`, the size of the sample.
    """
    uses = _only(counts.scan("uses"), lexicon, verbs)
    frequencies = uses.group_by("verb").len().collect(engine="streaming")
    # Keys are uniform, so this first cut keeps well over `most` uses and bounds the memory.
    likely = pl.col("key") <= _KEYS * (2 * most + 100) / pl.col("len")
    sample = (
        uses.join(frequencies.lazy(), on="verb")
        .filter(likely)
        .collect(engine="streaming")
        .filter(pl.col("key").rank("ordinal").over("verb") <= most)
    )
    seen = sample.select("verb", "seen").explode("seen").drop_nulls()
    parts = pl.col("seen").str.splitn(" ", 2).struct.rename_fields(["view", "feature"])
    return pl.concat(
        rows.group_by("verb", "seen")
        .agg(count=pl.len().cast(pl.Int64))
        .select("verb", parts.struct.unnest(), "count")
        for rows in (seen, sample.select("verb", seen=pl.lit(f"{USES} all")))
    )


def grammar_of(counts: Counts, lexicon: Lexicon, verbs: pl.Series) -> pl.DataFrame:
    """Return `verb, view, feature, count` over all uses of each verb."""
    return add_up(_only(counts.scan("grammar"), lexicon, verbs))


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
    kept = counts.scan("text").filter(pl.col("key") <= _KEYS * _MOST_TOKENS / lexicon.tokens)
    spellings = kept.group_by("lemma").len().collect(engine="streaming")
    spellings = spellings.with_columns(folded=_listed_or_folded("lemma", lexicon))
    totals = spellings.group_by("folded").agg(pl.sum("len"))
    lemmas = totals.sort("len", "folded", descending=[True, False])["folded"]
    numbers = pl.Series(positions(spellings["folded"], lemmas))
    tokens = kept.with_columns(
        pl.col("lemma").replace_strict(spellings["lemma"], numbers, return_dtype=pl.Int32)
    ).collect(engine="streaming")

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


def _only(rows: pl.LazyFrame, lexicon: Lexicon, verbs: pl.Series) -> pl.LazyFrame:
    """Keep the rows of these verbs, which need not be listed ones, under their lemmas."""
    spellings = rows.select(pl.col("verb").unique()).collect(engine="streaming")
    spellings = spellings.with_columns(lemma=_listed_or_folded("verb", lexicon))
    wanted = spellings.filter(pl.col("lemma").is_in(verbs.implode()))
    return rows.join(wanted.lazy(), on="verb").with_columns(verb="lemma").drop("lemma")


def _listed_or_folded(column: str, lexicon: Lexicon) -> pl.Expr:
    known = lexicon.verbs.spellings
    return pl.col(column).replace_strict(known["spelling"], known["lemma"], default=folded(column))
