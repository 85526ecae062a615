"""A release's verb relations as one table, and the paper's two variants of it (section 5.2)."""

from dataclasses import replace

import polars as pl
from verbgraph.kg.release.tables import ENDS, Release
from verbgraph.kg.schema.verbs import CANDIDATE, RELATIONS, SCORES

MARKS = ("curation", "note")
RANKED = ("confidence", *SCORES, *MARKS)

# VCO-Pre holds 5,010 of VCO-Cov's 36,778 relations.
_PRECISION_SHARE = 5_010 / 36_778
# Where a model gave the confidence, the precision variant is right this often or more.
PRECISE = 0.8


def ranked(release: Release) -> pl.DataFrame:
    """Return `verb1, relation, verb2` and the RANKED properties, best first."""
    return release.relations(*RANKED).sort(
        -pl.col("confidence"), -pl.col("pmi"), "verb1", "relation", "verb2", nulls_last=True
    )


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
    # Their candidates stay with them, so that the selection can be loaded and refined again.
    kept = pl.concat(tables[name].select(*ENDS, relation=pl.lit(name)) for name in RELATIONS)
    key = pl.struct(*ENDS, "relation")
    tables[CANDIDATE.name] = tables[CANDIDATE.name].filter(
        key.is_in(kept.select(key).collect().to_series().implode())
    )
    return replace(release, tables=tables)
