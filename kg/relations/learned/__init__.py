"""`--method best`: one supervised model gives each relation of a pair its probability.

labels      the labelled pairs
vectors     a pack's pretrained verb vectors
matrices    verb-by-verb matrices, held sparse
corpus      features from the corpus: patterns, links and distribution
likeness    features from usage vectors, also for verbs that the pack lacks
spelling    features from prefixes and endings
analogy     features from the labels of neighbouring pairs, here and in other languages
features    the candidates, and their rows of features
network     the classifier
training    fitting it
calibration correcting its probabilities
model       the stored model
edges       from probabilities to candidate relations
backing     what the corpus has for each of them
precedents  the labelled pairs that an edge rests on, for `why`
"""

import hashlib
from typing import Any

from verbgraph.kg.lang.files import ENCODERS as ENCODERS
from verbgraph.kg.lang.files import SOURCES as SOURCES
from verbgraph.kg.lang.files import VECTORS_FILE as VECTORS_FILE

MODEL_FILE = "relation-model.npz"
CLOSE_VERBS = 10  # the neighbours by vector, whose labels serve a verb in analogies
FOLDS = 13


def lot(lemma: str, byte: int = 0) -> int:
    """Give a verb a number below 256 that depends on nothing but its lemma."""
    return hashlib.sha256(lemma.encode()).digest()[byte]


def fold_of(lot1: Any, lot2: Any) -> Any:
    """Return the fold of a pair from its verbs' lots, which may be numbers or arrays."""
    return (lot1 + lot2) % FOLDS
