"""The workflow of the paper's Figure 1, from evidence to a classifier."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from verbgraph.kg.aspect.arrays import Ints, positions
from verbgraph.kg.aspect.classifier import Classifier, Labelled, least_squares_svm, svm
from verbgraph.kg.aspect.evidence import Evidence
from verbgraph.kg.aspect.features import verb_distances, verb_vectors
from verbgraph.kg.aspect.nouns import cluster_nouns, frequent_fillers, noun_vectors
from verbgraph.kg.aspect.samples import Text
from verbgraph.kg.aspect.settings import AspectSettings
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.kg.words.lexicon import Lexicon

CLASS_NAMES = pl.Series(list(ASPECT_CLASSES))


@dataclass(frozen=True)
class Study:
    """One method with its settings, on one corpus. Nothing here has seen a label."""

    evidence: Evidence
    lexicon: Lexicon
    text: Text
    similarities: pl.DataFrame | None  # of nouns, which then stand in for the text
    method: str
    settings: AspectSettings

    @cached_property
    def members(self) -> pl.DataFrame:
        """`slot, noun, count, cluster, weight` for each clustered noun."""
        fillers = frequent_fillers(self.evidence, self.lexicon)
        source = self.text if self.similarities is None else self.similarities
        vectors = noun_vectors(fillers, source, self.method, self.settings.context_words)
        return cluster_nouns(fillers, vectors, self.method, self.settings)

    def classifier(self, trainable: Ints) -> Classifier:
        """Make a classifier that can learn from any of the `trainable` rows."""
        if self.method == "paper":
            return svm(verb_vectors(self.evidence, self.members, self.settings.counting))
        columns = np.unique(trainable)
        return least_squares_svm(verb_distances(self.evidence, columns), columns)

    def labelled(self, labels: pl.DataFrame) -> Labelled:
        """Find the rows of `verb, aspect`, leaving out the verbs that the corpus lacks."""
        rows = positions(labels["verb"], self.evidence.verbs)
        return Labelled(rows, positions(labels["aspect"], CLASS_NAMES)).only(rows >= 0)
