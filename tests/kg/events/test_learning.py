"""Classifiers, scores and tree paths against scikit-learn, NetworkX and plain loops."""

import itertools
from collections import Counter

import networkx as nx
import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from verbgraph.kg.events.encoding import Features
from verbgraph.kg.events.fitting import Examples, fit_logistic, fit_paper
from verbgraph.kg.events.pairs import MAX_RELATED, between, event_pairs, tree_paths
from verbgraph.kg.events.scoring import f1

LABELS = ("a", "never", "b", "c")


def examples(labels=(0, 2, 3)):
    """Return random examples, their answers and their matrix."""
    random = np.random.default_rng(1)
    values = random.integers(0, 6, (300, 4))
    answers = np.array(labels)[(values[:, 0] + (random.random(300) < 0.2)) % len(labels)]
    features = Features.of(pl.DataFrame(values))
    found = Examples(features, LABELS, np.eye(4, dtype=bool)[answers], np.ones(300, np.float32))
    return found, answers, np.eye(6)[values].reshape(300, -1)


@pytest.mark.parametrize("labels", [(0, 2, 3), (0, 3)])
@pytest.mark.parametrize(("name", "peer"), [("nb", MultinomialNB()), ("svm", LinearSVC(C=0.1))])
def test_a_stored_classifier_answers_as_scikit_learns_does(name, peer, labels):
    given, answers, matrix = examples(labels)
    found = fit_paper(given, name).probabilities(given.features).argmax(axis=1)
    assert (found == peer.fit(matrix, answers).predict(matrix)).all()


def test_logistic_regression_gives_scikit_learns_probabilities():
    given, answers, matrix = examples()
    found = fit_logistic(given, penalty=2).probabilities(given.features)
    expected = LogisticRegression(C=0.5).fit(matrix, answers).predict_proba(matrix)
    assert found[:, [0, 2, 3]] == pytest.approx(expected, abs=0.02)
    assert not found[:, 1].any()


def test_a_coarse_answer_is_shared_out_as_the_exact_ones_are():
    right = np.array([[1, 0, 1, 0]] * 60 + [[0, 0, 1, 0]] * 20 + [[0, 0, 0, 1]] * 20, bool)
    features = Features.of(pl.DataFrame({"x": ["same"] * 100}))
    model = fit_logistic(Examples(features, LABELS, right, np.ones(100, np.float32)), 0.1)
    assert model.probabilities(features)[0] == pytest.approx([0, 0, 0.8, 0.2], abs=0.02)


def test_three_neighbours_vote():
    given, answers, matrix = examples()
    nearest = (np.argsort(((matrix - row) ** 2).sum(axis=1), kind="stable")[:3] for row in matrix)
    expected = [Counter(answers[rows]).most_common(1)[0][0] for rows in nearest]
    assert fit_paper(given, "knn").probabilities(given.features).argmax(axis=1).tolist() == expected


def test_the_baseline_gives_a_word_its_most_frequent_label():
    words = Features.of(pl.DataFrame({"word": [*"xxxyzzzzzzz"]}))
    right = np.eye(4, dtype=bool)[[2, 2, 0, 3, *[0] * 7]]
    model = fit_paper(Examples(words, LABELS, right, np.ones(11, np.float32)), "baseline")
    asked = Features.of(pl.DataFrame({"word": [*"xyz?"]}))
    assert model.probabilities(asked).argmax(axis=1).tolist() == [2, 3, 0, 0]


def test_f1_leaves_out_what_is_no_answer():
    gold, found = np.random.default_rng(2).integers(0, 4, (2, 200))
    expected = f1_score(gold, found, labels=[1, 2, 3], average="micro")
    score, count = f1(*(pl.Series(answers).replace(0, None) for answers in (gold, found)))
    assert (score, count) == (pytest.approx(expected), np.count_nonzero(gold))


def test_paths_through_a_forest_and_the_words_between():
    random = np.random.default_rng(3)
    heads = [
        None if row % 12 == 0 else int(random.integers(row // 12 * 12, row)) for row in range(36)
    ]
    tree = nx.DiGraph((-1 if head is None else head, row) for row, head in enumerate(heads))
    ends = list(itertools.combinations_with_replacement(range(36), 2))
    pairs = pl.DataFrame(ends, dict.fromkeys("ab", pl.UInt32), orient="row")
    paths = tree_paths(pl.Series(heads, dtype=pl.UInt32), pairs).rows()
    for (a, b), found in zip(ends, paths, strict=True):
        meeting = nx.lowest_common_ancestor(tree, a, b)
        ways = [nx.shortest_path(tree, meeting, end)[1:] for end in (a, b)]
        assert found == tuple(x for way in ways for x in (len(way), way[0] if way else None))

    inner = [(n, h) for n, (a, b) in enumerate(ends) for h in heads[a + 1 : b] if h is not None]
    assert between(pl.Series(heads), pairs).rows() == inner


@pytest.mark.parametrize("neighbours", [False, True])
def test_every_pair_of_a_sentence_is_related_up_to_the_limit(neighbours):
    sentences = [n for n in range(40) for _ in range(7)] + [41] * (MAX_RELATED + 2)
    events = pl.DataFrame({"sentence": sentences, "text": 0}).with_row_index("row")
    pairs = event_pairs(events, neighbours)
    gaps = Counter(sentences[b] - sentences[a] for a, b in pairs["a", "b"].rows())
    assert gaps.pop(0) == 40 * 21 + MAX_RELATED * (MAX_RELATED - 1) // 2 + 1
    assert list(gaps) == [1] * neighbours
