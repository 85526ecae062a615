"""The counting pass: all that the method needs from a corpus, as tables that merge by addition."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from kg.lang import LanguagePack
from kg.relations.patterns import match_patterns
from kg.tokens import TokenTable, folded

EVIDENCE_SENTENCES = 3
_HIT = ("verb1", "pattern", "verb2")


@dataclass(frozen=True)
class Counts:
    """The whitelists are known only at the end, so nothing is left out yet."""

    tokens: int
    lemmas: pl.DataFrame  # word_class, lemma, count
    fillers: pl.DataFrame  # verb, slot, noun, count
    hits: pl.DataFrame  # verb1, pattern, verb2, count
    evidence: pl.DataFrame  # verb1, pattern, verb2, distance, text, source

    @property
    def rows(self) -> int:
        return sum(map(len, (self.lemmas, self.fillers, self.hits, self.evidence)))


def count(table: TokenTable, pack: LanguagePack) -> Counts:
    tokens = table.tokens
    hits = match_patterns(tokens, pack)
    quoted = hits.join(table.quote(hits["sentence"]), on="sentence").drop("sentence")
    return Counts(
        tokens=tokens.height,
        lemmas=_tally(tokens.select("word_class", "lemma").drop_nulls()),
        fillers=_count_fillers(tokens),
        hits=_tally(hits.select(_HIT)),
        evidence=quoted,
    )


def merge(parts: Sequence[Counts]) -> Counts:
    """Add counts up. The result does not depend on how the corpus was cut or ordered."""
    return Counts(
        tokens=sum(part.tokens for part in parts),
        lemmas=_add(pl.concat(part.lemmas for part in parts)),
        fillers=_add(pl.concat(part.fillers for part in parts)),
        hits=_add(pl.concat(part.hits for part in parts)),
        evidence=best_evidence(pl.concat(part.evidence for part in parts), _HIT),
    )


def fold_lemmas(counts: Counts) -> Counts:
    """Join the spellings of each lemma. Once at the end is much cheaper than in every shard."""
    return replace(
        counts,
        lemmas=_add(counts.lemmas.with_columns(folded("lemma"))),
        fillers=_add(counts.fillers.with_columns(folded("verb"), folded("noun"))),
    )


def best_evidence(evidence: pl.DataFrame, key: Sequence[str]) -> pl.DataFrame:
    """Keep a few different sentences for each key: closest verbs first, then the shortest."""
    length = pl.col("text").str.len_chars()
    return (
        evidence.sort("distance", length, "text", "source", "pattern")
        .unique([*key, "text"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over(key) < EVIDENCE_SENTENCES)
    )


def _count_fillers(tokens: pl.DataFrame) -> pl.DataFrame:
    nouns = tokens.select("lemma", "word_class", "slot", "head").filter(
        pl.col("word_class") == "noun", pl.col("slot").is_not_null(), pl.col("head").is_not_null()
    )
    heads = tokens.select(verb="lemma", head_class="word_class")[nouns["head"]]
    triples = nouns.hstack(heads).filter(pl.col("head_class") == "verb")
    return _tally(triples.select("verb", "slot", noun="lemma").drop_nulls())


def _tally(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.group_by(rows.columns).agg(count=pl.len().cast(pl.Int64))


def _add(counts: pl.DataFrame) -> pl.DataFrame:
    return counts.group_by(pl.exclude("count")).agg(pl.col("count").sum())
