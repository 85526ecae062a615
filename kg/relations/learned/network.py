"""The classifier: a few small networks of one hidden layer, whose log-odds are averaged.

It reads a pair's features in both directions, and answers for each direction and relation.
"""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from verbgraph.kg.relations.learned.features import FeatureRows
from verbgraph.kg.relations.learned.labels import LEARNED
from verbgraph.kg.relations.learned.matrices import Values
from verbgraph.kg.schema.verbs import RELATIONS

SEEDS = range(5)  # one for each member
HIDDEN = 48
EPOCHS = 20
PENALTY = 1.0
SYMMETRIC = np.array([RELATIONS[name].symmetric for name in LEARNED])
_FEWEST_ROWS_SEEN = 60_000
_BLOCK_PAIRS = 256  # so that a block's hidden layer stays in the processor's cache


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
        return np.concatenate([self._odds(sums) for _, sums in self._blocks(values)], axis=1)

    def probabilities(self, values: Values) -> Values:
        return np.asarray(expit(self.log_odds(values)))

    def effects(self, rows: FeatureRows) -> dict[str, Values]:
        """Return the log-odds that each group of features adds, against an unrelated pair's."""
        groups = np.array([name.partition(":")[0] for name in rows.names] * 2)
        members = {group: groups == group for group in groups.tolist()}
        weights = {group: self.hidden[own] for group, own in members.items()}
        usual = np.tile(self.usual.clip(*self.limits), 2)
        found: dict[str, list[Values]] = {group: [] for group in members}
        for inputs, sums in self._blocks(rows.values):
            odds, unusual = self._odds(sums), _both_ways(inputs) - usual
            # The sums are linear in the inputs, so a group's share can be taken out of them.
            for group, own in members.items():
                found[group].append(odds - self._odds(sums - unusual[..., own] @ weights[group]))
        return {group: np.concatenate(blocks, axis=1) for group, blocks in found.items()}

    def _blocks(self, values: Values) -> Iterator[tuple[Values, Values]]:
        """Yield the inputs and the hidden layer's sums, for a few pairs at a time."""
        # One way reads the two rows as (a, b) and the other as (b, a). Their sum and their
        # difference give both with half the multiplications.
        own, other = np.split(self.hidden, 2)
        for_sum, for_difference = (own + other) / 2, (own - other) / 2
        for block in np.array_split(values, values.shape[1] // _BLOCK_PAIRS + 1, axis=1):
            forth, back = inputs = block.clip(*self.limits).astype(float)
            shared = (forth + back) @ for_sum + self.hidden_bias
            opposed = (forth - back) @ for_difference
            yield inputs, np.stack([shared + opposed, shared - opposed])

    def _odds(self, sums: Values) -> Values:
        odds = np.maximum(sums, 0) @ self.output
        return np.asarray(np.where(SYMMETRIC, odds.mean(axis=0), odds) + self.output_bias)


def fit_network(values: Values, truth: Values, seeds: range = SEEDS) -> Network:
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
            for seed in seeds
        ]
    hidden = np.hstack([member.coefs_[0] for member in members]) / np.tile(spread, 2)[:, None]
    return Network(
        limits=np.array([flat.min(axis=0), flat.max(axis=0)]),
        usual=values[:, ~truth.any(axis=(0, 2))].mean(axis=(0, 1)),
        hidden=hidden,
        hidden_bias=np.hstack([m.intercepts_[0] for m in members]) - np.tile(mean, 2) @ hidden,
        output=np.vstack([member.coefs_[1] for member in members]) / len(seeds),
        output_bias=np.mean([member.intercepts_[1] for member in members], axis=0),
    )


def _both_ways(values: Values) -> Values:
    return np.concatenate([values, values[::-1]], axis=2)
