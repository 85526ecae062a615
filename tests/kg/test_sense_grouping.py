"""Grouping cues into senses, on vectors whose groups are known."""

import numpy as np
import polars as pl
import pytest
from scipy import sparse

from verbgraph.kg.senses.grouping import Cues, group_cues
from verbgraph.kg.senses.nouns import Nouns
from verbgraph.kg.usage.vectors import unit_rows


@pytest.mark.parametrize("seed", range(5))
def test_noisy_cues_find_their_group_and_an_idiom_stays_alone(seed):
    rng = np.random.default_rng(seed)
    topics = np.array([0] * 12 + [1] * 8 + [2])
    # Two cues of one topic have a cosine of only about a third.
    views = [unit_rows(np.eye(400)[topics] + rng.normal(0, 0.07, (21, 400))) for _ in range(3)]
    cues = Cues(np.full(21, 20), np.zeros(21, int), np.ones(21, bool), *views)
    assert group_cues(cues, 1).tolist() == topics.tolist()


@pytest.mark.parametrize("seed", range(3))
def test_an_object_is_described_by_the_other_verbs_that_take_it(seed):
    rng = np.random.default_rng(seed)
    takers, meanings = rng.random((4, 9)), unit_rows(rng.normal(size=(9, 3)))
    nouns = Nouns(pl.Series([*"abcd"]), np.zeros((4, 1)), sparse.csr_array(takers), meanings)
    for verb in (0, 5):
        others = [(v, max(meanings[v] @ meanings[verb], 0)) for v in range(9) if v != verb]
        sums = [sum(takers[n, v] * alike * meanings[v] for v, alike in others) for n in (2, 0)]
        assert nouns.substitutes(np.array([2, 0]), verb) == pytest.approx(unit_rows(np.array(sums)))
