"""Calibrating a network, so that of the pairs given .8, four in five are right."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

from verbgraph.kg.relations.learned.features import SCARCITY, FeatureRows
from verbgraph.kg.relations.learned.labels import LEARNED
from verbgraph.kg.relations.learned.likeness import UNKNOWN
from verbgraph.kg.relations.learned.matrices import Values
from verbgraph.kg.relations.learned.network import Network


@dataclass(frozen=True)
class Calibration:
    """Each relation's log-odds become a odds + b + c scarcity + d unknown.

    The last two are features of a verb, and are summed over the pair's two.
    """

    fits: Values  # [a, b, c or d; relation]
    picks: Values  # [feature; c or d]: 1 at that feature, and 0 at the others

    def applied(self, network: Network) -> Network:
        """Two more hidden units carry the features, so the result is a network like any other."""
        slopes, shifts, *weights = self.fits
        return replace(
            network,
            hidden=np.column_stack([network.hidden, np.tile(self.picks, (2, 1))]),
            hidden_bias=np.concatenate([network.hidden_bias, np.zeros(len(weights))]),
            output=np.vstack([network.output * slopes, *weights]),
            output_bias=network.output_bias * slopes + shifts,
        )


def calibration(
    network: Network, rows: FeatureRows, truth: Values, lowest: float = 0
) -> Calibration:
    """Fit to pairs that the network never saw, where it gives a probability of `lowest` or more."""
    odds = network.log_odds(rows.values)
    picks = np.equal.outer(rows.names, [SCARCITY, UNKNOWN]).astype(float)
    doubts = np.broadcast_to((rows.values @ picks).sum(axis=0), (*odds.shape[:2], 2))
    fits = []
    for relation in range(len(LEARNED)):
        own, right = odds[..., relation], truth[..., relation]
        likely = own >= logit(lowest)
        fits.append(platt_scaling(own[likely], doubts[likely], right[likely]))
    return Calibration(np.transpose(fits), picks)


def platt_scaling(odds: Values, doubts: Values, truth: Values) -> Values:
    """Fit a, b and w of p = 1 / (1 + exp(-(a odds + b + w · doubts))).

    A prior keeps few examples from moving them far from 1, 0 and 0.
    """

    def loss(fit: Values) -> float:
        scaled = fit[0] * odds + fit[1] + doubts @ fit[2:]
        prior = 10 * (fit[0] - 1) ** 2 + 2 * (fit[1:] ** 2).sum()
        return float((np.logaddexp(0, scaled) - truth * scaled).sum() + prior)

    return np.asarray(minimize(loss, np.eye(2 + doubts.shape[1])[0]).x)
