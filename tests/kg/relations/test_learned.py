"""The relation model's parts, against slow and obvious versions."""

import random
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy import sparse
from scipy.special import expit

from scripts.relation_models import LABELS, SAMPLES, knowledge
from scripts.relation_models import labels as labelled
from tests.support.corpora import DEMO, PACK
from verbgraph.kg.lang import languages_with_vectors, load_pack
from verbgraph.kg.relations.evidence import LINKED_TOKENS
from verbgraph.kg.relations.learned import FOLDS, matrices, spelling
from verbgraph.kg.relations.learned.analogy import Knowledge, analogy_features
from verbgraph.kg.relations.learned.calibration import calibration
from verbgraph.kg.relations.learned.corpus import REFERENCE_TOKENS
from verbgraph.kg.relations.learned.features import SCARCITY, FeatureRows, PairFeatures
from verbgraph.kg.relations.learned.labels import (
    LEARNED,
    NO_LABELS,
    apply_decisions,
    complete_labels,
    merge_labels,
)
from verbgraph.kg.relations.learned.model import pack_model, pack_vectors
from verbgraph.kg.relations.learned.network import Network, fit_network
from verbgraph.kg.relations.learned.precedents import Precedents
from verbgraph.kg.relations.learned.training import Examples, fit_to_languages
from verbgraph.kg.relations.splits import reserved
from verbgraph.methods.relations.train import evidence_in, read_corpus

BUY_SELL = pl.DataFrame({"verb1": ["kupiti"], "verb2": ["prodati"]})


def labels(*rows):
    rows = [(a, b, relation, True) for a, relation, b in map(str.split, rows)]
    return complete_labels(pl.DataFrame(rows, NO_LABELS.schema, orient="row"))


@pytest.fixture(scope="module")
def usage():
    return evidence_in(*read_corpus(DEMO, PACK), PACK)


def test_a_pairs_own_label_changes_none_of_its_features_but_those_of_its_neighbours(usage):
    known, vectors = pack_model(PACK).labels, pack_vectors(PACK)
    pairs = pl.concat([BUY_SELL, BUY_SELL.with_columns(verb1=pl.lit("nabaviti"))])
    first, *others = (
        PairFeatures(
            usage, Knowledge(merge_labels(known, labels(f"kupiti {name} prodati")), vectors), []
        )
        .rows(pairs)
        .values
        for name in ("none", "antonymy", "intensity")
    )
    for rows in others:
        assert (rows[:, 0] == first[:, 0]).all()
        assert (rows[:, 1] != first[:, 1]).any()


def test_a_corpus_a_hundred_times_as_large_gives_the_same_features(usage):
    def grown(times):
        hits = usage.hits.with_columns(pl.col("count") * times)
        sampled = min(times, LINKED_TOKENS / REFERENCE_TOKENS)
        links = usage.links.with_columns(pl.col("count") * sampled)
        verbs = usage.verbs.with_columns(pl.col("frequency") * times)
        larger = replace(
            usage, tokens=REFERENCE_TOKENS * times, verbs=verbs, hits=hits, links=links
        )
        known = PairFeatures(larger, Knowledge(NO_LABELS, pack_vectors(PACK)), [])
        return known.rows(known.candidates()).values

    assert grown(100) == pytest.approx(grown(1), abs=1e-5)


@pytest.mark.parametrize("code", languages_with_vectors())
def test_a_packs_model_holds_the_repositorys_labels_and_no_reserved_pair(code):
    pack = load_pack(code)
    stored = pack_model(pack).labels
    assert stored.equals(knowledge(pack).labels)
    assert not stored.select(reserved().any()).item()
    tests = [pl.read_csv(path, separator="\t") for path in LABELS.glob(f"test/{code}-*.tsv")]
    samples = pl.concat(labelled(code, kind) for kind in SAMPLES)
    assert samples.join(stored.filter("judged"), ["verb1", "verb2"]).is_empty()
    assert tests
    assert all(table.select(reserved().all()).item() for table in tests if "verb1" in table)


@pytest.mark.parametrize("seed", range(5))
def test_sparse_shortcuts_agree_with_dense_matrices(seed):
    rng = np.random.default_rng(seed)
    graph, similar, close = rng.random((3, 12, 12)) * (rng.random((3, 12, 12)) < 0.5)
    first, second = rng.integers(12, size=(2, 40))

    def largest(matrix):
        return matrix * (matrix >= np.sort(matrix)[:, [-3]])

    assert matrices.strongest(sparse.csr_array(graph), 3).toarray() == pytest.approx(largest(graph))
    assert matrices.nearest(graph, close, 3).toarray() == pytest.approx(largest(graph @ close.T))

    graphs = {"similarity": sparse.csr_array(similar), "antonymy": sparse.csr_array(graph)}
    found = analogy_features(graphs, sparse.csr_array(close), first, second)
    mean = similar / similar.sum(axis=1, keepdims=True)
    for name, share in (("of close", close @ graph), ("between similar", mean @ graph @ mean.T)):
        assert found[f"antonymy {name}"] == pytest.approx(np.log1p(100 * share[first, second]))


