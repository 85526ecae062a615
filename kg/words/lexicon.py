"""Counting a corpus's verbs and nouns, and listing those that the methods work with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.words import whitelists
from verbgraph.kg.words.counters import Counts, Tables, add_up, tally
from verbgraph.kg.words.noise import corrections
from verbgraph.kg.words.tokens import NOUNS, TokenTable, folded


@dataclass(frozen=True)
class WordCounter:
    """Counts every verb and noun, as the frequent ones are known only after the last shard."""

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


@dataclass(frozen=True)
class Whitelist:
    words: pl.DataFrame  # lemma, frequency: sorted by lemma
    min_frequency: int
    spellings: pl.DataFrame  # spelling, lemma: each way that token tables write a listed word

    def listed(self, rows: pl.LazyFrame, *columns: str) -> pl.LazyFrame:
        """Keep the rows whose `columns` hold listed words, and give those their listed lemma."""
        for column in columns:
            spellings = self.spellings.lazy().select(pl.col("spelling").alias(column), _to="lemma")
            rows = rows.join(spellings, on=column).with_columns(pl.col("_to").alias(column))
            rows = rows.drop("_to")
        return rows


@dataclass(frozen=True)
class Lexicon:
    tokens: int
    verbs: Whitelist
    nouns: Whitelist
    corrections: pl.DataFrame  # lemma, real, frequency: real is null for a lemma that was left out
    rarer_verbs: Whitelist  # the verbs down to a lower threshold, for a step that knows some

    def widened(self, known: pl.Series, barred: Sequence[str]) -> "Lexicon":
        """Add the rarer verbs that are known to be real, and take out those known not to be."""
        lemma, rarer = pl.col("lemma"), self.rarer_verbs
        frequent = pl.col("frequency") >= self.verbs.min_frequency
        words = rarer.words.filter(frequent | lemma.is_in(known.implode()), ~lemma.is_in(barred))
        return replace(self, verbs=_whitelist(words, rarer.min_frequency, rarer.spellings))


def make_lexicon(
    counts: Counts,
    pack: LanguagePack,
    min_verb_frequency: int | None = None,
    min_noun_frequency: int | None = None,
    trust_lemmas: bool = False,
) -> Lexicon:
    """List the frequent words. Spellings are folded here, which is cheaper than for each token."""
    tokens = int(counts.scan("size").collect()["tokens"].sum())
    min_verb = min_verb_frequency or whitelists.verb_threshold(tokens)
    min_rarer = min_verb_frequency or whitelists.known_verb_threshold(tokens)
    min_noun = min_noun_frequency or whitelists.noun_threshold(tokens)
    verbs, nouns = (
        add_up(counts.scan(table))
        # TreeTagger lists the lemmas that it cannot choose between: Arm|Arme.
        .with_columns(folded("lemma").str.replace(r"(.)\|.+", "$1"), spelling="lemma")
        for table in ("verbs", "nouns")
    )
    forms = add_up(verbs.lazy().select("lemma", folded("form"), "count"))
    noise = corrections(forms.clear() if trust_lemmas else forms, pack)
    frequent_noise = whitelists.frequent(verbs, min_verb).join(noise, on="lemma").sort("lemma")
    # Pattern hits hold folded lemmas, so those are spellings too.
    verbs = pl.concat([verbs, verbs.with_columns(folded("spelling"), count=pl.lit(0, pl.Int64))])
    verbs = verbs.with_columns(pl.col("lemma").replace(noise["lemma"], noise["real"])).drop_nulls()
    return Lexicon(
        tokens,
        _whitelist(whitelists.verb_whitelist(verbs, pack, min_verb), min_verb, verbs),
        _whitelist(whitelists.frequent(nouns, min_noun), min_noun, nouns),
        frequent_noise.select("lemma", "real", "frequency"),
        _whitelist(whitelists.verb_whitelist(verbs, pack, min_rarer), min_rarer, verbs),
    )


def _whitelist(words: pl.DataFrame, min_frequency: int, counted: pl.DataFrame) -> Whitelist:
    spellings = counted.select("spelling", "lemma").join(words, on="lemma", how="semi").unique()
    return Whitelist(words, min_frequency, spellings)
