"""Laying out a document's timeline."""

import networkx as nx

from verbgraph import DocumentPage, Interval

Bar = tuple[Interval, float, float]  # where it starts and how wide it is, in percent

_NARROWEST = 2  # the points of a conflict share a step, and its intervals must still show


def threads(page: DocumentPage) -> list[list[Bar]]:
    """Give each set of linked intervals a scale of its own, in the order of the text.

    On one scale, events that nothing relates would seem to happen together.
    """
    placed = {each.id: each for each in page.intervals if each.first_step is not None}
    linked: nx.Graph[str] = nx.Graph()
    linked.add_nodes_from(placed)
    linked.add_edges_from(
        (link.source, link.target)
        for link in page.links
        if link.source in placed and link.target in placed
    )
    sets = (ids for ids in nx.connected_components(linked) if len(ids) > 1)
    return [_bars([placed[id] for id in ids]) for ids in sets]


def _bars(intervals: list[Interval]) -> list[Bar]:
    steps = sorted({step or 0 for each in intervals for step in (each.first_step, each.last_step)})
    unit = (100 - _NARROWEST) / max(1, len(steps) - 1)
    at: dict[int | None, float] = {step: round(rank * unit, 1) for rank, step in enumerate(steps)}
    bars = [
        (each, at[each.first_step], max(_NARROWEST, at[each.last_step] - at[each.first_step] - 1))
        for each in intervals
    ]
    return sorted(bars, key=lambda bar: (bar[1], -bar[2], bar[0].start or 0, bar[0].id))
