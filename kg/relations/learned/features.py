"""The pairs worth scoring, and a row of features for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.relations.learned import CLOSE_VERBS, SOURCES, fold_of, spelling
from verbgraph.kg.relations.learned.analogy import (
    Knowledge,
    Translations,
    analogy_features,
    close_verbs,
    label_graphs,
    usage_analogies,
)
from verbgraph.kg.relations.learned.corpus import CorpusEvidence
from verbgraph.kg.relations.learned.labels import LEARNED, PAIR, both_ways
from verbgraph.kg.relations.learned.likeness import Likeness
from verbgraph.kg.relations.learned.matrices import (
    Features,
    Places,
    Values,
    Verbs,
    row_products,
    strongest,
)

# How little is known of the first verb: 1 / (1 + its labels), and twice that if it has no vectors.
SCARCITY = "analogies: scarcity"
_BY_ANALOGY = {"similarity": 35, "antonymy": 30, "intensity": 8, "happens-before": 15}
_BY_SPELLING = 15
# For a verb that the pack knows, the other signals already find nearly all of these partners.
_BY_USAGE, _BY_USAGE_ALONE = 5, 25


@dataclass(frozen=True)
class FeatureRows:
    names: list[str]  # each is `group: feature`
    values: Values  # [way, pair, feature]: from verb1 to verb2, then back

    def of(self, names: Sequence[str]) -> Values:
        if unknown := set(names) - set(self.names):
            raise InputError(
                f"The relation model needs a feature that this version lacks: {min(unknown)}.",
                "Upgrade verbgraph, or train the model again.",
            )
        if list(names) == self.names:
            return self.values
        return self.values[..., [self.names.index(name) for name in names]]


class PairFeatures:
    """Proposes pairs of a corpus's verbs, and computes their features."""

    def __init__(
        self,
        corpus: CorpusEvidence,
        own: Knowledge,
        others: Sequence[Knowledge],
        by_usage: bool = True,
    ) -> None:
        """With `by_usage`, a verb that the pack lacks takes its analogies from the verbs that it is
        used like. A model that was trained without usage vectors must not be given those."""
        self.corpus = corpus
        self.verbs = verbs = Verbs.of(corpus.verbs["lemma"], *own.labels.select(PAIR))
        self._vectors = own.vectors.for_verbs(verbs)
        self.likeness = Likeness(corpus.profiles, own.vectors, verbs, corpus.verbs["lemma"])
        self._alike = close_verbs(self.likeness.closest_known(CLOSE_VERBS))
        self._close = close_verbs(self._vectors.neighbours)
        if by_usage:
            self._close += self._alike.multiply(self.likeness.is_unknown[:, None]).tocsr()
        self._translations = Translations(self._vectors, others)
        self._trigrams = spelling.trigrams(verbs)
        self._lots = verbs.lots(0)
        labels = both_ways(own.labels)
        ends = [verbs.places(labels[end]) for end in PAIR]
        self._labels = labels.with_columns(
            spelling.compared(verbs, *ends)["alternation"], fold=self._fold(*ends)
        )

    def candidates(self) -> pl.DataFrame:
        """Return `verb1, verb2`: a bounded number of partners for each verb, from every signal."""
        verbs = self.verbs
        graphs = label_graphs(verbs, self._labels)
        found = self.corpus.candidates(verbs) + self._vectors.neighbours
        found += self.likeness.closest(_BY_USAGE)
        found += self.likeness.closest(_BY_USAGE_ALONE).multiply(self.likeness.is_unknown[:, None])
        found += strongest(spelling.families(verbs), _BY_SPELLING)
        # Two steps never use the pair's own label, as no verb is its own neighbour.
        near = graphs["similarity"] + self._close * 3
        for name in LEARNED:
            likely = near @ graphs[name] + graphs[name] @ near.T
            likely += self._translations.related(name) * 3
            found += strongest(likely + likely.T, _BY_ANALOGY[name])
        first, second = sparse.triu(found + found.T, 1).nonzero()
        pairs = pl.DataFrame({"verb1": verbs.lemmas[first], "verb2": verbs.lemmas[second]})
        return self.in_corpus(pairs).sort(PAIR)

    def in_corpus(self, pairs: pl.DataFrame) -> pl.DataFrame:
        listed = self.corpus.verbs["lemma"].implode()
        return pairs.filter(pl.all_horizontal(pl.col(PAIR).is_in(listed)))

    def rows(self, pairs: pl.DataFrame) -> FeatureRows:
        columns = {
            f"{group}: {name}": values.astype(np.float32, copy=False)
            for group, found in self._groups(*(self.verbs.places(pairs[end]) for end in PAIR))
            for name, values in found.items()
        }
        values = np.stack(list(columns.values()), axis=1)
        return FeatureRows(list(columns), values.reshape(2, len(pairs), len(columns)))

    def _groups(self, one: Places, other: Places) -> Iterator[tuple[str, Features]]:
        """Yield a group at a time, so that only one is held in double precision."""
        verbs, corpus = self.verbs, self.corpus
        first, second = np.concatenate([one, other]), np.concatenate([other, one])
        yield "patterns", corpus.pattern_features(verbs, first, second)
        yield "links", corpus.link_features(verbs, first, second)
        yield "distribution", corpus.distribution_features(verbs, first, second)
        spelt = spelling.compared(verbs, first, second)
        alternations, analogies, of_alike = self._from_other_labels(first, second, spelt)
        # Pretrained vectors take verbs that look alike for close ones. This tells when they may.
        overlap = np.tile(row_products(self._trigrams, self._trigrams, one, other), 2)
        yield "spelling", spelling.shape_features(spelt) | alternations | {"overlap": overlap}
        yield "vectors", self._vectors.features(first, second)
        yield "analogies", analogies
        yield "usage", self.likeness.features(first, second) | of_alike
        yield "translations", self._translations.features(first, second)

    def folds(self, pairs: pl.DataFrame) -> Places:
        return self._fold(*(self.verbs.places(pairs[end]) for end in PAIR))

    def _fold(self, first: Places, second: Places) -> Places:
        return np.asarray(fold_of(self._lots[first], self._lots[second]))

    def _from_other_labels(
        self, first: Places, second: Places, spelt: pl.DataFrame
    ) -> tuple[Features, Features, Features]:
        """Use only the labels outside a pair's fold, so that no pair ever sees its own."""
        groups: tuple[Features, Features, Features] = ({}, {}, {})
        folds = self._fold(first, second)
        unknown = np.where(self._vectors.joined(SOURCES).any(axis=1), 1, 2)
        for fold in np.unique(folds).tolist() or [0]:
            own, labels = np.flatnonzero(folds == fold), self._labels.filter(pl.col("fold") != fold)
            graphs = label_graphs(self.verbs, labels)
            scarcity = unknown / (1 + sum(graph.sum(axis=1) for graph in graphs.values()))
            parts = (
                spelling.alternation_features(spelt[own], labels),
                analogy_features(graphs, self._close, first[own], second[own])
                | {"scarcity": scarcity[first[own]]},
                usage_analogies(graphs, self._alike, first[own], second[own]),
            )
            for group, part in zip(groups, parts, strict=True):
                for name, values in part.items():
                    group.setdefault(name, np.zeros(len(first), np.float32))[own] = values
        return groups
