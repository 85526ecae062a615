import math

import numpy as np
import polars as pl
import pytest
from scipy import sparse, special, stats
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import adjusted_rand_score, cohen_kappa_score, confusion_matrix
from sklearn.preprocessing import normalize

from verbgraph.kg.aspect.classifier import (
    Labelled,
    calibration,
    combined,
    held_out,
    least_squares_svm,
    stratified_folds,
    svm,
)
from verbgraph.kg.aspect.clusters import bic, cluster, medoids
from verbgraph.kg.aspect.evidence import COLUMNS, Evidence
from verbgraph.kg.aspect.features import verb_vectors
from verbgraph.kg.aspect.settings import CLUSTERINGS
from verbgraph.kg.aspect.validation import kappa
from verbgraph.kg.aspect.vectors import from_similarities, ppmi, tf_idf
from verbgraph.kg.schema.aspect import CLUSTER_SLOTS

SEEDS = pytest.mark.parametrize("seed", range(3))


def blobs(k, seed, noise=0.1):
    truth = np.arange(30 * k) % k
    points = np.eye(12)[truth] + noise * np.random.default_rng(seed).random((len(truth), 12))
    return sparse.csr_array(normalize(points)), truth


@SEEDS
def test_the_weightings_cell_by_cell(seed):
    counts = np.random.default_rng(seed).poisson(0.8, (7, 9)).astype(float)
    idf, information = np.zeros((2, 7, 9))
    for row, column in zip(*counts.nonzero(), strict=True):
        cell = counts[row, column]
        idf[row, column] = cell * math.log(7 / np.count_nonzero(counts[:, column]))
        chance = counts[:, column].sum() ** 0.75 / (counts.sum(axis=0) ** 0.75).sum()
        information[row, column] = max(0, math.log(cell / counts[row].sum() / chance))
    assert tf_idf(sparse.csr_array(counts)).toarray() == pytest.approx(normalize(idf))
    assert ppmi(sparse.csr_array(counts)).toarray() == pytest.approx(normalize(information))


def test_a_similarity_counts_in_both_directions():
    pairs = pl.DataFrame({"noun1": ["a", "c"], "noun2": ["b", "a"], "similarity": [1.0, 0.5]})
    found = from_similarities(pairs, pl.Series(["a", "b", "z"])).toarray()
    assert found == pytest.approx(normalize([[1, 1, 0.5], [1, 1, 0], [0, 0, 0]]))


@pytest.mark.parametrize("algorithm", CLUSTERINGS)
@pytest.mark.parametrize("k", [3, 5])
def test_planted_clusters_are_found_with_k_given_or_by_bic(algorithm, k):
    vectors, truth = blobs(k, seed=k)
    assert adjusted_rand_score(truth, cluster(vectors, algorithm, k)) == 1
    assert adjusted_rand_score(truth, cluster(vectors, algorithm, None)) == 1


@pytest.mark.parametrize("algorithm", CLUSTERINGS)
def test_equal_nouns_make_one_cluster(algorithm):
    assert len(set(cluster(np.tile([0.6, 0.8], (30, 1)), algorithm, 10))) == 1


@SEEDS
def test_each_row_is_nearest_to_the_true_medoid_of_its_cluster(seed):
    vectors, _ = blobs(4, seed, noise=2)
    found, distances = medoids(vectors, 6), 1 - (vectors @ vectors.T).toarray()
    groups = [np.flatnonzero(found == number) for number in range(6)]
    central = [min(group, key=lambda row: distances[row, group].sum()) for group in groups]
    assert (distances[:, central].argmin(axis=1) == found).all()


@SEEDS
def test_bic_is_that_of_the_gaussian_densities(seed):
    vectors, truth = blobs(3, seed, noise=1)
    points = vectors.toarray()
    errors = points - np.array([points[truth == number].mean(axis=0) for number in truth])
    likelihood = stats.norm.logpdf(errors, scale=errors.std()).sum() + 90 * math.log(1 / 3)
    assert bic(vectors, truth) == pytest.approx(3 * 13 * math.log(90) - 2 * likelihood)


