"""How much more frequent something is in one body of text than in another."""

import polars as pl

SIGNIFICANT = 6.63  # a log-likelihood that chance exceeds once in a hundred times


def log_likelihood(a: pl.Expr, b: pl.Expr, size_a: int, size_b: int) -> pl.Expr:
    """G² = 2 Σ observed · ln(observed / expected), as Rayson and Garside (2000) compute it."""

    def term(observed: pl.Expr, size: int) -> pl.Expr:
        expected = (a + b) * (size / (size_a + size_b))
        return pl.when(observed > 0).then(observed * (observed / expected).log()).otherwise(0.0)

    return (2 * (term(a, size_a) + term(b, size_b))).clip(lower_bound=0)


def log_ratio(a: pl.Expr, b: pl.Expr, size_a: int, size_b: int) -> pl.Expr:
    """log2((a / size_a) / (b / size_b)), with 0.5 for a count of 0 (Hardie's log ratio)."""
    first, second = (count.cast(pl.Float64).clip(lower_bound=0.5) for count in (a, b))
    return (first / second * (size_b / size_a)).log(2)
