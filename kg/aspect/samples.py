"""Drawing the samples from what all shards kept: each verb's uses, and the text around words."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from verbgraph.kg.aspect.arrays import Ints, positions
from verbgraph.kg.aspect.clauses import VERBS
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS
from verbgraph.kg.words.counters import Counts, add_up, tally
from verbgraph.kg.words.lexicon import Lexicon, Whitelist
from verbgraph.kg.words.tokens import NOUNS, folded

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
    sample = _lowest_keys(_only(counts.scan("uses"), lexicon, verbs), most)
    seen = sample.select("verb", "seen").explode("seen").drop_nulls()
    parts = pl.col("seen").str.splitn(" ", 2).struct.rename_fields(["view", "feature"])
    cells = pl.concat(
        tally(rows).select("verb", parts.struct.unnest(), "count")
        for rows in (seen, sample.select("verb", seen=pl.lit(f"{USES} all")))
    )
    nouns = lexicon.nouns.spellings.with_columns(folded("spelling")).unique()
    feature = pl.col("feature")
    noun = feature.replace(nouns["spelling"], nouns["lemma"])
    listed = pl.when(pl.col("view").is_in(CLUSTER_SLOTS)).then(noun).otherwise(feature)
    return add_up(cells.lazy().with_columns(feature=listed))


def _lowest_keys(uses: pl.LazyFrame, most: int) -> pl.DataFrame:
    """Keep the `most` uses of each verb that have the lowest keys, without holding them all.

    Keys are uniform, so a cut by key keeps well over `most`. But the copies of a sentence share a
    key and fall on one side of it, so the cut is widened for the verbs that it leaves short.
    """
    short = uses.group_by("verb").len().collect(engine="streaming")
    expected, samples = 2 * most + 100, []
    while True:
        likely = pl.col("key") <= _KEYS * expected / pl.col("len")
        cut = uses.join(short.lazy(), on="verb").filter(likely).collect(engine="streaming")
        full = cut.filter(pl.len().over("verb") >= pl.col("len").clip(upper_bound=most))
        samples.append(full.filter(pl.col("key").rank("ordinal").over("verb") <= most))
        short, expected = short.join(samples[-1], on="verb", how="anti"), expected * 8
        if short.is_empty():
            return pl.concat(samples)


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
    is_noun = pl.col("word_class").is_in(NOUNS).fill_null(False)
    spellings = kept.group_by("lemma", noun=is_noun).len().collect(engine="streaming")
    as_noun, as_verb = (_listed_or_folded("lemma", w) for w in (lexicon.nouns, lexicon.verbs))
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


def _only(rows: pl.LazyFrame, lexicon: Lexicon, verbs: pl.Series) -> pl.LazyFrame:
    """Keep the rows of these verbs, which need not be listed ones, under their lemmas."""
    spellings = rows.select(pl.col("verb").unique()).collect(engine="streaming")
    spellings = spellings.with_columns(lemma=_listed_or_folded("verb", lexicon.verbs))
    wanted = spellings.filter(pl.col("lemma").is_in(verbs.implode()))
    return rows.join(wanted.lazy(), on="verb").with_columns(verb="lemma").drop("lemma")


def _listed_or_folded(column: str, words: Whitelist) -> pl.Expr:
    known = words.spellings
    return pl.col(column).replace_strict(known["spelling"], known["lemma"], default=folded(column))
