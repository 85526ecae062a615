"""Counting a corpus's verbs and nouns, and listing those that the methods work with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.schema.words import INVENTED, MERGED, RARE, STOP
from verbgraph.kg.words import whitelists
from verbgraph.kg.words.counters import Counts, Tables, add_up, tally
from verbgraph.kg.words.noise import corrections
from verbgraph.kg.words.tokens import NOUNS, TokenTable, folded

_MOST_UNLISTED = 10_000


@dataclass(frozen=True)
class WordCounter:
    """Counts every verb and noun, as the frequent ones are known only after the last shard."""

    detailed = sampled = False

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
    rarer_verbs: Whitelist  # the verbs down to a lower threshold, for a step that knows some
    # lemma, reason, frequency, real: every verb lemma, with why it would not be listed
    reasons: pl.DataFrame
    sampled_share: float = 1  # of the tokens, on which the sampled counters worked

    @property
    def sampled_tokens(self) -> int:
        return round(self.tokens * self.sampled_share)

    def of_sample(self) -> "Lexicon":
        """Scale the tokens and the verbs' frequencies down, to go with a sampled counter's."""
        scaled = (pl.col("frequency") * self.sampled_share).ceil().cast(pl.Int64)
        verbs = replace(self.verbs, words=self.verbs.words.with_columns(scaled))
        return replace(self, tokens=self.sampled_tokens, verbs=verbs, sampled_share=1)

    @property
    def corrections(self) -> pl.DataFrame:
        """`lemma, real, frequency` of the wrong lemmas that are frequent enough to be listed.

        `real` is null for a lemma that was left out.
        """
        frequent = pl.col("frequency") >= self.rarer_verbs.min_frequency
        wrong = self.reasons.filter(pl.col("reason").is_in([MERGED, INVENTED]), frequent)
        return wrong.select("lemma", "real", "frequency").sort("lemma")

    def unlisted(self) -> pl.DataFrame:
        """Return the `reasons` of the stop verbs and of the commonest other unlisted lemmas."""
        others = self.reasons.join(self.verbs.words, on="lemma", how="anti")
        order = pl.col("reason") != STOP, -pl.col("frequency"), "lemma"
        return others.sort(order).head(_MOST_UNLISTED)

    def listing(self, words: pl.DataFrame) -> "Lexicon":
        """List these verbs, which a step chose from the rarer ones."""
        spellings = self.rarer_verbs.spellings
        return replace(
            self, verbs=_whitelist(words.sort("lemma"), self.verbs.min_frequency, spellings)
        )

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
    verbs = verbs.with_columns(form=pack.spelling.of_lemmas(verbs["form"]))
    variants = _variants(verbs, pack)
    verbs = verbs.with_columns(pl.col("lemma").replace(variants["lemma"], variants["real"]))
    forms = add_up(verbs.lazy().select("lemma", folded("form"), "count"))
    noise = (
        forms.select("lemma", real="lemma").clear() if trust_lemmas else corrections(forms, pack)
    )
    wrong = whitelists.frequent(verbs, 1).join(noise, on="lemma")
    # Pattern hits hold folded lemmas, so those are spellings too.
    verbs = pl.concat([verbs, verbs.with_columns(folded("spelling"), count=pl.lit(0, pl.Int64))])
    verbs = verbs.with_columns(pl.col("lemma").replace(noise["lemma"], noise["real"])).drop_nulls()
    return Lexicon(
        tokens,
        _whitelist(whitelists.verb_whitelist(verbs, pack, min_verb), min_verb, verbs),
        _whitelist(whitelists.frequent(nouns, min_noun), min_noun, nouns),
        _whitelist(whitelists.verb_whitelist(verbs, pack, min_rarer), min_rarer, verbs),
        _reasons(wrong, whitelists.frequent(verbs, 1), pack),
    )


def _variants(verbs: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Return `lemma, real` where the corpus has a verb more often in another pronunciation."""
    totals = whitelists.frequent(verbs, 1).sort("frequency", "lemma")
    plain = pl.Series(map(pack.spelling.common_form, totals["lemma"]), dtype=pl.String)
    found = totals.select("lemma", real=pl.col("lemma").last().over(plain))
    return found.filter(pl.col("lemma") != pl.col("real"))


def _reasons(wrong: pl.DataFrame, counted: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    # A stop verb has no frequency, since most of its uses are not tagged as verbs.
    stop = pl.DataFrame({"lemma": pack.stop_verbs}, {"lemma": pl.String})
    merged = pl.when(pl.col("real").is_null()).then(pl.lit(INVENTED)).otherwise(pl.lit(MERGED))
    infinitives = counted.filter(whitelists.is_infinitive(pl.col("lemma"), pack))
    parts = (
        stop.with_columns(reason=pl.lit(STOP)),
        wrong.with_columns(reason=merged),
        infinitives.with_columns(reason=pl.lit(RARE)),
    )
    return pl.concat(parts, how="diagonal").unique("lemma", keep="first")


def _whitelist(words: pl.DataFrame, min_frequency: int, counted: pl.DataFrame) -> Whitelist:
    spellings = counted.select("spelling", "lemma").join(words, on="lemma", how="semi").unique()
    return Whitelist(words, min_frequency, spellings)
