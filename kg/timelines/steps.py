"""One order for each document: by its dates, then by its links, then as its text runs.

The instants at which a document's dates start and end join the graph as points of their own.
"""

from typing import Literal

import numpy as np
import polars as pl

from verbgraph.kg.release.tables import ENDS
from verbgraph.kg.schema.events import CREATION_TIME
from verbgraph.kg.timelines.numbering import Numbers, components, highest_before, preferred_order

_IS_START = pl.col("side") == "start"


def with_steps(points: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Add each point's `step`, and the instants that it is `not_before` and `not_after`.

    These three ignore links that contradict the dates. The points of such a contradiction, like
    those of any cycle, share a `tangle`.
    """
    instants = (
        pl.concat(points.select("document", at=bound) for bound in ("earliest", "latest"))
        .drop_nulls()
        .unique()
        .sort("document", "at")
        .with_row_index("instant", len(points))
    )
    for bound in ("earliest", "latest"):
        numbers = instants.rename({"at": bound, "instant": f"{bound}_instant"})
        points = points.join(numbers, on=["document", bound], how="left", maintain_order="left")
    size, calendar = len(points) + len(instants), _calendar_edges(points, instants)
    links = links.select(*ENDS, "strict")
    tangles = components(size, pl.concat([calendar, links]))
    links = _agreeing_with_dates(links, calendar, points, size)
    edges = pl.concat([calendar, links])

    own = np.arange(size, dtype=np.int64)
    is_instant = own >= len(points)
    backwards = edges.select(source="target", target="source")
    lower = pl.Series(highest_before(np.where(is_instant, own, -1), edges)).replace(-1, None)
    upper = pl.Series(-highest_before(np.where(is_instant, -own, -size), backwards)).replace(
        size, None
    )
    points = points.with_columns(lower=lower.head(len(points)), upper=upper.head(len(points)))
    steps = preferred_order(_preferred_ranks(points, links, instants), edges)
    return (
        points.with_columns(
            step=steps[: len(points)],
            tangle=tangles[: len(points)],
            not_before=instants["at"].gather(points["lower"] - len(points)),
            not_after=instants["at"].gather(points["upper"] - len(points)),
        )
        .with_columns(pl.col("step").rank("dense").over("document"))
        .drop("lower", "upper", "earliest_instant", "latest_instant")
    )


def _calendar_edges(points: pl.DataFrame, instants: pl.DataFrame) -> pl.DataFrame:
    """Return what holds without any link. Each interval's end is the point after its start."""
    starts, ends = points.filter(_IS_START), points.filter(~_IS_START)
    edges = (
        starts.select(source="point", target=pl.col("point") + 1, strict=True),
        starts.select(source="earliest_instant", target="point", strict=False),
        ends.select(source="point", target="latest_instant", strict=False),
        instants.select(
            source="instant", target=pl.col("instant").shift(-1).over("document"), strict=True
        ),
    )
    return pl.concat(edges).drop_nulls().cast(dict.fromkeys(ENDS, pl.Int64))


def _agreeing_with_dates(
    links: pl.DataFrame, calendar: pl.DataFrame, points: pl.DataFrame, size: int
) -> pl.DataFrame:
    """Drop the links that put an instant before itself. Those that date an event go last."""
    is_date = points["earliest"].is_not_null() & points["function"].ne_missing(CREATION_TIME)
    for spares_dating in (True, False):
        edges = pl.concat([calendar, links])
        cycles = components(size, edges)
        earlier, later = (cycles[edges.filter("strict")[end].to_numpy()] for end in ENDS)
        contradictory = np.intersect1d(earlier[earlier == later], cycles[len(points) :])
        source, target = (links[end].to_numpy() for end in ENDS)
        dropped = (cycles[source] == cycles[target]) & np.isin(cycles[source], contradictory)
        if spares_dating:
            dropped &= (is_date.gather(source) == is_date.gather(target)).to_numpy()
        links = links.filter(~dropped)
    return links


def _preferred_ranks(points: pl.DataFrame, links: pl.DataFrame, instants: pl.DataFrame) -> Numbers:
    """Rank the points and instants as they would be ordered if no edge said otherwise.

    A point's `slot` is the instant that it follows. An undated event takes the slot of its
    sentence, or else the later of those of its dated neighbours in the text.
    """
    is_written = pl.col("function").eq_missing(CREATION_TIME)
    earliest, latest = (
        pl.col(f"{bound}_instant").cast(pl.Int64) for bound in ("earliest", "latest")
    )
    points = points.with_columns(own=pl.when(_IS_START).then(earliest).otherwise(latest - 1))
    dated = pl.when(~is_written).then(
        pl.coalesce("own", _slots_by_links(points, links, is_written))
    )
    points = points.with_columns(dated=pl.when(_IS_START).then(dated))

    def neighbour(group: str, side: Literal["forward", "backward"]) -> pl.Expr:
        filled = pl.col("dated").fill_null(strategy=side)
        return pl.when(pl.col(group).is_not_null()).then(
            filled.over(group, order_by=("start", "point"))
        )

    written = pl.when(is_written).then(earliest).max().over("document")
    slot = pl.coalesce(
        "own",
        neighbour("sentence", "forward"),
        neighbour("sentence", "backward"),
        pl.max_horizontal(
            neighbour("document", "forward"), neighbour("document", "backward").fill_null(written)
        ),
    )
    slot = pl.max_horizontal(pl.min_horizontal(slot, pl.col("upper") - 1), "lower")
    # A date closes, and the document is written, after all else in that slot.
    is_last = pl.col("start").is_null() | (pl.col("own").is_not_null() & ~_IS_START)
    keys = pl.concat(
        [
            points.select(slot=slot, place=pl.when(~is_last).then("start")),
            instants.select(slot="instant", place=-1),
        ],
        how="vertical_relaxed",
    )
    order = keys.select(pl.arg_sort_by("slot", "place", nulls_last=True, maintain_order=True))
    return np.argsort(order.to_series().to_numpy())


def _slots_by_links(points: pl.DataFrame, links: pl.DataFrame, is_written: pl.Expr) -> pl.Series:
    """Give a start the slot of the last date that it follows, or else the first it precedes."""
    slots = points.select(pl.when(~is_written).then("own")).to_series()
    is_start = points["side"] == "start"
    after = links.select(point="target", after=slots.gather(links["source"]))
    before = links.select(
        point=pl.col("source") // 2 * 2,
        before=slots.gather(links["target"]) - is_start.gather(links["target"]),
    )
    return (
        points.select(pl.col("point").cast(pl.Int64))
        .join(after.group_by("point").max(), on="point", how="left", maintain_order="left")
        .join(before.group_by("point").min(), on="point", how="left", maintain_order="left")
        .select(pl.coalesce("after", "before"))
        .to_series()
    )
