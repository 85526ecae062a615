"""Section 4: 10-fold cross-validation, and what its result is compared with."""

from collections.abc import Iterator

import numpy as np
from sklearn.metrics import cohen_kappa_score

from verbgraph.kg.aspect.arrays import Ints
from verbgraph.kg.aspect.classifier import Classifier, Labelled, held_out
from verbgraph.kg.schema.aspect import ASPECT_CLASSES


def cross_validate(classifier: Classifier, gold: Labelled, seeds: Labelled, repeats: int) -> Ints:
    """Return a confusion matrix for each repeat, of the true class by the predicted one."""
    confusions = np.zeros((repeats, len(ASPECT_CLASSES), len(ASPECT_CLASSES)), int)
    for repeat in range(repeats):
        guesses = held_out(classifier, gold, seeds, seed=repeat).argmax(axis=1)
        np.add.at(confusions[repeat], (gold.classes, guesses), 1)
    return confusions


def accuracy(confusion: Ints) -> float:
    return float(confusion.trace() / confusion.sum())


def kappa(confusion: Ints) -> float:
    return float(cohen_kappa_score(*confusion.nonzero(), sample_weight=confusion[confusion > 0]))


def majority(gold: Labelled) -> float:
    """The accuracy of always naming the largest class."""
    return float(np.bincount(gold.classes).max() / len(gold.classes))


def chance_accuracies(
    classifier: Classifier, gold: Labelled, seeds: Labelled, permutations: int
) -> Iterator[float]:
    """Cross-validate anew with the gold classes shuffled among the verbs."""
    random = np.random.default_rng(0)
    for _ in range(permutations):
        shuffled = Labelled(gold.rows, random.permutation(gold.classes))
        yield accuracy(cross_validate(classifier, shuffled, seeds, 1)[0])


def p_value(observed: float, by_chance: list[float]) -> float:
    """p = (1 + the shuffles that do as well) / (1 + the shuffles)."""
    return (1 + sum(value >= observed for value in by_chance)) / (1 + len(by_chance))
