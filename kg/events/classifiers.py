"""Classifiers that have been trained. They are arrays, and need no scikit-learn to run."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from verbgraph.kg.events.encoding import Features, Matrix, Vocabulary

NEIGHBOURS = 3

_DISTANCES_AT_ONCE = 1 << 23


@dataclass(frozen=True)
class Linear:
    """A linear classifier. Naive Bayes, the SVM, logistic regression and the baselines are such."""

    labels: tuple[str, ...]
    vocabulary: Vocabulary
    weights: NDArray[np.float16]  # a row for each value of the vocabulary, then for each dimension
    bias: Matrix

    def probabilities(self, features: Features) -> Matrix:
        """P = softmax(xW + b)"""
        of_values, of_vectors = np.split(self.weights.astype(np.float32), [len(self.vocabulary)])
        scores = self.vocabulary.encode(features) @ of_values + self.bias
        if len(of_vectors):
            scores += (features.vectors @ of_vectors)[features.vector_rows]
        return np.asarray(softmax(scores, axis=1), np.float32)


@dataclass(frozen=True)
class Neighbours:
    """k-NN by Euclidean distance. Of equally near examples, the earlier ones count."""

    labels: tuple[str, ...]
    vocabulary: Vocabulary
    examples: csr_array
    answers: NDArray[np.intp]  # each example's label

    def probabilities(self, features: Features) -> Matrix:
        """P(label) = its share of the k nearest examples. The nearest breaks a tie."""
        asked = self.vocabulary.encode(features).tocsr()
        sizes = self.examples.power(2).sum(axis=1)
        votes = np.zeros((len(features), len(self.labels)), np.float32)
        batches = 1 + len(features) * max(self.examples.shape) // _DISTANCES_AT_ONCE
        for rows in np.array_split(np.arange(len(features)), batches):
            # |x - y|² = |x|² + |y|² - 2xy, and |x|² is the same for every example y.
            distances = np.ascontiguousarray(
                sizes - 2 * (self.examples @ asked[rows].T.toarray()).T
            )
            for rank in range(min(NEIGHBOURS, len(self.answers))):
                nearest = distances.argmin(axis=1)
                votes[rows, self.answers[nearest]] += 1 - rank / 1000
                distances[np.arange(len(rows)), nearest] = np.inf
        return np.asarray(votes / votes.sum(axis=1, keepdims=True), np.float32)


Classifier = Linear | Neighbours
