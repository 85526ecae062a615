"""Step 8: the classifiers, and the probabilities that their scores stand for."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize, special
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC

from verbgraph.kg.aspect.arrays import Flags, Floats, Ints
from verbgraph.kg.schema.aspect import ASPECT_CLASSES

FOLDS = 10
# Chosen on the packs' model-labelled verbs. There, fixed values beat a search inside each fold.
_GAMMA, _PENALTY, _RIDGE, _BALANCE = 0.3, 3.0, 0.03, 0.25
# With fewer, a verb's class would follow the genre of the corpus; more would cost accuracy.
_FEW_USES = 50


class Labelled(NamedTuple):
    rows: Ints  # of the evidence
    classes: Ints  # places in ASPECT_CLASSES

    def only(self, which: Flags) -> "Labelled":
        return Labelled(self.rows[which], self.classes[which])

    def plus(self, other: "Labelled") -> "Labelled":
        return Labelled(np.r_[self.rows, other.rows], np.r_[self.classes, other.classes])


NONE_LABELLED = Labelled(np.zeros(0, int), np.zeros(0, int))

# Learns from some verbs, and scores each class for others. A class never seen scores -inf.
Classifier = Callable[[Labelled, Ints], Floats]


def svm(vectors: Floats) -> Classifier:
    """The paper's SVM, with the kernel exp(-gamma |x - y|² / the training verbs' variance)."""

    def classify(train: Labelled, test: Ints) -> Floats:
        found = np.full((len(test), len(ASPECT_CLASSES)), -np.inf)
        seen = np.unique(train.classes)
        if len(seen) == 1:
            found[:, seen] = 0
            return found
        variance = vectors[train.rows].var(axis=0).sum() or 1.0
        model = SVC(C=_PENALTY, gamma=_GAMMA / variance)
        margins = model.fit(vectors[train.rows], train.classes).decision_function(vectors[test])
        found[:, seen] = np.c_[-margins, margins] if len(seen) == 2 else margins
        return found

    return classify


def least_squares_svm(distances: Floats, columns: Ints) -> Classifier:
    """scores = K(test, train) (K(train, train) + ridge I)⁻¹ Y, with K = 1 + exp(-gamma distance).

    Y marks each verb's class with (the class's share) ** -balance, which lifts the small classes.
    `distances` run from every verb to the rows `columns`, which are sorted and may be trained on.
    """
    kernel = 1 + np.exp(-_GAMMA * distances)

    def classify(train: Labelled, test: Ints) -> Floats:
        own = np.searchsorted(columns, train.rows)
        shares = np.bincount(train.classes)[train.classes] / len(own)
        targets = np.eye(len(ASPECT_CLASSES))[train.classes] * shares[:, None] ** -_BALANCE
        system = kernel[np.ix_(train.rows, own)] + _RIDGE * np.eye(len(own))
        found = kernel[np.ix_(test, own)] @ linalg.cho_solve(linalg.cho_factor(system), targets)
        return np.where(targets.any(axis=0), found, -np.inf)

    return classify


def combined(by_corpus: Classifier, by_pack: Classifier, uses: Ints, in_pack: Flags) -> Classifier:
    """scores = w (the corpus's scores) + (1 - w) (the pack's), with w = uses / (uses + 50) / 2.

    Each learns from the verbs that it knows, and decides alone on a verb that the other lacks.
    """

    def classify(train: Labelled, test: Ints) -> Floats:
        weight = np.where(in_pack[test], uses[test] / (uses[test] + _FEW_USES) / 2, 1)
        found = np.zeros((len(test), len(ASPECT_CLASSES)))
        for classifier, known, share in (
            (by_corpus, uses > 0, weight),
            (by_pack, in_pack, 1 - weight),
        ):
            own, asked = train.only(known[train.rows]), share > 0
            if len(own.rows) and asked.any():
                scores = classifier(own, test[asked])
                found[asked] += share[asked, None] * np.nan_to_num(scores, neginf=0)
        return np.where(np.isin(range(len(ASPECT_CLASSES)), train.classes), found, -np.inf)

    return classify


def stratified_folds(classes: Ints, seed: int) -> list[Ints]:
    """Return the places of each fold's verbs, with each class spread evenly over the folds."""
    folds = min(FOLDS, np.bincount(classes).max())
    if folds < 2:
        return list(np.arange(len(classes))[:, None])
    with warnings.catch_warnings(action="ignore"):  # of small classes, which the step names itself
        splits = StratifiedKFold(folds, shuffle=True, random_state=seed).split(classes, classes)
        return [test for _, test in splits]


def held_out(
    classifier: Classifier,
    verbs: Labelled,
    also: Labelled = NONE_LABELLED,
    seed: int = 0,
) -> Floats:
    """Score each verb after training on the other folds, and on `also` less these verbs."""
    also = also.only(~np.isin(also.rows, verbs.rows))
    found = np.empty((len(verbs.rows), len(ASPECT_CLASSES)))
    for test in stratified_folds(verbs.classes, seed):
        others = verbs.only(~np.isin(verbs.rows, verbs.rows[test]))
        found[test] = classifier(others.plus(also), verbs.rows[test])
    return found


def calibration(scores: Floats, classes: Ints) -> Callable[[Floats], Floats]:
    """P = softmax(scores / T), with the T under which held-out scores predict best.

    The loss is Brier's, against Platt's target (n + 1) / (n + 2): no sample proves certainty.
    """
    sure = (len(classes) + 1) / (len(classes) + 2)
    targets = np.where(
        np.eye(len(ASPECT_CLASSES))[classes], sure, (1 - sure) / (len(ASPECT_CLASSES) - 1)
    )

    def probabilities(scores: Floats, log_t: float) -> Floats:
        return np.asarray(special.softmax(scores / np.exp(log_t), axis=1))

    def loss(log_t: float) -> float:
        return float(np.square(probabilities(scores, log_t) - targets).sum())

    return partial(probabilities, log_t=optimize.fminbound(loss, -4, 4))
