"""The decoder against a search through every way to place a few intervals on a line."""

import itertools

import numpy as np
import pytest

from tests.support.timelines import PAPER, inconsistent
from verbgraph.kg.events.decoding import RELATIONS, Network, consistent_chain, consistent_relations

HOLDS = {
    "BEFORE": lambda a, b: a[1] <= b[0],
    "EQUALS": lambda a, b: (a[0] == b[0]) & (a[1] == b[1]),
    "DURING": lambda a, b: (b[0] <= a[0]) & (a[1] <= b[1]) & ~HOLDS["EQUALS"](a, b),
    "OVERLAP": lambda a, b: (a[0] < b[0]) & (b[0] < a[1]) & (a[1] < b[1]),
    "NON_DETERMINABLE": lambda a, b: a[0] < a[1],
    "AFTER": lambda a, b: HOLDS["BEFORE"](b, a),
    "COVERS": lambda a, b: HOLDS["DURING"](b, a),
    "OVERLAPPED_BY": lambda a, b: HOLDS["OVERLAP"](b, a),
}
# [interval, start or end, placement]: four intervals need at most eight points.
SPANS = np.array(list(itertools.combinations(range(8), 2)), np.int8)
PLACEMENTS = SPANS[np.indices((len(SPANS),) * 4).reshape(4, -1)].transpose(0, 2, 1).copy()


def by_search(pairs, probabilities):
    left, chosen = PLACEMENTS, {}
    for row in np.argsort(-probabilities.max(axis=1)):
        a, b = pairs[row]
        for relation in np.argsort(-probabilities[row]):
            if (fitting := HOLDS[RELATIONS[relation]](left[a], left[b])).any():
                left, chosen[row] = left[:, :, fitting], relation
                break
    return [chosen[row] for row in range(len(pairs))]


def test_many_groups_at_once_get_what_a_search_gives_each():
    random = np.random.default_rng(0)
    every_pair = np.array(list(itertools.combinations(range(4), 2)))
    groups = [random.permutation(every_pair)[: random.integers(1, 7)] for _ in range(150)]
    chances = [random.dirichlet(np.ones(8), len(pairs)) for pairs in groups]
    expected = [
        relation for group in zip(groups, chances, strict=True) for relation in by_search(*group)
    ]

    scattered = random.permutation(4 * len(groups))
    pairs = scattered[np.vstack([pairs + 4 * number for number, pairs in enumerate(groups)])]
    found = consistent_relations(pairs, np.vstack(chances), np.full((len(scattered), 2), np.nan))

    assert found.tolist() == expected
    assert (found != np.vstack(chances).argmax(axis=1)).sum() > 30


@pytest.mark.parametrize(
    ("days", "links", "outcome"),
    [
        ([(0, 1), (1, 2)], "DURING DURING AFTER", "NON_DETERMINABLE"),
        ([(1, 2), (0, 1)], "DURING DURING AFTER", "AFTER"),
        ([(0, 1), (0, 1)], "DURING DURING AFTER", "AFTER"),
        ([(0, 1), (1, 2)], "AFTER BEFORE EQUALS", "NON_DETERMINABLE"),  # nothing is between days
        ([(0, 1), (2, 3)], "AFTER BEFORE EQUALS", "EQUALS"),
    ],
)
def test_the_dates_of_two_events_limit_their_relation(days, links, outcome):
    sure = np.eye(8)[[RELATIONS.index(name) for name in links.split()]] * [[1], [1], [0.9]]
    bounds = np.array([(np.nan, np.nan)] * 2 + days)
    chosen = consistent_relations(np.array([(0, 2), (1, 3), (0, 1)]), sure, bounds)
    assert RELATIONS[chosen[-1]] == outcome


def can_hold(pairs, chosen, bounds):
    """Whether the links fit the calendar, by a search for a cycle among their end points."""
    links = [(f"i{a}", RELATIONS[r], f"i{b}") for (a, b), r in zip(pairs, chosen, strict=True)]
    days = sorted((start, f"i{n}") for n, (start, _) in enumerate(bounds) if not np.isnan(start))
    links += [(a, "BEFORE", b) for (_, a), (_, b) in itertools.pairwise(days)]
    return not inconsistent(links, PAPER)


def test_a_chain_of_sentences_never_goes_against_their_dates():
    random, refused, kept = np.random.default_rng(0), 0, 0
    for _ in range(60):
        # Each of six sentences has two events, of which the first may have a day of its own.
        days = random.permutation(6) * 2.0
        bounds = np.vstack([np.full((12, 2), np.nan), np.column_stack([days, days + 1])])
        dated = np.flatnonzero(random.random(6) < 0.6)
        within = np.array(
            [*((2 * s, 2 * s + 1) for s in range(6)), *((2 * s, 12 + s) for s in dated)]
        )
        chances = random.dirichlet(np.ones(8), len(within))
        chances[6:] = np.eye(8)[RELATIONS.index("DURING")]
        network = Network(within, consistent_relations(within, chances, bounds), bounds)

        across = np.array([(2 * s + 1, 2 * s + 2) for s in range(5)])
        wished = random.choice([RELATIONS.index(n) for n in ("BEFORE", "AFTER", "EQUALS")], 5)
        chosen, _ = consistent_chain(across, np.eye(8, dtype=np.float32)[wished], network)

        pairs = np.vstack([within, across])
        assert can_hold(pairs, [*network.chosen, *chosen], bounds)
        if can_hold(pairs, [*network.chosen, *wished], bounds):
            assert chosen.tolist() == wished.tolist()
            kept += 1
        else:
            refused += 1
    assert min(kept, refused) > 10
