"""From labelled pairs to a calibrated network."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.calibration import calibration
from verbgraph.kg.relations.learned.corpus import CorpusEvidence
from verbgraph.kg.relations.learned.features import FeatureRows, PairFeatures
from verbgraph.kg.relations.learned.labels import LEARNED, PAIR, both_ways, distinct_pairs
from verbgraph.kg.relations.learned.matrices import Values, Verbs
from verbgraph.kg.relations.learned.network import Network, fit_network
from verbgraph.kg.relations.splits import checksum_byte, unordered

# These are shares of 256, as a byte of a hash chooses them.
_HELD_OUT, _UNLABELLED, _WITHOUT_VECTORS = 51, 24, 8


@dataclass(frozen=True)
class Examples:
    pairs: pl.DataFrame  # verb1, verb2, preferred
    names: list[str]
    values: Values  # [way, pair, feature]
    truth: Values  # [way, pair, relation]

    @property
    def rows(self) -> FeatureRows:
        return FeatureRows(self.names, self.values)

    def where(self, wanted: pl.Expr) -> "Examples":
        kept = np.flatnonzero(self.pairs.select(wanted).to_series().to_numpy())
        return Examples(self.pairs[kept], self.names, self.values[:, kept], self.truth[:, kept])


def examples(
    corpus: CorpusEvidence, own: Knowledge, others: Sequence[Knowledge], preferred: pl.DataFrame
) -> Examples:
    """Describe the corpus's judged pairs, and some again as if one verb were new to the model.

    Those that are also in `preferred` were labelled by the standard that the network should follow.
    """
    judged, known = own.labels.filter("judged"), PairFeatures(corpus, own, others)
    pairs = known.in_corpus(distinct_pairs(judged))
    less, new = with_new_verbs(corpus, own, others)
    rows, again = known.rows(pairs), less.rows(pairs.filter(new))
    pairs = pl.concat([pairs, pairs.filter(new)]).with_columns(
        preferred=unordered().is_in(preferred.select(unordered()).to_series().implode())
    )
    values = np.concatenate([rows.values, again.values], axis=1)
    return Examples(pairs, rows.names, values, answers(pairs, judged))


def with_new_verbs(
    corpus: CorpusEvidence, own: Knowledge, others: Sequence[Knowledge]
) -> tuple[PairFeatures, pl.Expr]:
    """Hide some verbs' labels, and a few's vectors. The expression picks those verbs' pairs."""
    verbs = Verbs.of(corpus.verbs["lemma"])
    lemmas, lots = verbs.lemmas, verbs.lots(1)
    new = pl.any_horizontal(pl.col(PAIR).is_in(lemmas.filter(lots < _UNLABELLED).implode()))
    vectors = own.vectors.without(lemmas.filter(lots < _WITHOUT_VECTORS))
    return PairFeatures(corpus, Knowledge(own.labels.filter(~new), vectors), others), new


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


def fit_to_languages(languages: Sequence[Examples]) -> Network:
    """Fit one network to all languages.

    Labellers differ in how much they accept. So it is told which labels are the preferred ones,
    and afterwards always answers as for those.
    """
    values = np.concatenate([own.values for own in languages], axis=1)
    truth = np.concatenate([own.truth for own in languages], axis=1)
    preferred = pl.concat(own.pairs["preferred"] for own in languages).to_numpy()
    flags = np.broadcast_to(preferred[:, None], (*values.shape[:2], 1))
    network = fit_network(np.concatenate([values, flags], axis=2), truth)
    flag = np.arange(2 * values.shape[2] + 2) % (values.shape[2] + 1) == values.shape[2]
    return replace(
        network,
        limits=network.limits[:, :-1],
        usual=network.usual[:-1],
        hidden=network.hidden[~flag],
        hidden_bias=network.hidden_bias + network.hidden[flag].sum(axis=0) * preferred.any(),
    )


def fit_and_calibrate(own: Examples) -> Network:
    """Fit a network to all pairs, and calibrate it.

    Calibration needs unseen pairs. So a trial network is fitted without a fifth of the preferred
    pairs, and the correction that it needs on those is applied to the final network.
    """
    held_out = pl.col("preferred") & (checksum_byte(2) < _HELD_OUT)
    first, unseen = fit_to_languages([own.where(~held_out)]), own.where(held_out)
    return calibration(first, unseen.rows, unseen.truth).applied(fit_to_languages([own]))
