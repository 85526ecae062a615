"""Section 4.3: candidate relations, from the pattern hits of the pairs that DIRT found."""

from collections.abc import Sequence

import polars as pl

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.patterns import Pattern
from verbgraph.kg.lang.tree_patterns import TreePattern
from verbgraph.kg.relations.counts import DISTANCE, best_evidence
from verbgraph.kg.release.tables import in_stored_order
from verbgraph.kg.words.counters import Tables
from verbgraph.kg.words.lexicon import Lexicon

KEY = ("verb1", "relation", "verb2")
# Machines differ in the last bits of a logarithm, and a release's bytes should not.
DECIMALS = 6


def pmi(tokens: int) -> pl.Expr:
    """PMI(v1, rel, v2) = ln(P(v1, rel, v2) / (P(v1) P(rel) P(v2))), each P a count over tokens."""
    joint = pl.col("frequency") / tokens
    relation = pl.col("frequency").sum().over("relation") / tokens
    return (
        joint / (pl.col("frequency1") / tokens * relation * pl.col("frequency2") / tokens)
    ).log()


def lmi() -> pl.Expr:
    """LMI(v1, rel, v2) = f(v1, rel, v2) PMI(v1, rel, v2)."""
    return pl.col("frequency") * pl.col("pmi")


def both_orders(similar: pl.DataFrame) -> pl.DataFrame:
    """List each of DIRT's pairs both ways round: being in one verb's top 50 is enough."""
    reverse = similar.select(verb1="verb2", verb2="verb1", dirt="dirt")
    return pl.concat([similar, reverse]).group_by("verb1", "verb2").agg(pl.col("dirt").max())


def candidate_relations(
    found: Tables, lexicon: Lexicon, pairs: pl.DataFrame, pack: LanguagePack, score: str
) -> pl.DataFrame:
    """Return a row for each pair and relation: its scores, its patterns and its evidence.

    `score` names the column that becomes the confidence.
    """
    hits, evidence = (
        by_relation(table.join(pairs, on=["verb1", "verb2"], how="semi"), pack.patterns)
        for table in (found["hits"], found["evidence"])
    )
    return (
        with_scores(support(hits, evidence, KEY), lexicon)
        .join(pairs, on=["verb1", "verb2"])
        .with_columns(confidence=pl.col(score).cast(pl.Float64))
        .with_columns(pl.col(pl.Float64).round(DECIMALS))
        .sort(KEY)
    )


def support(
    hits: pl.DataFrame, evidence: pl.DataFrame, key: Sequence[str], cost: pl.Expr = DISTANCE
) -> pl.DataFrame:
    """List each key's patterns and best sentences."""
    patterns = (
        hits.group_by(*key, "pattern")
        .agg(pl.col("count").sum())
        .sort(-pl.col("count"), "pattern")
        .group_by(key)
        .agg(patterns="pattern", pattern_counts="count")
    )
    sentences = (
        best_evidence(evidence, key, cost)
        .group_by(key)
        .agg(evidence="text", evidence_sources="source", evidence_patterns="pattern")
    )
    return patterns.join(sentences, on=key)


def with_scores(supported: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    verbs = lexicon.verbs.words
    return (
        supported.with_columns(frequency=pl.col("pattern_counts").list.sum())
        .join(verbs.select(verb1="lemma", frequency1="frequency"), on="verb1")
        .join(verbs.select(verb2="lemma", frequency2="frequency"), on="verb2")
        .with_columns(pmi=pmi(lexicon.tokens))
        .with_columns(lmi=lmi())
        .drop("frequency1", "frequency2")
    )


def by_relation(hits: pl.DataFrame, patterns: Sequence[Pattern | TreePattern]) -> pl.DataFrame:
    """Name each hit's pattern and relation, and give a symmetric pair one order."""
    named = hits.with_columns(
        relation=pl.lit(pl.Series([p.relation for p in patterns], dtype=pl.String)).gather(
            pl.col("pattern")
        ),
        pattern=pl.lit(pl.Series([p.text for p in patterns], dtype=pl.String)).gather(
            pl.col("pattern")
        ),
    )
    return in_stored_order(named, "verb1", "verb2")
