"""A model: three classifiers, with all that their features need."""

from dataclasses import dataclass, field

import polars as pl

from verbgraph.kg.events import best_features, paper_features
from verbgraph.kg.events.classifiers import Classifier
from verbgraph.kg.events.encoding import Features, Matrix
from verbgraph.kg.events.language import Cues
from verbgraph.kg.events.vectors import NO_VECTORS, WordVectors

NO_EVENT = "NO_EVENT"


@dataclass(frozen=True)
class Recipe:
    """The choices that are made before training: the method, its classifier and its word lists."""

    lang: str
    method: str  # best or paper
    classifier: str  # logistic for best; svm, nb, knn or baseline for paper
    cues: Cues = field(default_factory=Cues)
    valence: dict[str, str] = field(default_factory=dict)  # each lemma's class
    vectors: WordVectors = NO_VECTORS

    def word_features(self, words: pl.DataFrame, rows: pl.Series) -> Features:
        if self.classifier == "baseline":
            return Features.of(words.select("word")[rows])
        if self.method == "paper":
            return paper_features.word_features(words, rows)
        return best_features.word_features(words, rows, self.vectors)

    def pair_features(self, words: pl.DataFrame, pairs: pl.DataFrame) -> Features:
        """`words` must have each event's `class`."""
        if self.classifier == "baseline":
            return Features.of(pairs.select(any=pl.col("a").is_not_null()))
        if self.method == "paper":
            return paper_features.pair_features(words, pairs)
        return best_features.pair_features(words, pairs, self.vectors)


@dataclass(frozen=True)
class EventModel:
    recipe: Recipe
    identifier: Classifier  # its labels are NO_EVENT, then EVENT
    classifier: Classifier  # the classes by priority, so that the higher wins a tie
    relator: Classifier  # decoding.RELATIONS

    def relation_probabilities(self, words: pl.DataFrame, pairs: pl.DataFrame) -> Matrix:
        return self.relator.probabilities(self.recipe.pair_features(words, pairs))

    @property
    def relates_across_sentences(self) -> bool:
        """Whether it was trained on pairs of every shape from adjacent sentences.

        A few such pairs prove nothing: they arise wherever the parser splits a labelled sentence.
        """
        shapes = self.relator.vocabulary.values.get("shape", [])
        return best_features.SHAPES_ACROSS_SENTENCES.issubset(shapes)
