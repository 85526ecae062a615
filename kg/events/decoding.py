"""Choosing relations that can all hold at once.

Pairs are settled one at a time, the surest first. Each takes its likeliest relation that agrees
with all that the earlier ones imply about the order of end points. Pairs that share no interval do
not constrain each other, so all groups of one size take their steps together, as arrays.
"""

from dataclasses import dataclass

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, dijkstra

from verbgraph.kg.schema.algebra import LINK_TYPES, PAPER, UNDETERMINED, LinkType

RELATIONS = tuple(LINK_TYPES[PAPER])

_UNDETERMINED = RELATIONS.index(UNDETERMINED)
_LEAST_WEIGHT_ACROSS_SENTENCES = 0.5  # a less likely link between sentences is not made
_IMPLIED_WEIGHT = 0.96  # the weight of a relation that follows from dates
_BATCH_CELLS = 1 << 22

Indexes = NDArray[np.intp]
Weights = NDArray[np.float32]  # [pair, relation]
Order = NDArray[np.bool_]  # [..., x, y] says that point x is no later than point y


def _order_of_points(link: LinkType) -> Order:
    """Order a link's points a-, a+, b-, b+, reading `<=` as `<`: that only narrows the link."""
    points = ["b-", "b+", "a-", "a+"] if link.turned else ["a-", "a+", "b-", "b+"]
    graph = nx.DiGraph([("a-", "a+"), ("b-", "b+")])
    for constraint in link.order:
        first, sign, second = constraint.split()
        nx.add_path(graph, [first, second, first] if sign == "=" else [first, second])
    return np.array([[nx.has_path(graph, x, y) for y in points] for x in points])


_ORDERS = np.array([_order_of_points(link) for link in LINK_TYPES[PAPER].values()])


@dataclass(frozen=True)
class Network:
    """Pairs of intervals with their `chosen` relations, and the intervals' `bounds`."""

    pairs: Indexes
    chosen: Indexes
    bounds: NDArray[np.floating]

    def limits(self) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
        """Return the earliest and the latest place in the calendar that each end point can have."""
        points = _points(self.pairs)
        link, first, second = np.nonzero(_ORDERS[self.chosen])
        starts = np.arange(0, self.bounds.size, 2)
        earlier = np.concatenate([points[link, first], starts])
        later = np.concatenate([points[link, second], starts + 1])
        dates = self.bounds.ravel().astype(np.float64)
        return _highest_before(earlier, later, dates), -_highest_before(later, earlier, -dates)


def consistent_relations(
    pairs: Indexes, probabilities: NDArray[np.floating], bounds: NDArray[np.floating]
) -> Indexes:
    """Return each pair's relation, as its place in RELATIONS.

    `pairs` has two intervals a row, and `probabilities` a column for each relation. `bounds` has
    each interval's start and end where the calendar gives them, and otherwise NaN.
    """
    links = coo_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), (len(bounds),) * 2)
    group = connected_components(links, directed=False)[1].astype(np.intp)
    sizes, place = np.bincount(group), _numbered_within(group, np.arange(len(group)))
    pair_group = group[pairs[:, 0]]
    turn = _numbered_within(pair_group, -probabilities.max(axis=1))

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


def with_implied(pairs: Indexes, weights: Weights, network: Network) -> Weights:
    """Take the weight from relations that the dates forbid, and give it to one that they imply."""
    allowed = _allowed_by_calendar(pairs, network)
    stating = allowed & (np.arange(len(RELATIONS)) != _UNDETERMINED)
    implied = stating.sum(axis=1, keepdims=True) == 1
    return np.where(implied, _IMPLIED_WEIGHT * stating, weights * allowed).astype(np.float32)


def consistent_chain(pairs: Indexes, weights: Weights, network: Network) -> tuple[Indexes, Weights]:
    """Choose relations for pairs that join a network's groups in a row. Return their weights too.

    Such links form no cycle, so they can only conflict with the calendar. Where several do so
    together, nothing tells which is wrong, and all are left undetermined.
    """
    weights = with_implied(pairs, weights, network)
    weights[:, _UNDETERMINED] = _LEAST_WEIGHT_ACROSS_SENTENCES
    chosen = weights.argmax(axis=1)
    joined = Network(
        np.vstack([network.pairs, pairs]), np.append(network.chosen, chosen), network.bounds
    )
    holds = _allowed_by_calendar(pairs, joined)[np.arange(len(pairs)), chosen]
    return np.where(holds, chosen, _UNDETERMINED), weights


def _allowed_by_calendar(pairs: Indexes, network: Network) -> NDArray[np.bool_]:
    earliest, latest = (limit[_points(pairs)] for limit in network.limits())
    same_interval = np.kron(np.eye(2), np.ones((2, 2))).astype(bool)
    may_precede = (earliest[:, :, None] < latest[:, None, :]) | same_interval
    return np.asarray((may_precede[:, None] | ~_ORDERS).all(axis=(2, 3)))


def _highest_before(
    earlier: Indexes, later: Indexes, dates: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Give each point the highest of the `dates` from which a path of edges leads to it."""
    dated, source = np.flatnonzero(~np.isnan(dates)), len(dates)
    top = dates[dated].max(initial=0) + 1
    # The edges cost nothing, so the shortest path from one more point starts at the highest date.
    costs = np.append(np.zeros(len(earlier)), top - dates[dated])
    ends = np.append(earlier, np.full(len(dated), source)), np.append(later, dated)
    graph = coo_array((costs, ends), shape=(source + 1,) * 2).tocsr()
    return np.asarray(top - dijkstra(graph, indices=[source])[0, :-1])


def _points(pairs: Indexes) -> Indexes:
    """Return the numbers of each pair's points a-, a+, b-, b+."""
    return np.asarray(2 * pairs.repeat(2, axis=1) + np.array([0, 1, 0, 1]))


def _numbered_within(group: Indexes, key: NDArray[np.number]) -> Indexes:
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
    points = _points(pairs)
    among = known[groups[:, :, None], points[:, :, None], points[:, None, :]][:, None]

    # Two points whose order is known must keep it, be it `<` or `=`.
    is_settled = among | among.swapaxes(2, 3)
    allowed = ~(is_settled & (among != _ORDERS)).any(axis=(2, 3))
    scores = np.where(allowed, probabilities, -1)
    # Saying nothing is always allowed, and beats a relation that has no probability at all.
    scores[:, _UNDETERMINED] = np.maximum(probabilities[:, _UNDETERMINED], 1e-9)
    chosen = scores.argmax(axis=1)

    earlier = known[groups, :, points].swapaxes(1, 2).astype(np.float32)
    later = known[groups, points].astype(np.float32)
    return chosen, known | (earlier @ _ORDERS[chosen] @ later > 0)
