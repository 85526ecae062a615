"""Calibrating a network, so that of the pairs given .8, four in five are right."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit
from verbgraph.kg.relations.learned.features import SCARCITY, FeatureRows
from verbgraph.kg.relations.learned.labels import LEARNED
from verbgraph.kg.relations.learned.matrices import Values
from verbgraph.kg.relations.learned.network import Network


@dataclass(frozen=True)
class Calibration:
    """Each relation's log-odds become a odds + b + c scarcity, with both verbs' scarcity summed."""

    fits: Values  # [a, b or c; relation]
    scarcity: Values  # 1 at that feature, and 0 at the others

    def applied(self, network: Network) -> Network:
        """One more hidden unit carries the scarcity, so the result is a network like any other."""
        slopes, shifts, for_scarcity = self.fits
        return replace(
            network,
            hidden=np.column_stack([network.hidden, np.tile(self.scarcity, 2)]),
            hidden_bias=np.concatenate([network.hidden_bias, [0]]),
            output=np.vstack([network.output * slopes, for_scarcity]),
            output_bias=network.output_bias * slopes + shifts,
        )


def calibration(
    network: Network, rows: FeatureRows, truth: Values, lowest: float = 0
) -> Calibration:
    """Fit to pairs that the network never saw, where it gives a probability of `lowest` or more."""
    odds = network.log_odds(rows.values)
    feature = (np.array(rows.names) == SCARCITY).astype(float)
    scarcity = np.broadcast_to((rows.values @ feature).sum(axis=0), odds.shape[:2])
    fits = []
    for relation in range(len(LEARNED)):
        own, right = odds[..., relation], truth[..., relation]
        likely = own >= logit(lowest)
        fits.append(platt_scaling(own[likely], scarcity[likely], right[likely]))
    return Calibration(np.transpose(fits), feature)


def platt_scaling(odds: Values, scarcity: Values, truth: Values) -> Values:
    """Fit a, b and c of p = 1 / (1 + exp(-(a odds + b + c scarcity))).

    A prior keeps few examples from moving them far from 1, 0 and 0.
    """

    def loss(fit: Values) -> float:
        scaled = fit[0] * odds + fit[1] + fit[2] * scarcity
        prior = 10 * (fit[0] - 1) ** 2 + 2 * fit[1] ** 2 + 2 * fit[2] ** 2
        return float((np.logaddexp(0, scaled) - truth * scaled).sum() + prior)

    return np.asarray(minimize(loss, np.array([1.0, 0.0, 0.0])).x)
