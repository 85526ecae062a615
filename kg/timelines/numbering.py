"""Two ways to number the points of a graph so that its edges lead to higher numbers.

Points are the numbers below `size`, and edges are a table of `source`, `target` and `strict`. A
strict edge says "earlier than", and a loose one "no later than".
"""

import heapq
from collections import Counter, defaultdict

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

Numbers = NDArray[np.int64]


def ranks(size: int, edges: pl.DataFrame) -> Numbers:
    """Number the points so that no loose edge descends, and nearly every strict edge ascends.

    Every conflict then has a strict edge that does not ascend, so a search for conflicts can start
    from those few. Two points get the same number only if loose edges force them to be equal.
    """
    cycles, equals = _components(size, edges), _components(size, edges.filter(~pl.col("strict")))
    on_cycle = cycles[edges["source"].to_numpy()] == cycles[edges["target"].to_numpy()]
    within = np.zeros(size, np.int64)
    tangled = _greedy_order(_contracted(edges.filter(on_cycle), equals))
    within[tangled] = np.arange(len(tangled))
    return np.unique(cycles * size + within[equals], return_inverse=True)[1]


def levels(size: int, edges: pl.DataFrame) -> Numbers:
    """Give each point the length of the longest chain before it. The points of a cycle tie."""
    cycles = _components(size, edges)
    level = [0] * size
    for source, target, _ in _contracted(edges, cycles).sort("source").iter_rows():
        level[target] = max(level[target], level[source] + 1)
    return np.array(level, np.int64)[cycles]


def _components(size: int, edges: pl.DataFrame) -> Numbers:
    """Number the strongly connected components so that edges between them ascend."""
    ends = edges["source"].to_numpy(), edges["target"].to_numpy()
    count, labels = connected_components(
        csr_array((np.ones(len(edges)), ends), shape=(size, size)), connection="strong"
    )
    # SciPy numbers a component when its search leaves it, so after all that it leads to.
    return count - 1 - labels.astype(np.int64)


def _contracted(edges: pl.DataFrame, groups: Numbers) -> pl.DataFrame:
    moved = {end: groups[edges[end].to_numpy()] for end in ("source", "target")}
    return pl.DataFrame({**moved, "strict": edges["strict"]}).filter(
        pl.col("source") != pl.col("target")
    )


def _greedy_order(edges: pl.DataFrame) -> list[int]:
    """Sort topologically. Break a cycle at the point that the fewest strict edges enter."""
    leaving = defaultdict(list)
    loose_into: Counter[int] = Counter()
    strict_into: Counter[int] = Counter()
    for source, target, strict in edges.iter_rows():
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
