"""Step 3: what is kept of each shard. `samples` draws from it."""

from dataclasses import dataclass

import polars as pl
from verbgraph.kg.aspect.clauses import Clauses, clauses
from verbgraph.kg.aspect.cues import find_cues
from verbgraph.kg.aspect.grammar import count_grammar
from verbgraph.kg.lang.aspect import Cues
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS
from verbgraph.kg.words.counters import Tables
from verbgraph.kg.words.tokens import NOUNS, TokenTable

CUE = "cue"
_SEED = 2015


@dataclass(frozen=True)
class AspectCounter:
    """Its tables:

        uses     verb, key, seen: a row for each use, with items such as "object brot"
        grammar  verb, view, feature, count
        text     key, place, lemma, word_class: the words of each sentence, in order

    A key is a seeded hash of content, so the rows with the lowest keys are a random sample that
    does not depend on how the corpus was cut or ordered.
    """

    cues: Cues
    detailed = True

    def count(self, table: TokenTable) -> Tables:
        found, text = clauses(table.tokens), _text(table.tokens)
        keys = text.filter(place=0).select("sentence", "key")
        return {
            "uses": self._uses(found, keys),
            "grammar": count_grammar(found),
            "text": text.drop("sentence"),
        }

    def _uses(self, found: Clauses, keys: pl.DataFrame) -> pl.DataFrame:
        nouns = found.dependents.filter(
            pl.col("role").is_in(CLUSTER_SLOTS), pl.col("word_class").is_in(NOUNS)
        )
        # A modal or auxiliary shares its verb's subject, as in the paper's parses.
        helpers = found.verbs.filter(role="auxiliary").select("use", "head")
        shared = nouns.filter(role="subject").drop("use").join(helpers, on="head")
        nouns = pl.concat([nouns, shared.select(nouns.columns)])
        items = pl.concat(
            [
                nouns.select("use", seen=pl.format("{} {}", "role", "word")).drop_nulls(),
                find_cues(found, self.cues).select("use", seen=f"{CUE} " + pl.col("cue")),
            ]
        )
        seen = items.group_by("use").agg("seen", content=pl.col("seen").hash(_SEED).sum())
        return (
            found.verbs.select("use", "verb", "sentence")
            .join(keys, on="sentence")
            .join(seen, on="use", how="left")
            # Uses with equal keys must be interchangeable, even if one sentence has two parses.
            .select("verb", pl.col("key") ^ pl.col("content").fill_null(0), "seen")
        )


def _text(tokens: pl.DataFrame) -> pl.DataFrame:
    words = tokens.select("sentence", "lemma", "word_class").filter(
        pl.col("word_class").ne_missing("punctuation"), pl.col("lemma").is_not_null()
    )
    row = pl.int_range(pl.len(), dtype=pl.UInt32)
    starts = pl.col("sentence").ne_missing(pl.col("sentence").shift())
    words = words.with_columns(place=row - pl.when(starts).then(row).forward_fill())
    word = pl.struct("lemma", "place", pl.col("word_class").to_physical()).hash(_SEED)
    return words.with_columns(key=word.sum().over("sentence"))
