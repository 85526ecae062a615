"""Fitting one classifier to examples."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, eye_array
from scipy.special import softmax
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from verbgraph.kg.events.classifiers import Classifier, Linear, Neighbours
from verbgraph.kg.events.encoding import Features, Matrix, Vocabulary

NEVER = -1000.0  # the bias of a label that no example has
_BIAS_INPUT = 4
_MIN_COUNT = 2
_NEGLIGIBLE = 0.02  # a value whose weights are all smaller is not stored
_SVM_COST = 0.1
_ITERATIONS = 150


@dataclass(frozen=True)
class Examples:
    features: Features
    labels: tuple[str, ...]
    right: NDArray[np.bool_]  # [example, label]. Several are right where annotation is coarse.
    weights: Matrix


def fit_logistic(examples: Examples, penalty: float) -> Linear:
    """Minimise -Σ weight · log Σ_right P(label) + penalty/2 · |W|²."""
    features, right = examples.features, examples.right
    vocabulary = Vocabulary.of(features, _MIN_COUNT)
    values, known = vocabulary.encode(features).tocsr(), len(vocabulary)
    # The last dimension is the bias's. It is large so that the penalty hardly bears on the bias.
    vectors = np.pad(features.vectors, [(0, 0), (0, 1)], constant_values=_BIAS_INPUT)
    picks = csr_array(eye_array(len(vectors), dtype=np.float32))[features.vector_rows]
    never = np.where(right.any(axis=0), 0, NEVER).astype(np.float32)
    shape = known + vectors.shape[1], len(examples.labels)

    def loss_and_slope(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = flat.reshape(shape).astype(np.float32)
        scores = values @ weights[:known] + picks @ (vectors @ weights[known:]) + never
        predicted = softmax(scores, axis=1) + np.float32(1e-20)
        mass = (predicted * right).sum(axis=1, keepdims=True)
        errors = (predicted - predicted * right / mass) * examples.weights[:, None]
        loss = -np.log(mass[:, 0], dtype=float) @ examples.weights + penalty / 2 * flat @ flat
        slope = np.vstack([values.T @ errors, vectors.T @ (picks.T @ errors)])
        return loss, slope.ravel() + penalty * flat

    options: Any = {"maxiter": _ITERATIONS, "ftol": 1e-6, "maxcor": 5}
    start = np.zeros(shape).ravel()
    found = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options=options)
    weights = found.x.reshape(shape)
    return _pruned(examples, vocabulary, weights[:-1], _BIAS_INPUT * weights[-1] + never)


def fit_paper(examples: Examples, classifier: str) -> Classifier:
    """Fit one of section 4's classifiers. They take one answer: the first that is right."""
    vocabulary = Vocabulary.of(examples.features, 1 if classifier == "baseline" else _MIN_COUNT)
    values, answers = vocabulary.encode(examples.features).tocsr(), examples.right.argmax(axis=1)
    seen = np.unique(answers)
    weights = np.zeros((len(vocabulary), len(examples.labels)))
    bias = np.full(len(examples.labels), NEVER)
    if classifier == "baseline" or len(seen) < 2 or not len(vocabulary):
        weights, bias = _most_frequent(values, np.eye(len(examples.labels))[answers])
    elif classifier == "knn":
        return Neighbours(examples.labels, vocabulary, values, answers)
    elif classifier == "nb":
        bayes = MultinomialNB().fit(values, answers)
        weights[:, seen], bias[seen] = bayes.feature_log_prob_.T, bayes.class_log_prior_
    else:
        svm = LinearSVC(C=_SVM_COST, dual=True, max_iter=10_000, random_state=0)
        svm.fit(values, answers, examples.weights)
        sides = np.array([-1, 1] if len(seen) == 2 else 1)  # two labels share one hyperplane
        weights[:, seen], bias[seen] = svm.coef_.T * sides, svm.intercept_ * sides
    return _pruned(examples, vocabulary, weights, bias)


def _most_frequent(values: csr_array, answers: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Give a value its most frequent label, and any other the most frequent of all."""
    prior = (answers.sum(axis=0) + 1e-9) / (len(answers) + 1)
    counts = values.T @ answers
    return np.log(counts + prior) - np.log(prior), np.log(prior)


def _pruned(
    examples: Examples, vocabulary: Vocabulary, weights: NDArray[Any], bias: NDArray[Any]
) -> Linear:
    kept = np.abs(weights).max(axis=1) >= _NEGLIGIBLE
    kept[len(vocabulary) :] = True
    smaller = vocabulary.only(kept[: len(vocabulary)])
    return Linear(examples.labels, smaller, weights[kept].astype(np.float16), bias.astype("f"))
