"""The paper's two variants of a resource (section 5.2)."""

import polars as pl

from kg.schema import RELATIONS

# VCO-Pre holds 5,010 of VCO-Cov's 36,778 relations.
PRECISION_SHARE = 5_010 / 36_778


def precision_threshold(relations: pl.DataFrame) -> float:
    """Return the confidence that keeps nearest to the paper's share, without splitting a tie."""
    levels = relations.group_by("confidence").len().sort("confidence", descending=True)
    miss = (levels["len"].cum_sum() - PRECISION_SHARE * len(relations)).abs()
    nearest = miss.arg_min()
    return 0.0 if nearest is None else float(levels["confidence"][nearest])


def at_least(relations: pl.DataFrame, threshold: float) -> pl.DataFrame:
    """Keep the relations that reach the threshold, and any that those imply."""
    reaches = pl.col("confidence") >= threshold
    ends = pl.min_horizontal("verb1", "verb2"), pl.max_horizontal("verb1", "verb2")
    implied = (
        (pl.col("relation") == relation.implies)
        & (reaches & (pl.col("relation") == relation.name)).any().over(*ends)
        for relation in RELATIONS.values()
        if relation.implies
    )
    return relations.filter(pl.any_horizontal(reaches, *implied))
