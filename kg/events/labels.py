"""Turning annotated documents into the right answers for each word and each pair of events."""

from dataclasses import dataclass

import polars as pl

from verbgraph.kg.events.texts import Texts, with_classes
from verbgraph.kg.schema.algebra import LINK_TYPES, PAPER, UNDETERMINED, paper_type
from verbgraph.kg.schema.events import CREATION_TIME
from verbgraph.kg.timelines.annotations import Annotations, with_meaning

# MATRES orders start points alone, so each of its labels leaves several relations open.
START_ORDERS = {
    "BEFORE": ("BEFORE", "COVERS", "OVERLAP"),
    "AFTER": ("AFTER", "DURING", "OVERLAPPED_BY"),
    "EQUAL": ("EQUALS",),
    "VAGUE": (UNDETERMINED,),
}
CONVERSES = {
    name: name if link.edge_type in ("EQUALS", UNDETERMINED) else paper_type(link.converse())
    for name, link in LINK_TYPES[PAPER].items()
    if not link.turned
}
CONVERSES |= {converse: name for name, converse in CONVERSES.items()}


@dataclass(frozen=True)
class Labelled:
    """`words` has `is_event` and `class`, beside the `weight` that it came with.

    `pairs` has `text`, `a`, `b`, `apart` (in adjacent sentences), and a `relation`, or MATRES's
    `start_order`, or both. `sides` has `text`, `a` and the `side` of the document's date that the
    event lies on, where that is BEFORE or AFTER.
    """

    words: pl.DataFrame
    events: pl.DataFrame
    pairs: pl.DataFrame
    sides: pl.DataFrame


def label_texts(
    texts: Texts, words: pl.DataFrame, gold: Annotations, matres: pl.DataFrame | None = None
) -> Labelled:
    events = texts.locate_events(gold.events).drop_nulls("row")
    words = with_classes(words, events).with_columns(
        is_event=pl.col("row").is_in(events["row"].implode())
    )
    links = with_meaning(gold.links).rename({"paper_type": "label"})
    orders = links.clear() if matres is None else matres
    pairs = _pairs(links, events, "relation").join(
        _pairs(orders, events, "start_order"), ["text", "a", "b", "apart"], "full", coalesce=True
    )
    return Labelled(words, events, pairs.sort("a", "b"), _sides(links, events, gold.times))


def _sides(links: pl.DataFrame, events: pl.DataFrame, times: pl.DataFrame) -> pl.DataFrame:
    turned = links.with_columns(
        pl.col("label").replace(CONVERSES), source="target", target="source"
    )
    dates = times.filter(function=CREATION_TIME).select("document", target="id")
    return (
        pl.concat([links, turned])
        .join(dates, on=["document", "target"])
        .join(events.select("document", "text", source="id", a="row"), on=["document", "source"])
        .filter(pl.col("label").is_in(["BEFORE", "AFTER"]))
        .select("text", "a", side="label")
        .unique("a", keep="first")
    )


def _pairs(links: pl.DataFrame, events: pl.DataFrame, name: str) -> pl.DataFrame:
    """Keep the links within a sentence or two, turned to run in the order of the text."""
    for end, row in (("source", "a"), ("target", "b")):
        ends = events.select("document", "text", pl.col("id").alias(end), pl.col("row").alias(row))
        ends = ends.with_columns(events["sentence"].cast(pl.Int64).alias(f"{row}_sentence"))
        links = links.join(ends, on=["document", end], maintain_order="left")
    gap = (pl.col("a_sentence") - pl.col("b_sentence")).abs()
    forward = pl.col("a") < pl.col("b")
    return (
        links.filter(gap <= 1, pl.col("a") != pl.col("b"))
        .select(
            "text",
            pl.when(forward)
            .then("label")
            .otherwise(pl.col("label").replace(CONVERSES))
            .alias(name),
            a=pl.min_horizontal("a", "b"),
            b=pl.max_horizontal("a", "b"),
            apart=gap > 0,
        )
        .unique(["a", "b"], keep="first")
    )
