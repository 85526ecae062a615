"""Usage vectors, against a regression that is fitted anew without each verb."""

import numpy as np
import polars as pl
import pytest
from scipy import sparse

from verbgraph.kg.usage.neighbours import related_verbs
from verbgraph.kg.usage.vectors import Profiles, UsageVectors, sum_by, unit_rows

VERBS, TOPICS = 48, 4
LEMMAS = pl.Series([f"v{n:02}" for n in range(VERBS)])
TOPIC = np.arange(VERBS) % TOPICS


def corpus(seed):
    """Verbs of one topic share their contexts, and have like vectors in the pack."""
    rng = np.random.default_rng(seed)
    counts = rng.poisson(0.05 + 2.0 * (np.arange(200) % TOPICS == TOPIC[:, None]))
    counts = sparse.csr_array(counts.astype(np.float32))
    profiles = Profiles(pl.DataFrame({"verb": LEMMAS, "uses": counts.sum(axis=1)}), counts)
    return counts, profiles, unit_rows(np.eye(TOPICS)[TOPIC] + rng.normal(0, 0.1, (VERBS, TOPICS)))


@pytest.mark.parametrize("seed", range(3))
def test_a_verb_is_placed_as_by_a_regression_that_never_saw_it(seed):
    counts, profiles, known = corpus(seed)
    dense = counts.toarray()
    chances = dense.sum(axis=0) ** 0.75 / (dense.sum(axis=0) ** 0.75).sum()
    lift = np.log((dense / dense.sum(axis=1, keepdims=True) / chances).clip(1))
    x = unit_rows(lift * np.sqrt(np.log1p(dense)))
    assert profiles.rows.toarray() == pytest.approx(x, abs=1e-4)

    space = UsageVectors(profiles, LEMMAS[:40], known[:40])
    targets = known[:40] - known[:40].mean(axis=0)
    for verb in (0, 17, 45):
        rest = np.setdiff1d(np.arange(40), verb)
        weights = np.linalg.solve(x[rest] @ x[rest].T + 0.5 * np.eye(len(rest)), targets[rest])
        expected = unit_rows(x[[verb]] @ x[rest].T @ weights)
        assert space.verbs[[verb]] == pytest.approx(expected, abs=1e-3)
        assert space.place(counts[[verb]], LEMMAS[[verb]]) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("known_verbs", [40, 0])
def test_a_set_of_uses_gets_the_verbs_of_its_own_topic_with_or_without_a_pack(known_verbs):
    counts, profiles, known = corpus(0)
    space = UsageVectors(profiles, LEMMAS[:known_verbs], known[:known_verbs])
    # Here v00 is used as the verbs of topic 1 are. Those are similar, but for one opposite.
    sets = sum_by(np.where(np.isin(np.arange(VERBS), (1, 5)), 0, -1), counts)
    topic = LEMMAS.filter(TOPIC == 1).to_list()
    rows = [
        (a, "antonymy" if a == "v01" else "similarity", b) for a in topic for b in topic if a < b
    ]
    pairs = pl.DataFrame(rows, ["verb1", "relation", "verb2"], orient="row")
    found = related_verbs(space, space.place(sets, LEMMAS[:1]), LEMMAS[:1], pairs, most=3)
    assert found.filter(relation="antonymy")["verb"].to_list() == ["v01"]
    assert len(set(found.filter(relation="similarity")["verb"]) & set(topic[1:])) == 3


def test_a_fit_is_shared_only_for_the_same_known_verbs():
    _, profiles, known = corpus(0)
    space = profiles.among(LEMMAS, known)
    assert profiles.among(LEMMAS.clone(), known.copy()) is space
    assert profiles.among(LEMMAS, -known).verbs == pytest.approx(-space.verbs)
    hidden = profiles.among(LEMMAS, known * (TOPIC > 0)[:, None])
    assert hidden.known_lemmas.equals(LEMMAS.filter(TOPIC > 0))