def test_spelling_finds_prefix_pairs_aspect_partners_and_particles():
    expected = {
        ("uvoziti", "izvoziti"): "u-/iz-",
        ("kupiti", "kupovati"): "-iti/-ovati",
        ("go in", "go out"): "-in/-out",
        ("lock", "unlock"): "-/un-",
        ("čuti", "dati"): None,
    }
    one, other = (pl.Series(words) for words in zip(*expected, strict=True))
    verbs = matrices.Verbs.of(one, other)
    found = spelling.compared(verbs, verbs.places(one), verbs.places(other))
    assert found["alternation"].to_list() == list(expected.values())
    assert found["start"].to_list() == [0, 3, 3, 0, 0]

    runs = [{f"  {verb}  "[n : n + 3] for n in range(len(verb) + 2)} for verb in verbs.lemmas]
    overlap = [[len(a & b) / (len(a) * len(b)) ** 0.5 for a in runs] for b in runs]
    rows = spelling.trigrams(verbs).toarray()
    assert rows @ rows.T == pytest.approx(np.array(overlap))


def test_the_network_learns_a_direction_and_its_probabilities_come_true():
    rng = np.random.default_rng(0)
    values = rng.normal(5, 2, size=(2, 3_000, 3))
    shared, lead = values[..., 0].sum(axis=0) - 11, values[..., 1] - values[::-1, :, 1] - 3
    chance = expit(np.stack([[shared] * 2, [-shared - 4] * 2, lead, lead[::-1]], axis=2))
    truth = rng.random((1, 3_000, len(LEARNED))) < chance
    found = fit_network(values, truth.astype(float)).probabilities(values)
    assert np.abs(found - chance).mean() < 0.03
    assert (found[0, :, :2] == found[1, :, :2]).all()


def test_calibration_undoes_overconfidence_and_modesty_about_verbs_without_labels():
    rng = np.random.default_rng(0)
    odds, scarcity = rng.normal(0, 2, (2, 20_000)), rng.integers(2, size=(2, 20_000))
    chance = expit(odds.mean(axis=0) + scarcity.sum(axis=0))
    truth = np.broadcast_to((rng.random(len(chance)) < chance)[:, None], (2, len(chance), 4))
    rows = FeatureRows(["vectors: odds", SCARCITY], np.stack([odds, scarcity], axis=2))
    limits, hidden = np.array([[-99, 0], [99, 1]]), np.array([[1], [0], [1], [0]])
    wrong = Network(limits, np.zeros(2), hidden, np.array([99]), np.ones((1, 4)), np.full(4, -100))
    found = calibration(wrong, rows, truth).applied(wrong).probabilities(rows.values)
    assert np.abs(found - chance[:, None]).max() < 0.03


def test_the_network_follows_the_preferred_of_two_labellers():
    rng = np.random.default_rng(0)
    odds, preferred = rng.normal(0, 2, 4_000), np.arange(4_000) < 1_000
    right = rng.random(len(odds)) < expit(odds - 2 * preferred)
    values, truth = np.tile(odds[:, None], (2, 1, 1)), np.tile(right[:, None], (2, 1, 4))
    network = fit_to_languages(
        [Examples(pl.DataFrame({"preferred": preferred}), [], values, truth)]
    )
    assert np.abs(network.probabilities(values) - expit(odds - 2)[:, None]).mean() < 0.03


def test_precedents_are_labels_of_the_same_relation_that_the_features_could_use():
    known, stated = Precedents(PACK.folder), set(pack_model(PACK).labels.drop("judged").rows())
    for first, second, relation in random.Random(0).sample(sorted(stated), 200):
        for pair in known.of(first, relation, second) if relation in LEARNED else ():
            ends = sorted(pair) if relation in ("similarity", "antonymy") else pair
            assert (*ends, relation) in stated
            lots = matrices.Verbs(pl.Series([first, second, *pair])).lots(0)
            assert lots[:2].sum() % FOLDS != lots[2:].sum() % FOLDS


@pytest.mark.parametrize(
    ("before", "decision", "after"),
    [
        (["a none b"], "add b intensity a", ["b intensity a"]),
        (["b intensity a"], "accept a antonymy b", ["a antonymy b"]),
        (["b intensity a"], "reject b intensity a", ["a similarity b"]),
        (["b intensity a"], "reject a similarity b", ["a none b"]),
        (["a antonymy b"], "reject a similarity b", ["a antonymy b"]),
        (["a happens-before b"], "reject b happens-before a", ["a happens-before b"]),
        (["a antonymy b"], "add a enablement b", ["a antonymy b"]),
        ([], "reject a happens-before b", []),
    ],
)
def test_a_decision_corrects_only_the_labels_that_it_speaks_of(before, decision, after):
    columns = ["verdict", "verb1", "relation", "verb2"]
    found = apply_decisions(
        labels(*before), pl.DataFrame([decision.split()], columns, orient="row")
    )
    assert found.drop("judged").rows() == labels(*after).drop("judged").rows()
