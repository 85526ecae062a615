"""From labelled pairs to a calibrated network."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl

from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.calibration import calibration
from verbgraph.kg.relations.learned.corpus import CorpusEvidence
from verbgraph.kg.relations.learned.features import FeatureRows, PairFeatures
from verbgraph.kg.relations.learned.labels import LEARNED, PAIR, both_ways, distinct_pairs
from verbgraph.kg.relations.learned.matrices import Values, Verbs
from verbgraph.kg.relations.learned.network import SEEDS, Network, fit_network
from verbgraph.kg.relations.splits import checksum_byte, reserved, unordered

# These are shares of 256, as a byte of a hash chooses them.
_HELD_OUT = 51
# A round hides the labels of the verbs in its first range, and the vectors of those in its second.
FEW_LABELS = range(24), range(8)
UNKNOWN_VERBS = [(range(start, start + 40),) * 2 for start in (24, 64)]
_TAUGHT = 0.7  # the pairs that are drawn for a teacher in a round, for each judged pair
_TEACHER_SEEDS = range(2)


@dataclass(frozen=True)
class Examples:
    pairs: pl.DataFrame  # verb1, verb2, preferred
    names: list[str]
    values: Values  # [way, pair, feature]
    truth: Values  # [way, pair, relation]

    @property
    def rows(self) -> FeatureRows:
        return FeatureRows(self.names, self.values)

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(
            pl.concat(part.pairs for part in parts),
            parts[0].names,
            np.concatenate([part.values for part in parts], axis=1),
            np.concatenate([part.truth for part in parts], axis=1),
        )

    def where(self, wanted: pl.Expr) -> "Examples":
        kept = np.flatnonzero(self.pairs.select(wanted).to_series().to_numpy())
        return Examples(self.pairs[kept], self.names, self.values[:, kept], self.truth[:, kept])


@dataclass(frozen=True)
class Sources:
    """What the features of one language's pairs are made from."""

    corpus: CorpusEvidence
    own: Knowledge
    others: Sequence[Knowledge]

    @cached_property
    def known(self) -> PairFeatures:
        return PairFeatures(self.corpus, self.own, self.others)

    @cached_property
    def rounds(self) -> list[tuple[PairFeatures, pl.Expr]]:
        return [self.hiding(*lots) for lots in (FEW_LABELS, *UNKNOWN_VERBS)]

    def hiding(self, labels: range, vectors: range, byte: int = 1) -> tuple[PairFeatures, pl.Expr]:
        """Hide what is known of the verbs with these lots. The expression picks their pairs."""
        verbs = Verbs.of(self.corpus.verbs["lemma"])
        unlabelled, unknown = (
            verbs.lemmas.filter(np.isin(verbs.lots(byte), lots)) for lots in (labels, vectors)
        )
        new = pl.any_horizontal(pl.col(PAIR).is_in(unlabelled.implode()))
        less = Knowledge(self.own.labels.filter(~new), self.own.vectors.without(unknown))
        return PairFeatures(self.corpus, less, self.others), new


def judged_examples(sources: Sources, preferred: pl.DataFrame) -> Examples:
    """Describe the corpus's judged pairs, and some again with one of their verbs hidden.

    Those that are also in `preferred` were labelled by the standard that the network should follow.
    """
    judged = sources.own.labels.filter("judged")
    pairs = sources.known.in_corpus(distinct_pairs(judged)).with_columns(
        preferred=unordered().is_in(preferred.select(unordered()).to_series().implode())
    )
    parts = []
    for features, picked in [(sources.known, pl.lit(True)), *sources.rounds]:
        rows = features.rows(own := pairs.filter(picked))
        parts.append(Examples(own, rows.names, rows.values, answers(own, judged)))
    return Examples.joined(parts)


def with_taught(judged: Examples, sources: Sources, spared: pl.Expr) -> Examples:
    """Add pairs that are proposed for hidden verbs, labelled by a teacher that knows those verbs.

    Judged pairs were chosen for being likely. From them alone, a network would take any pair of an
    unknown verb for likely. The `spared` pairs get no label, nor do those reserved for testing.
    """
    teacher, random = fit_to_languages([judged], _TEACHER_SEEDS), np.random.default_rng(0)
    parts, labelled = [judged], judged.pairs.select(PAIR).unique()
    for features, new in sources.rounds[1:]:
        pairs = features.candidates().filter(new).join(labelled, PAIR, "anti").sort(PAIR)
        pairs = pairs[random.permutation(len(pairs))[: int(_TAUGHT * len(labelled))]]
        pairs = pairs.filter(~reserved(), ~spared).with_columns(preferred=True)
        chances = teacher.probabilities(sources.known.rows(pairs).values)
        drawn = random.random((1, len(pairs), 1)) < chances
        truth = np.maximum(drawn, answers(pairs, sources.own.labels))
        parts.append(Examples(pairs, judged.names, features.rows(pairs).values, truth))
    return Examples.joined(parts)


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


def fit_to_languages(languages: Sequence[Examples], seeds: range = SEEDS) -> Network:
    """Fit one network to all languages.

    Labellers differ in how much they accept. So it is told which labels are the preferred ones,
    and afterwards always answers as for those.
    """
    whole = Examples.joined(languages)
    values, preferred = whole.values, whole.pairs["preferred"].to_numpy()
    flags = np.broadcast_to(preferred[:, None], (*values.shape[:2], 1))
    network = fit_network(np.concatenate([values, flags], axis=2), whole.truth, seeds)
    flag = np.arange(2 * values.shape[2] + 2) % (values.shape[2] + 1) == values.shape[2]
    return replace(
        network,
        limits=network.limits[:, :-1],
        usual=network.usual[:-1],
        hidden=network.hidden[~flag],
        hidden_bias=network.hidden_bias + network.hidden[flag].sum(axis=0) * preferred.any(),
    )


def fit_and_calibrate(judged: Examples, sources: Sources) -> Network:
    """Fit a network to all pairs, and calibrate it.

    Calibration needs unseen pairs. So a trial network is fitted without a fifth of the preferred
    pairs, and the correction that it needs on those is applied to the final network.
    """
    held_out = pl.col("preferred") & (checksum_byte(2) < _HELD_OUT)
    seen, unseen = judged.where(~held_out), judged.where(held_out)
    own = with_taught(seen, sources, spared=checksum_byte(2) < _HELD_OUT)
    first = fit_to_languages([own])
    return calibration(first, unseen.rows, unseen.truth).applied(fit_to_languages([own, unseen]))
