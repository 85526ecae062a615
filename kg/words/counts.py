"""Counting a corpus's verbs and nouns."""

from dataclasses import dataclass

import polars as pl
from verbgraph.kg.words.counters import Tables, tally
from verbgraph.kg.words.tokens import NOUNS, TokenTable


@dataclass(frozen=True)
class WordCounter:
    """The whitelists are known only at the end, so nothing is left out yet."""

    detailed = False

    def count(self, table: TokenTable) -> Tables:
        tokens, word_class = table.tokens, pl.col("word_class")
        verbs = tokens.select("lemma", "form").filter(tokens["word_class"] == "verb")
        nouns = tokens.select(pl.col("lemma").filter(word_class.is_in(NOUNS)))
        return {
            "size": pl.DataFrame({"tokens": [len(tokens)]}),
            "verbs": tally(verbs.drop_nulls()),
            "nouns": tally(nouns.drop_nulls()),
        }
