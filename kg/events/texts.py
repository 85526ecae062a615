"""Parsed texts as extraction reads them, and annotation laid over their words."""

from dataclasses import dataclass

import polars as pl

from verbgraph.kg.events.model import Recipe
from verbgraph.kg.events.words import describe_words
from verbgraph.kg.times.finding import mark_times
from verbgraph.kg.times.grammar import TimeGrammar


@dataclass(frozen=True)
class Texts:
    """`documents` has `id`, `text` and `date`. `tokens` is a detailed token table in their order,
    with `text`, the row of a word's document, and its `start` and `end` there."""

    documents: pl.DataFrame
    tokens: pl.DataFrame

    def words(self, recipe: Recipe, grammar: TimeGrammar) -> pl.DataFrame:
        return describe_words(mark_times(self.tokens, grammar), recipe.cues, recipe.valence)

    def locate_events(self, events: pl.DataFrame) -> pl.DataFrame:
        """Add each event's `text`, and the `row` and `sentence` of its first word, if any."""
        texts = self.documents.select(document="id").with_row_index("text")
        words = self.tokens.with_row_index("row").select(
            "row", "sentence", "text", last=pl.col("end").cast(pl.Int64) - 1
        )
        return (
            events.join(texts, on="document", maintain_order="left")
            .with_row_index("given")
            .sort("text", "start", maintain_order=True)
            .join_asof(
                words,
                left_on="start",
                right_on="last",
                by="text",
                strategy="forward",
                check_sortedness=False,
            )
            .drop("last")
        )


def with_classes(words: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Give each word the `class` of its first event, or null."""
    classes = events.select("row", "class").drop_nulls().unique("row", keep="first")
    return words.join(classes, on="row", how="left", maintain_order="left")
