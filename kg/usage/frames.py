"""A use's frame: what it takes beside its subject, such as "se + u Acc" or "object + da clause"."""

import polars as pl

from verbgraph.kg.usage.arguments import REFLEXIVE

BARE = "bare"
_ORDER = (REFLEXIVE, "indirect", "object", "prepositional", "infinitive", "clause")


def with_frames(uses: pl.DataFrame, dependents: pl.DataFrame) -> pl.DataFrame:
    """The subject is no part of a frame, because many languages leave it unsaid."""
    slot, marker, case = pl.col("slot"), pl.col("marker"), pl.col("case")
    reflexive = uses.select("id", "reflexive").drop_nulls()
    name = slot.cast(pl.String)
    words = (
        pl.when(slot == REFLEXIVE)
        .then("reflexive")
        .when(slot == "prepositional")
        .then(marker)
        .otherwise(marker + " " + name)
    )
    frames = (
        dependents.lazy()
        .filter(slot.is_in(_ORDER))
        .join(reflexive.lazy(), on="id", how="left")
        .select(
            "id",
            order=slot.replace_strict(_ORDER, range(len(_ORDER)), return_dtype=pl.UInt8),
            member=(words + " " + case).str.strip_chars(),
        )
        .unique()
        .sort("id", "order", "member")
        .group_by("id")
        .agg("member")
        .select("id", frame=pl.col("member").list.join(" + "))
        .collect()
    )
    framed = uses.join(frames, on="id", how="left", maintain_order="left")
    return framed.with_columns(pl.col("frame").fill_null(BARE))
