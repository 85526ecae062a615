"""Choosing relations that can all hold at once.

Pairs are settled one at a time, the surest first. Each takes its likeliest relation that agrees
with all that the earlier ones imply about the order of end points. Pairs that share no interval do
not constrain each other, so all groups of one size take their steps together, as arrays.
"""

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from verbgraph.kg.schema.algebra import LINK_TYPES, PAPER, UNDETERMINED, LinkType

RELATIONS = tuple(LINK_TYPES[PAPER])

_SILENT = RELATIONS.index(UNDETERMINED)
_BATCH_CELLS = 1 << 22

Indexes = NDArray[np.intp]
Order = NDArray[np.bool_]  # [..., x, y] says that point x is no later than point y


def _order(link: LinkType) -> Order:
    """Order a link's points a-, a+, b-, b+, reading `<=` as `<`: that only narrows the link."""
    points = ["b-", "b+", "a-", "a+"] if link.turned else ["a-", "a+", "b-", "b+"]
    graph = nx.DiGraph([("a-", "a+"), ("b-", "b+")])
    for constraint in link.order:
        first, sign, second = constraint.split()
        nx.add_path(graph, [first, second, first] if sign == "=" else [first, second])
    return np.array([[nx.has_path(graph, x, y) for y in points] for x in points])


_ORDERS = np.array([_order(link) for link in LINK_TYPES[PAPER].values()])


def consistent_relations(
    pairs: Indexes, probabilities: NDArray[np.floating], bounds: NDArray[np.floating]
) -> Indexes:
    """Return each pair's relation, as its place in RELATIONS.

    `pairs` has two intervals a row, and `probabilities` a column for each relation. `bounds` has
    each interval's start and end where the calendar gives them, and otherwise NaN.
    """
    links = coo_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), (len(bounds),) * 2)
    group = connected_components(links, directed=False)[1].astype(np.intp)
    sizes, place = np.bincount(group), _places(group, np.arange(len(group)))
    pair_group = group[pairs[:, 0]]
    turn = _places(pair_group, -probabilities.max(axis=1))

    chosen = np.zeros(len(pairs), np.intp)
    for size in np.unique(sizes[sizes > 1]):
        alike = np.flatnonzero(sizes == size)
        for batch in np.array_split(alike, 1 + len(alike) * size**2 // _BATCH_CELLS):
            members, rows = (np.flatnonzero(np.isin(of, batch)) for of in (group, pair_group))
            points = np.zeros((len(batch), size, 2))
            points[batch.searchsorted(group[members]), place[members]] = bounds[members]
            known = _calendar_order(points.reshape(len(batch), 2 * size))
            for step in range(turn[rows].max() + 1):
                now = rows[turn[rows] == step]
                slots = batch.searchsorted(pair_group[now])
                chosen[now], known[slots] = _settle(
                    known[slots], place[pairs[now]], probabilities[now]
                )
    return chosen


def _places(group: Indexes, key: NDArray[np.number]) -> Indexes:
    """Number the members of each group from 0, in the order of `key`."""
    order = np.lexsort((key, group))
    places = np.empty(len(group), np.intp)
    places[order] = np.arange(len(group)) - group[order].searchsorted(group[order])
    return places


def _calendar_order(points: NDArray[np.floating]) -> Order:
    start_before_end = np.kron(np.eye(points.shape[1] // 2), [[1, 1], [0, 1]]).astype(bool)
    known: Order = (points[:, :, None] <= points[:, None, :]) | start_before_end
    return known


def _settle(
    known: Order, pairs: Indexes, probabilities: NDArray[np.floating]
) -> tuple[Indexes, Order]:
    """Settle one pair of each group. Return its relation, and what is then known of the group."""
    groups = np.arange(len(known))[:, None]
    points: Indexes = 2 * pairs.repeat(2, axis=1) + np.array([0, 1, 0, 1])
    among = known[groups[:, :, None], points[:, :, None], points[:, None, :]][:, None]

    # Two points whose order is known must keep it, be it `<` or `=`.
    is_settled = among | among.swapaxes(2, 3)
    allowed = ~(is_settled & (among != _ORDERS)).any(axis=(2, 3))
    scores = np.where(allowed, probabilities, -1)
    # Saying nothing is always allowed, and beats a relation that has no probability at all.
    scores[:, _SILENT] = np.maximum(probabilities[:, _SILENT], 1e-9)
    chosen = scores.argmax(axis=1)

    earlier = known[groups, :, points].swapaxes(1, 2).astype(np.float32)
    later = known[groups, points].astype(np.float32)
    return chosen, known | (earlier @ _ORDERS[chosen] @ later > 0)
