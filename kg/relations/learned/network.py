"""The classifier: a few small networks of one hidden layer, whose log-odds are averaged.

It reads a pair's features in both directions, and answers for each direction and relation.
"""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from kg.relations.learned.features import Rows
from kg.relations.learned.labels import LEARNED
from kg.relations.learned.matrices import Values
from kg.schema.verbs import RELATIONS

MEMBERS = 5
HIDDEN = 48
EPOCHS = 20
PENALTY = 1.0
SYMMETRIC = np.array([RELATIONS[name].symmetric for name in LEARNED])
_FEWEST_ROWS_SEEN = 60_000
_BLOCK_PAIRS = 20_000


@dataclass(frozen=True)
class Network:
    """The members stand side by side as one wide layer."""

    limits: Values  # each feature's least and greatest value in training
    usual: Values  # each feature's mean over the unrelated pairs
    hidden: Values
    hidden_bias: Values
    output: Values
    output_bias: Values

    def log_odds(self, values: Values) -> Values:
        """Map [way, pair, feature] to [way, pair, relation]."""
        blocks = np.array_split(values, values.shape[1] // _BLOCK_PAIRS + 1, axis=1)
        inputs = (_both_ways(block.clip(*self.limits).astype(float)) for block in blocks)
        odds = np.concatenate(
            [(rows @ self.hidden + self.hidden_bias).clip(0) @ self.output for rows in inputs], 1
        )
        return np.asarray(np.where(SYMMETRIC, odds.mean(axis=0), odds) + self.output_bias)

    def probabilities(self, values: Values) -> Values:
        return np.asarray(expit(self.log_odds(values)))

    def effects(self, rows: Rows) -> dict[str, Values]:
        """Return the log-odds that each group of features adds, against an unrelated pair's."""
        groups = np.array([name.partition(":")[0] for name in rows.names])
        odds = self.log_odds(rows.values)
        return {
            group: odds - self.log_odds(np.where(groups == group, self.usual, rows.values))
            for group in dict.fromkeys(groups.tolist())
        }

    def rescaled(self, slopes: Values, shifts: Values) -> "Network":
        bias = self.output_bias * slopes + shifts
        return replace(self, output=self.output * slopes, output_bias=bias)


def fitted(values: Values, truth: Values) -> Network:
    """Learn from features [way, pair, feature] and answers [way, pair, relation]."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    flat = values.reshape(-1, values.shape[2])
    mean, spread = flat.mean(axis=0), flat.std(axis=0).clip(0.05)
    inputs = _both_ways((values - mean) / spread).reshape(len(flat), -1)
    answers = truth.reshape(len(flat), -1)
    # A small table needs more passes, as each is only a few steps.
    epochs = max(EPOCHS, _FEWEST_ROWS_SEEN // len(flat))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        members = [
            MLPClassifier([HIDDEN], alpha=PENALTY, max_iter=epochs, random_state=seed).fit(
                inputs, answers
            )
            for seed in range(MEMBERS)
        ]
    hidden = np.hstack([member.coefs_[0] for member in members]) / np.tile(spread, 2)[:, None]
    return Network(
        limits=np.array([flat.min(axis=0), flat.max(axis=0)]),
        usual=values[:, ~truth.any(axis=(0, 2))].mean(axis=(0, 1)),
        hidden=hidden,
        hidden_bias=np.hstack([m.intercepts_[0] for m in members]) - np.tile(mean, 2) @ hidden,
        output=np.vstack([member.coefs_[1] for member in members]) / MEMBERS,
        output_bias=np.mean([member.intercepts_[1] for member in members], axis=0),
    )


def _both_ways(values: Values) -> Values:
    return np.concatenate([values, values[::-1]], axis=2)
