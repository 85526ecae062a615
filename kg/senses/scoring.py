"""Comparing a verb's senses with labelled ones, by the pairs that each puts together."""

import polars as pl


def pairwise_scores(items: pl.DataFrame) -> pl.DataFrame:
    """Return `verb, items, precision, recall, f1` for a table of `verb, gold, found`."""

    def pairs(*together: str) -> pl.Expr:
        return (pl.len().over("verb", *together) - 1) / 2

    counts = items.select(
        "verb", both=pairs("gold", "found"), gold=pairs("gold"), found=pairs("found")
    )
    both, gold, found = (pl.sum(name) for name in ("both", "gold", "found"))
    scores = counts.group_by("verb").agg(
        items=pl.len(), precision=both / found, recall=both / gold, f1=2 * both / (gold + found)
    )
    return scores.fill_nan(1.0).sort("verb")


def with_baselines(items: pl.DataFrame) -> pl.DataFrame:
    """Return `method, verbs, items, precision, recall, f1`, as means over the verbs.

    The random split has senses of the same sizes as those that were found.
    """
    methods = {
        "senses": pl.col("found"),
        "one sense a verb": pl.lit(""),
        "random split": pl.col("found").shuffle(0).over("verb"),
    }
    return pl.concat(
        pairwise_scores(items.with_columns(found=found)).select(
            pl.lit(name).alias("method"),
            pl.len().alias("verbs"),
            pl.sum("items"),
            pl.mean("precision", "recall", "f1").round(3),
        )
        for name, found in methods.items()
    )


def senses_of_objects(uses: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """Return `verb, word, found`: the sense that most uses with each object have."""
    objects = arguments.filter(slot="object").select("row", "word")
    rows = objects.join(uses.select("row", "verb", found="number"), "row")
    return rows.group_by("verb", "word").agg(pl.col("found").mode().min())
