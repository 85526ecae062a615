"""The workflow of the paper's Figure 1, from evidence to a classifier."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from verbgraph.kg.aspect.arrays import Flags, Ints, Matrix, positions
from verbgraph.kg.aspect.classifier import Classifier, Labelled, combined, least_squares_svm, svm
from verbgraph.kg.aspect.evidence import Evidence
from verbgraph.kg.aspect.features import lexical_distances, verb_distances, verb_vectors
from verbgraph.kg.aspect.nouns import cluster_nouns, frequent_fillers, noun_vectors, type_nouns
from verbgraph.kg.aspect.settings import AspectSettings
from verbgraph.kg.aspect.text import Text
from verbgraph.kg.lang.vectors import PackVectors
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.kg.words.lexicon import Lexicon

CLASS_NAMES = pl.Series(list(ASPECT_CLASSES))


@dataclass(frozen=True)
class Study:
    """One method with its settings, on one corpus. Nothing here has seen a verb's label."""

    evidence: Evidence
    lexicon: Lexicon
    text: Text
    false_nouns: pl.Series  # words that are tagged as nouns, but are names or pronouns
    similarities: pl.DataFrame | None  # of nouns, which then stand in for the text
    noun_labels: pl.DataFrame  # word, label, basis: the pack's nouns and their types
    vectors: PackVectors
    examples: pl.Series  # verbs to learn from, even if the corpus lacks them
    method: str
    settings: AspectSettings

    @cached_property
    def fillers(self) -> pl.DataFrame:
        """`slot, noun, count` for the nouns to cluster. The paper's method takes every one."""
        fillers = frequent_fillers(self.evidence, self.lexicon)
        noun = pl.col("noun")
        # A single letter is an initial, an item's number or a mistagged preposition.
        is_false = noun.is_in(self.false_nouns.implode()) | noun.str.contains(r"^\p{Ll}$")
        return fillers if self.method == "paper" else fillers.filter(~is_false)

    @cached_property
    def noun_types(self) -> pl.DataFrame:
        """`word, label, basis` for the fillers that have a type."""
        return type_nouns(self.fillers, self.noun_vectors, self.evidence, self.noun_labels)

    @cached_property
    def members(self) -> pl.DataFrame:
        """`slot, noun, count, cluster, weight` for each clustered noun."""
        types = None
        if self.method != "paper" and self.similarities is None:
            words, labels = self.noun_types["word", "label"]
            types = self.fillers["noun"].replace_strict(words, labels, default=None)
        return cluster_nouns(self.fillers, self.noun_vectors, types, self.method, self.settings)

    @cached_property
    def verbs(self) -> pl.DataFrame:
        """`verb, count` for a classifier's rows: the corpus's verbs, then the others."""
        absent = pl.DataFrame({"verb": self.examples}).join(self.evidence.uses, "verb", "anti")
        absent = absent.filter(self.in_pack(absent["verb"])).sort("verb")
        return pl.concat([self.evidence.uses, absent.with_columns(count=pl.lit(0, pl.Int64))])

    def in_pack(self, verbs: pl.Series) -> Flags:
        """Tell which verbs the method has a pretrained vector for."""
        known = _lemmas(verbs).is_in(self.vectors.lemmas.implode()).to_numpy()
        return np.zeros_like(known) if self.method == "paper" else known

    def classifiers(self, trainable: Ints) -> tuple[Classifier, Classifier]:
        """Make the method's classifier, and one that knows only the corpus's verbs and evidence.

        They can learn from any of the `trainable` rows.
        """
        if self.method == "paper":
            return (svm(verb_vectors(self.evidence, self.members, self.settings.counting)),) * 2
        columns, (verbs, uses) = np.unique(trainable), self.verbs
        seen = columns[columns < len(self.evidence.uses)]
        by_corpus = least_squares_svm(verb_distances(self.evidence, seen), seen)
        lemmas = _lemmas(verbs)
        distances = lexical_distances(lemmas, self.vectors.of(lemmas), columns)
        by_pack = least_squares_svm(distances, columns)
        return combined(by_corpus, by_pack, uses.to_numpy(), self.in_pack(verbs)), by_corpus

    def labelled(self, labels: pl.DataFrame) -> Labelled:
        """Find the rows of `verb, aspect`, leaving out the verbs that nothing is known of."""
        rows = positions(labels["verb"], self.verbs["verb"])
        return Labelled(rows, positions(labels["aspect"], CLASS_NAMES)).only(rows >= 0)

    @cached_property
    def noun_vectors(self) -> Matrix:
        source = self.text if self.similarities is None else self.similarities
        return noun_vectors(self.fillers, source, self.method, self.settings.context_words)


def _lemmas(verbs: pl.Series) -> pl.Series:
    """Take away the white space that marks a stored model's verbs."""
    return verbs.str.strip_chars_start()
