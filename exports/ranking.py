"""A release's verb relations as one table, and the paper's two variants of it (section 5.2)."""

from collections.abc import Collection
from dataclasses import replace

import polars as pl

from verbgraph.kg.base.errors import require_one_of
from verbgraph.kg.release.tables import ENDS, Release
from verbgraph.kg.schema.senses import FROM_SENSES
from verbgraph.kg.schema.verbs import BASES, CANDIDATE, INFERRED, RELATIONS, SCORES, SUPPORTED, VERB

MARKS = ("curation", "note")
RANKED = ("confidence", *SCORES, *MARKS, "basis")
EXAMPLES = ("evidence", "evidence_sources")  # the properties that an example is taken from

# VCO-Pre holds 5,010 of VCO-Cov's 36,778 relations.
_PRECISION_SHARE = 5_010 / 36_778
# Where a model gave the confidence, the precision variant is right this often or more.
PRECISE = 0.8
_FREQUENT = 100  # uses, from which a verb without any relation is worth naming


def ranked(release: Release, examples: bool = False) -> pl.DataFrame:
    """Return `verb1, relation, verb2` and the RANKED properties, best first.

    With `examples`, add an `example` and its `source`. A supported relation has one for each verb.
    """
    table = release.relations(*RANKED, *(EXAMPLES if examples else ())).sort(
        -pl.col("confidence"), -pl.col("pmi"), "verb1", "relation", "verb2", nulls_last=True
    )
    if not examples:
        return table
    basis = pl.col("basis")
    quoted = pl.col(EXAMPLES).list.head(pl.when(basis == SUPPORTED).then(2).otherwise(1))
    table = table.with_columns(pl.when(basis != INFERRED).then(quoted.list.join(" | ")))
    return table.rename(dict(zip(EXAMPLES, ("example", "source"), strict=True)))


def count_bases(release: Release) -> dict[str, int]:
    counts = dict(release.relations("basis")["basis"].value_counts().iter_rows())
    return {basis: counts[basis] for basis in BASES if basis in counts}


def verbs_without_relations(release: Release) -> tuple[str, ...]:
    """Name the frequent verbs that no relation has, commonest first."""
    edges = release.relations()
    related = pl.col("lemma").is_in(pl.concat([edges["verb1"], edges["verb2"]]).implode())
    left = release.table(VERB).filter(pl.col("frequency") >= _FREQUENT, ~related)
    return tuple(left.sort(-pl.col("frequency"), "lemma")["lemma"])


def precision_threshold(release: Release) -> float:
    """Return the lowest confidence that the precision variant keeps.

    That is PRECISE for a model's probabilities. Any other score is cut where the share of
    relations that stay is nearest to the paper's, without splitting a tie.
    """
    if release.about.settings.get("relation_model"):
        return PRECISE
    relations = release.relations("confidence")
    levels = relations.group_by("confidence").len().sort("confidence", descending=True)
    nearest = (levels["len"].cum_sum() - _PRECISION_SHARE * len(relations)).abs().arg_min()
    return 0.0 if nearest is None else float(levels["confidence"][nearest])


def at_least(release: Release, threshold: float) -> Release:
    """Keep the relations that reach the threshold or were curated, and any that those imply."""
    stays = (pl.col("confidence") >= threshold) | pl.col("curation").is_not_null()
    pair = pl.struct(low=pl.min_horizontal(ENDS), high=pl.max_horizontal(ENDS))
    tables = dict(release.tables)
    for name in RELATIONS:
        implied = (
            pair.is_in(
                release.tables[other.name]
                .filter(stays)
                .select(pair)
                .collect()
                .to_series()
                .implode()
            )
            for other in RELATIONS.values()
            if other.implies == name
        )
        tables[name] = tables[name].filter(pl.any_horizontal(stays, *implied))
    return _with_own_candidates(release, tables)


def named_bases(given: str | Collection[str] | None) -> list[str]:
    """Read one basis or several, which may be joined by commas."""
    words = (given if isinstance(given, str) else ",".join(given or ())).lower()
    named = words.replace(",", " ").split()
    for basis in named:
        require_one_of("basis", basis, BASES)
    return [basis for basis in BASES if basis in named]


def of_basis(release: Release, bases: Collection[str]) -> Release:
    names = *RELATIONS, *(kind.name for kind in FROM_SENSES)
    chosen = {name: release.tables[name].filter(pl.col("basis").is_in(bases)) for name in names}
    return _with_own_candidates(release, {**release.tables, **chosen})


def _with_own_candidates(release: Release, tables: dict[str, pl.LazyFrame]) -> Release:
    """Keep the relations' candidates, so that a selection can be loaded and refined again."""
    kept = pl.concat(tables[name].select(*ENDS, relation=pl.lit(name)) for name in RELATIONS)
    key = pl.struct(*ENDS, "relation")
    tables[CANDIDATE.name] = tables[CANDIDATE.name].filter(
        key.is_in(kept.select(key).collect().to_series().implode())
    )
    return replace(release, tables=tables)
