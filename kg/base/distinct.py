"""Saving work on a column in which most values are repeats."""

import polars as pl


def per_value(column: pl.Series, **formulas: pl.Expr) -> pl.DataFrame:
    """Work formulas out once for each distinct `value` of a column."""
    rows = column.to_frame("value")
    results = rows.unique().with_columns(**formulas)
    return rows.join(results, on="value", how="left", maintain_order="left").drop("value")
