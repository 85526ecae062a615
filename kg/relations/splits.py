"""Splitting verb pairs by a checksum, so that a pair falls on the same side in every file."""

import hashlib

import polars as pl

from verbgraph.kg.base.progress import Reporter

_RESERVED_BELOW = 77  # of 256: 30% of pairs


def unordered() -> pl.Expr:
    """Name the pair of `verb1` and `verb2`, whichever comes first."""
    verbs = ("verb1", "verb2")
    return pl.format("{}|{}", pl.min_horizontal(verbs), pl.max_horizontal(verbs)).alias("pair")


def checksum_byte(index: int) -> pl.Expr:
    """Give one byte of the pair's SHA-256. Meant for labelled pairs, which are few."""
    return unordered().map_elements(
        lambda pair: hashlib.sha256(pair.encode()).digest()[index], pl.UInt8
    )


def reserved() -> pl.Expr:
    """Flag the pairs that are kept for testing. Their labels are never used in training."""
    return checksum_byte(0) < _RESERVED_BELOW


def without_reserved(labels: pl.DataFrame, source: object, reporter: Reporter) -> pl.DataFrame:
    kept = labels.filter(~reserved())
    if set_aside := len(labels) - len(kept):
        reporter.note(f"{source}: left out {set_aside:,} label(s) of pairs reserved for testing.")
    return kept
