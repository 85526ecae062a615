"""What is kept of each shard for the table of uses. `uses.Uses` reads it back."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from verbgraph.kg.usage.arguments import (
    VERBS,
    Grammar,
    read_arguments,
    with_names,
    with_participles,
)
from verbgraph.kg.words.counters import Tables
from verbgraph.kg.words.tokens import NOUNS, Spans, TokenTable, is_one_of, spans_of

CONTENT_WORDS = (*NOUNS, "verb", "adjective", "adverb")
WINDOW = 3  # tokens on each side of a verb
UNSTATED = "unstated"  # the part of the sentences that lack the metadata key
_SEED = 2008
_CODE_BITS = 22


@dataclass(frozen=True)
class UseCounter:
    """Its tables:

    uses        a row for each use of a verb; `sentence` is a row of `sentences`
    dependents  a row for each dependent; `use` is a row of `uses`
    sentences   those that have a verb, with their text and their place
    content     sentence, code: the `lemma_code` of each of their content words
    words       part, lemma, word_class, count, capitals: the content words and auxiliaries
    size        part, tokens
    keys        key: the metadata keys that were seen, if parts go by one
    cases       nouns, marked: the nouns that have a preposition, and how many of them have a case
    """

    grammar: Grammar
    part_by: str | None = None  # a metadata key; without one, a sentence's `part` is its file
    detailed = sampled = True

    def count(self, table: TokenTable) -> Tables:
        tokens = with_participles(with_names(table.tokens, self.grammar), self.grammar)
        uses, dependents = read_arguments(tokens, self.grammar)
        starts, lengths, place, position = spans = table.once(spans_of)
        tokens = tokens.with_columns(place=place, position=position)
        sentences, keys = table.once(describe_sentences), pl.Series("key", [], pl.String)
        if self.part_by:
            metadata = table.metadata()
            stated, keys = metadata.filter(key=self.part_by), metadata["key"].unique()
            part = pl.col("sentence").replace_strict(
                stated["sentence"], stated["value"], default=UNSTATED, return_dtype=pl.String
            )
            sentences = sentences.with_columns(part=part)

        rows = uses["row"].to_numpy()
        has_use = np.bincount(place[rows], minlength=len(starts)) > 0
        kept_at = np.cumsum(has_use, dtype=np.uint32) - 1
        letters = tokens["form"].str.len_chars().to_numpy()
        before = np.cumsum(letters, dtype=np.int64) - letters
        uses = uses.with_columns(
            tokens["position"].gather(rows),
            sentence=kept_at[place[rows]],
            letters=(before[rows] - before[starts[place[rows]]]).astype(np.uint32),
            near=_near(tokens, spans, rows),
        )
        key = pl.lit(sentences["key"].gather(place[rows]))
        uses = uses.with_columns(id=(key + pl.col("position")).hash(_SEED)).drop("row")

        is_word = pl.Series(is_one_of(tokens["word_class"], *CONTENT_WORDS, *VERBS))
        words = tokens.select("place", "position", "form", "lemma", "word_class")
        words = words.filter(is_word & tokens["lemma"].is_not_null())
        word_places = words["place"].to_numpy()
        content = words.select(sentence=kept_at[word_places], code=lemma_code(pl.col("lemma")))
        kept = sentences.filter(has_use)
        quotes = table.quote(kept["sentence"])
        sizes = sentences.select("part", tokens=lengths.astype(np.int64))
        governed = dependents.filter(slot="prepositional", word_class="noun")
        return {
            "keys": keys.to_frame(),
            "cases": governed.select(nouns=pl.len(), marked=(pl.col("case") != "").sum()),
            "uses": uses,
            "dependents": dependents,
            "sentences": kept.join(quotes, "sentence", maintain_order="left").drop("sentence"),
            "content": content.filter(has_use[word_places]),
            "words": _tally_words(words, sentences["part"]),
            "size": sizes.group_by("part").agg(pl.sum("tokens")),
        }


def describe_sentences(table: TokenTable) -> pl.DataFrame:
    """Describe every sentence, in order. Its `key` does not depend on the corpus's shards."""
    spans = table.once(spans_of)
    words = table.tokens["form"].hash(_SEED) + pl.Series(spans.position).cast(pl.UInt64)
    sentences = table.documents().with_columns(passage=spans.sums(words.hash(_SEED)))
    where = pl.struct("file", "line", "passage").hash(_SEED)
    # One line of raw text can hold the same sentence twice.
    copy = pl.col("where").rank("ordinal") - pl.col("where").rank("min") + 1
    return sentences.with_columns(where=where).select(
        "sentence",
        "passage",
        key=(pl.col("where") + copy).hash(_SEED),
        place=pl.int_range(pl.len(), dtype=pl.UInt32),
        document=pl.struct("file", "document").hash(_SEED),
        part="file",
    )


def lemma_code(lemma: pl.Expr) -> pl.Expr:
    """Stand for a lemma by a small number. The few that share one only blur an example's score."""
    return (lemma.hash(_SEED) % (1 << _CODE_BITS)).cast(pl.UInt32)


def code_table(lemmas: pl.Series) -> np.ndarray:
    """Return an array that tells of each code whether it is one of these lemmas'."""
    table = np.zeros(1 << _CODE_BITS, bool)
    table[pl.select(lemma_code(pl.lit(lemmas))).to_series().to_numpy()] = True
    return table


def _near(tokens: pl.DataFrame, spans: Spans, rows: np.ndarray) -> pl.Series:
    """Return the content lemmas around each verb, with tabs between them."""
    is_content = is_one_of(tokens["word_class"], *CONTENT_WORDS)
    is_content &= tokens["lemma"].is_not_null().to_numpy()
    distances = np.array([*range(-WINDOW, 0), *range(1, WINDOW + 1)])
    positions = spans.position[rows][:, None] + distances
    others = rows[:, None] + distances
    fits = (positions >= 0) & (positions < spans.lengths[spans.place[rows]][:, None])
    fits &= is_content.take(others, mode="clip")
    lemmas = (
        pl.when(pl.Series(fitting)).then(pl.lit(tokens["lemma"]).gather(own * fitting))
        for own, fitting in zip(others.T, fits.T, strict=True)
    )
    return pl.select(pl.concat_str(lemmas, separator="\t", ignore_nulls=True)).to_series()


def _tally_words(words: pl.DataFrame, parts: pl.Series) -> pl.DataFrame:
    """`parts` has the part of the sentence in each `place`."""
    # The first word of a sentence has a capital anyway, so there the tag decides.
    capital = pl.col("form").str.contains(r"^\p{Lu}") & (
        (pl.col("position") > 0) | (pl.col("word_class") == "name")
    )
    # Grouping by one number is several times as fast as by two texts and a class.
    part = pl.lit(parts.hash(1)).gather(pl.col("place"))
    key = (pl.col("lemma").hash(2) ^ part) + pl.col("word_class").to_physical()
    found = (
        words.select(key=key, capital=capital.cast(pl.Int64))
        .with_row_index("row")
        .group_by("key")
        .agg(pl.min("row"), count=pl.len().cast(pl.Int64), capitals=pl.sum("capital"))
    )
    named = words.select("place", "lemma", "word_class")[found["row"]]
    named = named.select(parts.gather(named["place"]), "lemma", "word_class")
    return named.hstack(found.select("count", "capitals"))
