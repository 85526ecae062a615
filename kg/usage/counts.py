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
from verbgraph.kg.words.tokens import NOUNS, TokenTable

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
    detailed = True

    def count(self, table: TokenTable) -> Tables:
        tokens = with_participles(with_names(table.tokens, self.grammar), self.grammar)
        uses, dependents = read_arguments(tokens, self.grammar)
        starts, place, position = _positions(tokens)
        lengths = np.diff(starts, append=len(tokens))
        tokens = tokens.with_columns(place=place, position=position)
        sentences, keys = describe_sentences(table), pl.Series("key", [], pl.String)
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
            near=_near(tokens, rows),
        )
        key = pl.lit(sentences["key"].gather(place[rows]))
        uses = uses.with_columns(id=(key + pl.col("position")).hash(_SEED)).drop("row")

        words = tokens.select("place", "position", "form", "lemma", "word_class").filter(
            pl.col("word_class").is_in([*CONTENT_WORDS, *VERBS]), pl.col("lemma").is_not_null()
        )
        word_places = words["place"].to_numpy()
        content = words.select(sentence=kept_at[word_places], code=lemma_code(pl.col("lemma")))
        kept = sentences.filter(has_use)
        quotes = table.quote(kept["sentence"])
        governed = dependents.filter(slot="prepositional", word_class="noun")
        return {
            "keys": keys.to_frame(),
            "cases": governed.select(nouns=pl.len(), marked=(pl.col("case") != "").sum()),
            "uses": uses,
            "dependents": dependents,
            "sentences": kept.join(quotes, "sentence", maintain_order="left").drop("sentence"),
            "content": content.filter(has_use[word_places]),
            "words": _tally_words(words.with_columns(sentences["part"].gather(word_places))),
            "size": sentences.with_columns(tokens=lengths).group_by("part").agg(pl.sum("tokens")),
        }


def describe_sentences(table: TokenTable) -> pl.DataFrame:
    """Describe every sentence, in order. Its `key` does not depend on the corpus's shards."""
    numbers = table.tokens["sentence"]
    starts, _, position = _positions(table.tokens)
    words = (table.tokens["form"].hash(_SEED) + pl.Series(position, dtype=pl.UInt64)).hash(_SEED)
    sentences = pl.DataFrame(
        {"sentence": numbers.gather(starts), "passage": np.add.reduceat(words.to_numpy(), starts)}
    ).join(table.documents(), "sentence", maintain_order="left")
    where = pl.struct("file", "line", "passage").hash(_SEED)
    # One line of raw text can hold the same sentence twice.
    copy = pl.col("where").cum_count().over("where")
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


def _positions(tokens: pl.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each sentence's first row, and each token's sentence and position in it, from 0."""
    starts = np.flatnonzero(np.diff(tokens["sentence"].to_numpy(), prepend=-1))
    place = np.repeat(np.arange(len(starts), dtype=np.uint32), np.diff(starts, append=len(tokens)))
    return starts, place, (np.arange(len(tokens)) - starts[place]).astype(np.uint32)


def _near(tokens: pl.DataFrame, rows: np.ndarray) -> pl.Series:
    """Return the content lemmas around each verb, with tabs between them."""
    place = tokens["place"].to_numpy()
    is_content = tokens["word_class"].is_in(CONTENT_WORDS).fill_null(False).to_numpy()
    lemmas = []
    for distance in (*range(-WINDOW, 0), *range(1, WINDOW + 1)):
        others = np.clip(rows + distance, 0, len(tokens) - 1)
        fits = (others == rows + distance) & (place[others] == place[rows]) & is_content[others]
        lemmas.append(tokens["lemma"].gather(pl.Series(others).set(pl.Series(~fits), None)))
    joined = pl.concat_str(map(pl.lit, lemmas), separator="\t", ignore_nulls=True)
    return pl.select(joined).to_series()


def _tally_words(words: pl.DataFrame) -> pl.DataFrame:
    # The first word of a sentence has a capital anyway, so there the tag decides.
    capital = pl.col("form").str.contains(r"^\p{Lu}") & (
        (pl.col("position") > 0) | (pl.col("word_class") == "name")
    )
    return (
        words.with_columns(capital=capital)
        .group_by("part", "lemma", "word_class")
        .agg(count=pl.len().cast(pl.Int64), capitals=pl.sum("capital").cast(pl.Int64))
    )
