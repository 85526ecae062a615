"""Ways to number the points of a graph so that its edges lead to higher numbers.

Points are the numbers below `size`, and edges are a table of `source`, `target` and, for `ranks`,
`strict`. A strict edge says "earlier than", and a loose one "no later than".
"""

import heapq
from collections import Counter, defaultdict

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from verbgraph.kg.release.tables import ENDS

Numbers = NDArray[np.int64]


def ranks(size: int, edges: pl.DataFrame) -> Numbers:
    """Number the points so that no loose edge descends, and nearly every strict edge ascends.

    Every conflict then has a strict edge that does not ascend, so a search for conflicts can start
    from those few. Two points get the same number only if loose edges force them to be equal.
    """
    cycles, equals = components(size, edges), components(size, edges.filter(~pl.col("strict")))
    on_cycle = cycles[edges["source"].to_numpy()] == cycles[edges["target"].to_numpy()]
    within = np.zeros(size, np.int64)
    on_cycles = _greedy_order(_contracted(edges.filter(on_cycle), equals))
    within[on_cycles] = np.arange(len(on_cycles))
    return np.unique(cycles * size + within[equals], return_inverse=True)[1]


def highest_before(values: Numbers, edges: pl.DataFrame) -> Numbers:
    """Give each point the highest value among itself and the points that lead to it."""
    groups = components(len(values), edges)
    of_groups = np.full(len(values), np.iinfo(np.int64).min)
    np.maximum.at(of_groups, groups, values)
    highest = of_groups.tolist()
    for source, target in _contracted(edges, groups).select(ENDS).sort("source").iter_rows():
        highest[target] = max(highest[target], highest[source])
    return np.array(highest, np.int64)[groups]


def preferred_order(preferences: Numbers, edges: pl.DataFrame) -> Numbers:
    """Number the points along the edges, and otherwise by `preferences`. A cycle's points tie."""
    size = len(preferences)
    groups = components(size, edges)
    of_groups = np.full(size, np.iinfo(np.int64).max)
    np.minimum.at(of_groups, groups, preferences)
    preference, between = of_groups.tolist(), _contracted(edges, groups)
    waiting = np.bincount(between["target"].to_numpy(), minlength=size).tolist()
    leaving = defaultdict(list)
    for source, target in between.select(ENDS).iter_rows():
        leaving[source].append(target)
    ready = sorted((preference[group], group) for group in range(size) if not waiting[group])
    order = []
    while ready:
        order.append(group := heapq.heappop(ready)[1])
        for target in leaving[group]:
            waiting[target] -= 1
            if not waiting[target]:
                heapq.heappush(ready, (preference[target], target))
    return np.argsort(order)[groups]


def components(size: int, edges: pl.DataFrame) -> Numbers:
    """Number the strongly connected components so that edges between them ascend."""
    ends = edges["source"].to_numpy(), edges["target"].to_numpy()
    count, labels = connected_components(
        csr_array((np.ones(len(edges)), ends), shape=(size, size)), connection="strong"
    )
    # SciPy numbers a component when its search leaves it, so after all that it leads to.
    return count - 1 - labels.astype(np.int64)


def _contracted(edges: pl.DataFrame, groups: Numbers) -> pl.DataFrame:
    moved = edges.with_columns(pl.Series(end, groups[edges[end].to_numpy()]) for end in ENDS)
    return moved.filter(pl.col("source") != pl.col("target"))


def _greedy_order(edges: pl.DataFrame) -> list[int]:
    """Sort topologically. Break a cycle at the point that the fewest strict edges enter."""
    leaving = defaultdict(list)
    loose_into: Counter[int] = Counter()
    strict_into: Counter[int] = Counter()
    for source, target, strict in edges.select(*ENDS, "strict").iter_rows():
        leaving[source].append((target, strict))
        (strict_into if strict else loose_into)[target] += 1

    def entry(point: int) -> tuple[int, int, int]:
        return strict_into[point], -len(leaving[point]), point

    ready = sorted(entry(point) for point in leaving if not loose_into[point])
    order: dict[int, None] = {}
    while ready:
        if (point := heapq.heappop(ready)[-1]) in order:
            continue
        order[point] = None
        for target, strict in leaving[point]:
            (strict_into if strict else loose_into)[target] -= 1
            if not loose_into[target]:
                heapq.heappush(ready, entry(target))
    return list(order)
