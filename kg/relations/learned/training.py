"""From labelled pairs to a calibrated network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.optimize import minimize

from kg.relations.learned.analogy import Knowledge
from kg.relations.learned.features import Pairs
from kg.relations.learned.labels import LEARNED, PAIR, both_ways
from kg.relations.learned.matrices import Values, Verbs
from kg.relations.learned.network import Network, fitted
from kg.relations.learned.usage import Usage
from kg.relations.splits import checksum_byte

# These are shares of 256, as a byte of a hash chooses them.
_HELD_OUT, _UNLABELLED, _WITHOUT_VECTORS = 51, 24, 8


@dataclass(frozen=True)
class Examples:
    pairs: pl.DataFrame  # verb1, verb2, held_out
    names: list[str]
    values: Values  # [way, pair, feature]
    truth: Values  # [way, pair, relation]


def examples(usage: Usage, own: Knowledge, others: Sequence[Knowledge]) -> Examples:
    """Describe the corpus's judged pairs, and some again as if one verb were new to the model."""
    judged = own.labels.filter("judged")
    known = Pairs(usage, own, others)
    ends = judged.select(verb1=pl.min_horizontal(PAIR), verb2=pl.max_horizontal(PAIR))
    pairs = known.in_corpus(ends).unique().sort(PAIR)

    verbs = Verbs.of(usage.verbs["lemma"])
    lemmas, lots = verbs.lemmas, verbs.lots(1)
    new = pl.any_horizontal(pl.col(PAIR).is_in(lemmas.filter(lots < _UNLABELLED).implode()))
    vectors = own.vectors.without(lemmas.filter(lots < _WITHOUT_VECTORS))
    less = Pairs(usage, Knowledge(own.labels.filter(~new), vectors), others)

    rows, again = known.rows(pairs), less.rows(pairs.filter(new))
    pairs = pl.concat([pairs, pairs.filter(new)]).with_columns(
        held_out=checksum_byte(2) < _HELD_OUT
    )
    values = np.concatenate([rows.values, again.values], axis=1)
    return Examples(pairs, rows.names, values, answers(pairs, judged))


def answers(pairs: pl.DataFrame, labels: pl.DataFrame) -> Values:
    """Return [way, pair, relation]: 1 where the labels have it."""
    stated = both_ways(labels).select(pl.concat_str(*PAIR, "relation", separator="\t"))
    columns = [
        pl.concat_str(*ends, pl.lit(name), separator="\t")
        .is_in(stated.to_series().implode())
        .alias(f"{ends} {name}")
        for ends in (PAIR, PAIR[::-1])
        for name in LEARNED
    ]
    found = pairs.select(columns).to_numpy().reshape(len(pairs), 2, len(LEARNED))
    return found.swapaxes(0, 1).astype(float)


def trained(languages: Sequence[Examples]) -> list[Network]:
    """Fit one network to all languages, and calibrate it for each.

    The calibration is that of a first network, on the fifth of the pairs that it did not see.
    """
    values = np.concatenate([own.values for own in languages], axis=1)
    truth = np.concatenate([own.truth for own in languages], axis=1)
    seen = ~pl.concat(own.pairs["held_out"] for own in languages).to_numpy()
    first, final = fitted(values[:, seen], truth[:, seen]), fitted(values, truth)
    networks = []
    for own in languages:
        unseen = np.flatnonzero(own.pairs["held_out"].to_numpy())
        odds, right = first.log_odds(own.values[:, unseen]), own.truth[:, unseen]
        fits = [platt_scaling(odds[..., r], right[..., r]) for r in range(len(LEARNED))]
        networks.append(final.rescaled(*np.transpose(fits)))
    return networks


def platt_scaling(odds: Values, truth: Values) -> Values:
    """Fit a and b of p = 1 / (1 + exp(-(a odds + b))). A prior keeps few examples near 1 and 0."""

    def loss(fit: Values) -> float:
        scaled = fit[0] * odds + fit[1]
        prior = 10 * (fit[0] - 1) ** 2 + 2 * fit[1] ** 2
        return float((np.logaddexp(0, scaled) - truth * scaled).sum() + prior)

    return np.asarray(minimize(loss, np.array([1.0, 0.0])).x)
