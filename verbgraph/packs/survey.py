"""Counting the function words of a corpus, from which a pack is started."""

from dataclasses import dataclass

import polars as pl

from verbgraph.kg.words.counters import Tables, tally
from verbgraph.kg.words.tokens import TokenTable, folded


@dataclass(frozen=True)
class FunctionWords:
    detailed = sampled = True

    def count(self, table: TokenTable) -> Tables:
        """Give one table of `kind, word, count`."""
        tokens = table.tokens
        features, label = pl.col("features"), pl.col("label").str.to_lowercase()
        word_class = pl.col("word_class")
        on_verb = (word_class.gather(pl.col("head")) == "verb").fill_null(False)
        reflexive = features.str.contains("Reflex=Yes") & ~features.str.contains("Poss=Yes")
        kinds = {
            "common": (word_class != "punctuation", "form"),
            "auxiliary": (word_class == "auxiliary", "lemma"),
            "reflexive": (on_verb & (reflexive | (label == "expl:pv")), "form"),
            "negation": (features.str.contains("Polarity=Neg") & (word_class != "verb"), "form"),
            "coordinator": (on_verb & (label == "cc"), "form"),
            "subordinator": (on_verb & (label == "mark"), "form"),
            "adverb": (on_verb & (word_class == "adverb"), "form"),
        }
        words = pl.concat(
            tokens.filter(test).select(kind=pl.lit(kind), word=folded(column))
            for kind, (test, column) in kinds.items()
        )
        return {"words": tally(words.drop_nulls())}
