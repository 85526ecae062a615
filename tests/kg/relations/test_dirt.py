import math
import random

import polars as pl
import pytest

from tests.support import oracles
from verbgraph.kg.relations import dirt

SLOTS = ("subject", "object")


def similar(counts, most=50):
    schema = {"verb": pl.String, "slot": pl.String, "noun": pl.String, "count": pl.Int64}
    fillers = pl.DataFrame([(*key, n) for key, n in counts.items()], schema, orient="row")
    return {(a, b): score for a, b, score in dirt.similar_verbs(fillers, most).iter_rows()}


def both_slots(nouns_of):
    return {(v, slot, n): 1 for v, nouns in nouns_of.items() for n in nouns for slot in SLOTS}


@pytest.mark.parametrize("seed", range(24))
def test_dirt_agrees_with_the_formulas(seed, monkeypatch):
    rng = random.Random(seed)
    # Small tiles and chunks, and every mix of dense and sparse, take the paths of a large corpus.
    monkeypatch.setattr(dirt, "_TILE_VERBS", rng.choice([4, 7, 1024]))
    monkeypatch.setattr(dirt, "_DENSE_NOUNS", rng.choice([5, 2048]))
    monkeypatch.setattr(dirt, "_DENSE_SHARE", rng.choice([0, 0.1, 1]))
    nouns = rng.choice([4, 30, 600])
    counts = {
        (f"v{verb}", rng.choice(SLOTS), f"n{rng.randrange(nouns)}"): rng.choice([1, 1, 2, 30])
        for verb in range(20)
        for _ in range(rng.choice([1, 6, 40, 300]))
    }
    most = rng.choice([1, 3, 50])
    expected = oracles.dirt(counts, most)
    assert expected
    assert similar(counts, most) == pytest.approx(expected, abs=1e-9)


def test_a_similarity_worked_out_on_paper():
    shared, own = math.log(6 / 4), math.log(6 / 2)
    score = pytest.approx(2 * shared / (2 * shared + 2 * own))
    assert similar(both_slots({"a": "xy", "b": "xz", "c": "uv"})) == {
        ("a", "b"): score,
        ("b", "a"): score,
    }


@pytest.mark.parametrize(("nouns", "kept"), [(100, True), (101, False)])
def test_a_verb_discards_one_that_shares_under_one_percent_of_its_words(nouns, kept):
    found = similar(both_slots({"wide": map(str, range(nouns)), "narrow": "0", "other": "xyz"}))
    assert ("narrow", "wide") in found
    assert (("wide", "narrow") in found) == kept


def test_fifty_are_kept_and_ties_go_by_lemma():
    found = similar(both_slots({f"v{n:02}": "x" for n in range(60)} | {"other": "y"}))
    assert [b for a, b in found if a == "v59"] == [f"v{n:02}" for n in range(50)]


def test_both_slots_are_needed():
    assert not similar({("a", "object", "x"): 1, ("b", "object", "x"): 1, ("c", "object", "y"): 1})
    assert not similar({})
