"""The paper's Table 4 and Figure 1. Edges and labels are both `verb1, relation, verb2`."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.relations.settings import PARTNERS
from verbgraph.kg.relations.splits import unordered

Numbers = NDArray[np.float64]

RESAMPLES = 2_000
MEASURES = ("precision", "recall", "f1")
_TRIPLE = ("verb1", "relation", "verb2")
_COUNTS = ("right", "judged", "gold")
_BINS = 10


def precision_recall_f1(right: Numbers, judged: Numbers, gold: Numbers) -> Numbers:
    """P = right / judged, R = right / gold, F1 = 2PR / (P + R). Each is 0 with nothing to count."""
    return np.stack(
        [right / judged.clip(1), right / gold.clip(1), 2 * right / (judged + gold).clip(1)]
    )


def marked(edges: pl.DataFrame, gold: pl.DataFrame, relations: Sequence[str]) -> pl.DataFrame:
    """Add `right`, which is null where the labels say nothing of an edge. Direction counts."""
    labelled = unordered().is_in(gold.select(unordered())["pair"].implode())
    right = pl.struct(_TRIPLE).is_in(gold.select(pl.struct(_TRIPLE)).to_series().implode())
    return edges.with_columns(
        right=pl.when(labelled, pl.col("relation").is_in(relations)).then(right)
    )


def score_table(edges: pl.DataFrame, gold: pl.DataFrame, relations: Sequence[str]) -> pl.DataFrame:
    """Score marked edges for each relation, then `micro` and `macro`, with 95% intervals.

    The intervals are percentiles over resamples of the labelled pairs. The macro mean is over
    the relations that some pair is labelled with, and takes a precision without edges as 0.
    """
    outcomes, pairs = np.unique(_outcomes(edges, gold, relations), axis=0, return_counts=True)
    # Pairs with the same outcome are interchangeable, so a resample is just how many of each.
    drawn = np.random.default_rng(0).multinomial(pairs.sum(), pairs / pairs.sum(), RESAMPLES)
    counts = np.einsum("so,ocr->csr", np.vstack([pairs, drawn]), outcomes).astype(float)
    total = counts.sum(axis=2, keepdims=True)
    each = precision_recall_f1(*counts)
    labelled = counts[2, 0] > 0
    macro = each[..., labelled].sum(axis=2, keepdims=True) / max(labelled.sum(), 1)
    measures = np.concatenate([each, precision_recall_f1(*total), macro], axis=2)
    sums = np.concatenate([counts, total, total], axis=2)[:, 0].astype(int)

    columns = {"relation": [*relations, "micro", "macro"], **dict(zip(_COUNTS, sums, strict=True))}
    for name, samples in zip(MEASURES, measures, strict=True):
        low, high = np.percentile(samples[1:], (2.5, 97.5), axis=0)
        columns |= {name: samples[0], f"{name}_low": low, f"{name}_high": high}
    return (
        pl.DataFrame(columns)
        .filter(pl.col("judged") + pl.col("gold") > 0)
        .with_columns(
            pl.when(pl.col("judged") > 0).then(pl.col("^precision.*$")),
            pl.when(pl.col("gold") > 0).then(pl.col("^recall.*$")),
        )
    )


def partners_apart(
    edges: pl.DataFrame, gold: pl.DataFrame, relations: Sequence[str], partners: pl.Series
) -> pl.DataFrame:
    """Score the aspect partners, which are trivially similar, in a last row and in no other."""
    trivial = unordered().is_in(partners.implode())
    tables = []
    if len(others := gold.filter(~trivial)):
        tables.append(score_table(edges.filter(~trivial), others, relations))
    if len(own := gold.filter(trivial)):
        table = score_table(edges.filter(trivial), own, relations).filter(relation="micro")
        tables.append(table.with_columns(relation=pl.lit(PARTNERS)))
    return pl.concat(tables)


def precision_curve(edges: pl.DataFrame, score: str) -> pl.DataFrame:
    """Give the precision of the marked edges that reach each `threshold` of a score."""
    return (
        edges.drop_nulls(score)
        .group_by(threshold=pl.col(score).cast(pl.Float64))
        .agg(edges=pl.len(), judged=pl.col("right").count(), right=pl.col("right").sum())
        .sort("threshold", descending=True)
        .with_columns(pl.col("edges", "judged", "right").cum_sum())
        .filter(pl.col("judged") > 0)
        .select(
            pl.lit(score).alias("score"), pl.all(), precision=pl.col("right") / pl.col("judged")
        )
    )


def calibration_error(edges: pl.DataFrame) -> float | None:
    """ECE = Σ |Σ confidence - right edges| / judged edges, over ten equally wide bins."""
    judged = edges.drop_nulls("right")
    if judged.is_empty() or not edges["confidence"].is_between(0, 1).all():
        return None
    return float(np.abs(_gaps(judged)[0]).sum())


def calibration_interval(edges: pl.DataFrame) -> tuple[float, float]:
    """Give the 95% interval of that error, by drawing each bin's gap from its normal curve."""
    gaps, spreads = _gaps(edges.drop_nulls("right"))
    drawn = np.random.default_rng(0).normal(gaps, spreads, (RESAMPLES, len(gaps)))
    low, high = np.percentile(np.abs(drawn).sum(axis=1), (2.5, 97.5))
    return float(low), float(high)


def _gaps(judged: pl.DataFrame) -> Numbers:
    """Return each bin's signed share of the error, and that share's standard error."""
    gap = (pl.col("confidence") - pl.col("right")) / len(judged)
    bins = judged.group_by(bin=(pl.col("confidence") * _BINS).floor().clip(0, _BINS - 1))
    found = bins.agg(gap=gap.sum(), spread=(gap**2).sum().sqrt()).sort("bin")
    return found.drop("bin").to_numpy().T


def _outcomes(edges: pl.DataFrame, gold: pl.DataFrame, relations: Sequence[str]) -> Numbers:
    """Count each labelled pair's right edges, judged edges and labels, for each relation."""
    pairs = gold.select(unordered().unique().sort())["pair"]
    found = np.zeros((len(pairs), len(_COUNTS), len(relations), 2))  # the last is the direction
    for count, rows in enumerate((edges.filter("right"), edges.drop_nulls("right"), gold)):
        relation = pl.col("relation").cast(pl.Enum(relations), strict=False).to_physical()
        cells = rows.select(unordered(), relation, turned=pl.col("verb1") > pl.col("verb2"))
        cells = cells.drop_nulls().cast({"turned": pl.UInt8})
        pair = pairs.search_sorted(cells["pair"]).to_numpy()
        found[pair, count, cells["relation"].to_numpy(), cells["turned"].to_numpy()] = 1
    return np.asarray(found.sum(axis=3))