@pytest.mark.parametrize(("sizes", "dimensions"), [((3, 5, 3), 20), ((10, 10, 10), 39)])
def test_verb_vectors_count_tokens_or_types_in_the_papers_dimensions(sizes, dimensions):
    rows = [
        (slot, f"{noun}{number}", f"{slot}-{number}")
        for slot, size in zip(CLUSTER_SLOTS, sizes, strict=True)
        for number in range(size)
        for noun in "ab"
    ]
    members = pl.DataFrame(rows, ["slot", "noun", "cluster"], orient="row")
    cells = [("uses", "all", 100), ("cue", "stop", 4), ("object", "a1", 20), ("object", "b1", 5)]
    evidence = Evidence(pl.DataFrame([("v", *cell) for cell in cells], COLUMNS, orient="row"))
    for counting, value in (("tokens", 25), ("types", 2)):
        expected = np.zeros((1, dimensions))
        expected[0, [1, 9 + sizes[0] + 1]] = 4, value
        assert verb_vectors(evidence, members, counting) == pytest.approx(np.sqrt(expected / 100))


@SEEDS
def test_the_least_squares_svm_is_kernel_ridge_regression(seed):
    points = np.random.default_rng(seed).random((30, 4))
    distances = np.square(points[:, None] - points).sum(axis=2)
    train, test = Labelled(np.arange(25, 5, -1), np.arange(20) % 3), np.arange(5)
    columns = np.arange(3, 28)
    found = least_squares_svm(distances[:, columns], columns)(train, test)
    kernel = 1 + np.exp(-0.3 * distances[:, train.rows])
    targets = np.eye(3)[train.classes] / (np.array([7, 7, 6]) / 20) ** 0.25
    ridge = KernelRidge(alpha=0.03, kernel="precomputed").fit(kernel[train.rows], targets)
    assert found[:, :3] == pytest.approx(ridge.predict(kernel[test]))
    assert (found[:, 3:] == -np.inf).all()


@pytest.mark.parametrize("classes", [[3], [1, 4], [0, 2, 4]])
def test_the_svm_names_the_right_class_whichever_it_has_seen(classes):
    labels = np.repeat(classes, 4)
    rows = np.arange(len(labels))
    assert (svm(np.eye(5)[labels])(Labelled(rows, labels), rows).argmax(axis=1) == labels).all()


@SEEDS
def test_each_verb_is_tested_once_and_never_trained_on_then(seed):
    gold = Labelled(np.arange(33), np.random.default_rng(seed).integers(0, 5, 33))
    tested = []

    def spy(train, test):
        assert sorted(train.rows) == sorted(set(range(50)) - set(test))
        tested.extend(test)
        return np.zeros((len(test), 5))

    held_out(spy, gold, Labelled(np.arange(20, 50), np.zeros(30, int)), seed=seed)
    assert sorted(tested) == list(range(33))
    sizes = [
        np.bincount(gold.classes[fold], minlength=5)
        for fold in stratified_folds(gold.classes, seed)
    ]
    assert np.ptp(sizes, axis=0).max() <= 1


def test_the_corpus_and_the_pack_each_decide_alone_where_the_other_lacks_a_verb():
    def always(answer, known):
        def classify(train, test):
            assert set(train.rows) | set(test) <= known
            return np.eye(5)[[answer] * len(test)]

        return classify

    uses, in_pack = np.array([0, 50, 50]), np.array([True, True, False])
    verbs = Labelled(np.arange(3), np.array([0, 1, 1]))
    found = combined(always(0, {1, 2}), always(1, {0, 1}), uses, in_pack)(verbs, verbs.rows)
    assert found[:, :2].tolist() == [[0, 1], [0.25, 0.75], [1, 0]]
    assert (found[:, 2:] == -np.inf).all()


@SEEDS
def test_calibration_finds_the_true_probabilities(seed):
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(5_000, 5))
    truth = special.softmax(2 * scores, axis=1)
    classes = rng.multinomial(1, truth).argmax(axis=1)
    assert calibration(scores, classes)(scores) == pytest.approx(truth, abs=0.05)


@SEEDS
def test_kappa_is_cohens(seed):
    true, guessed = np.random.default_rng(seed).integers(0, 4, (2, 40))
    assert kappa(confusion_matrix(true, guessed)) == pytest.approx(cohen_kappa_score(true, guessed))
