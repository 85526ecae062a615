"""The graph of the starts and ends of intervals, which the temporal checks and queries search."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from verbgraph.kg.release.tables import ENDS
from verbgraph.kg.schema.algebra import LINK_TYPES, LinkType
from verbgraph.kg.timelines.annotations import Row
from verbgraph.kg.timelines.dates import with_calendar
from verbgraph.kg.timelines.numbering import ranks
from verbgraph.kg.timelines.steps import with_steps

_START, _END = "-", "+"


@dataclass(frozen=True)
class PointGraph:
    """`kg.schema.events.POINT` explains the columns. An edge's ends are rows of `points`."""

    points: pl.DataFrame
    edges: pl.DataFrame


def point_graph(
    intervals: pl.DataFrame, links: pl.DataFrame, sentences: pl.DataFrame
) -> PointGraph:
    """Take a release's tables of intervals, links and IN_SENTENCE edges.

    An interval that is neither linked nor dated is left out.
    """
    orders = links.join(_POINT_ORDERS, on=["scheme", "type"], maintain_order="left_right")
    linked = pl.col("key").is_in(pl.concat(orders[end] for end in ENDS).implode())
    placed = with_calendar(intervals).filter(linked | pl.col("earliest").is_not_null())
    points = (
        placed.select(
            "key", "document", "earliest", "latest", "exact", "start", "function", interval="id"
        )
        .join(
            sentences.select(key="source", sentence="target"),
            on="key",
            how="left",
            maintain_order="left",
        )
        .join(pl.DataFrame({"side": ["start", "end"]}), how="cross", maintain_order="left_right")
        .with_row_index("point")
    )
    starts = points.filter(side="start")
    a, b = (pl.col(end).replace_strict(starts["key"], starts["point"]) for end in ENDS)
    edges = orders.select(
        *(
            (pl.when(f"{end}_is_a").then(a).otherwise(b).cast(pl.Int64) + pl.col(f"{end}_is_end"))
            .cast(pl.Int64)
            .alias(end)
            for end in ENDS
        ),
        "strict",
        "proper",
        link="id",
    )
    points = with_steps(points, edges).with_columns(rank=ranks(len(points), edges))
    return PointGraph(points.drop("key", "point", "start", "function", "sentence"), edges)


def _orderings(link: LinkType) -> Iterator[tuple[str, str, bool]]:
    """Yield `(earlier, later, strict)` for all that a link says, such as `("a+", "b-", True)`.

    A point before an interval's start is also before its end. With that edge added here, the graph
    needs none from each start to its end, and the length of a path is its number of links.
    """
    stated = {}
    for left, sign, right in map(str.split, link.order):
        stated[left, right] = sign == "<"
        if sign == "=":
            stated[right, left] = False
    for (left, right), strict in stated.items():
        yield left, right, strict
        end = right[0] + _END
        # The added edge is needless if the link already orders something before that end.
        if right.endswith(_START) and not {(left, end), (left[0] + _END, end)} & stated.keys():
            yield left, end, True


def _point_orders() -> Iterator[Row]:
    for scheme, types in LINK_TYPES.items():
        for name, link in types.items():
            for *points, strict in _orderings(link):
                row = {"scheme": scheme, "type": name, "strict": strict}
                for end, point in zip(ENDS, map(str, points), strict=True):
                    row |= {f"{end}_is_a": point[0] == "a", f"{end}_is_end": point[1] == _END}
                yield row | {"proper": (link.proper and not strict) or None}


_POINT_ORDERS = pl.DataFrame(list(_point_orders()))
