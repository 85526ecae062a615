"""Features by analogy: how the two verbs' neighbours and translations are related in the labels.

If `purchase` is close to `buy`, and `buy` is labelled the opposite of `sell`, that speaks for
`purchase` being its opposite too.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from verbgraph.kg.relations.learned import CLOSE_VERBS, ENCODERS
from verbgraph.kg.relations.learned.labels import LEARNED, both_ways
from verbgraph.kg.relations.learned.matrices import (
    Features,
    Places,
    Sparse,
    Verbs,
    averaging,
    nearest,
    row_products,
    strongest,
)
from verbgraph.kg.relations.learned.vectors import Vectors
from verbgraph.kg.relations.settings import UNRELATED

_TRANSLATIONS = 5
# A neighbour's weight is this power of its cosine.
_SHARPNESS = 6
# Shares by analogy are mostly tiny, and a logarithm tells them apart.
_SMALL = 0.01


@dataclass(frozen=True)
class Knowledge:
    """What is known of a language's verbs before any corpus is read."""

    labels: pl.DataFrame
    vectors: Vectors


def label_graphs(verbs: Verbs, labels: pl.DataFrame) -> dict[str, Sparse]:
    """Return a matrix for each label. `labels` lists the undirected ones both ways."""
    return {name: verbs.matrix(labels.filter(relation=name)) for name in (*LEARNED, UNRELATED)}


def close_verbs(neighbours: Sparse) -> Sparse:
    return averaging(strongest(neighbours, CLOSE_VERBS).power(_SHARPNESS))


def usage_analogies(
    graphs: dict[str, Sparse], alike: Sparse, first: Places, second: Places
) -> Features:
    """Give each label's share between the second verb and those that are used like the first."""
    shares = {name: row_products(alike, graphs[name].T.tocsr(), first, second) for name in LEARNED}
    return {f"{name} of alike": np.log1p(share / _SMALL) for name, share in shares.items()}


def analogy_features(
    graphs: dict[str, Sparse], close: Sparse, first: Places, second: Places
) -> Features:
    """share = (N1 R N2ᵀ)[verb1, verb2], where R is a label and each N averages over neighbours."""
    similar = averaging(graphs["similarity"])
    near = averaging(similar + close)
    itself = sparse.eye_array(close.shape[0], format="csr")
    found: Features = {}
    for name, graph in graphs.items():
        of_similar, of_close, of_near = similar @ graph, close @ graph, near @ graph
        shares = {
            "of similar": (of_similar, itself),
            "of close": (of_close, itself),
            "to similar": (graph, similar),
            "to close": (graph, close),
            "between similar": (of_similar, similar),
            "between near": (of_near, near),
            "in common": (averaging(graph), graph),
        }
        if name == UNRELATED:
            shares = {way: shares[way] for way in ("of similar", "of close", "between near")}
        for way, (left, right) in shares.items():
            found[f"{name} {way}"] = np.log1p(row_products(left, right, first, second) / _SMALL)
        # A verb that often has a relation, or whose neighbours do, is likelier to have it again.
        for way, count in (("from", graph.sum(axis=1)), ("to", graph.sum(axis=0))):
            found[f"{name} {way}"] = np.log1p(count)[first]
            found[f"{name} {way} near"] = (near @ np.log1p(count))[first]
    return found


class Translations:
    """Other languages' labels, reached through each verb's nearest verbs in them."""

    def __init__(self, vectors: Vectors, others: Sequence[Knowledge]) -> None:
        own = vectors.joined(ENCODERS)
        self._languages = []
        self._fit = np.zeros(len(own))
        for other in others:
            verbs = Verbs.of(other.labels["verb1"], other.labels["verb2"])
            cosines = nearest(own, other.vectors.for_verbs(verbs).joined(ENCODERS), _TRANSLATIONS)
            graphs = label_graphs(verbs, both_ways(other.labels))
            self._languages.append((averaging(cosines.power(_SHARPNESS)), graphs))
            self._fit += cosines.max(axis=1).toarray() / len(others)

    def related(self, relation: str) -> Sparse:
        """Return T R Tᵀ, where T averages over translations, summed over the languages."""
        nothing = sparse.csr_array((len(self._fit), len(self._fit)))
        return sum((into @ graphs[relation] @ into.T for into, graphs in self._languages), nothing)

    def features(self, first: Places, second: Places) -> Features:
        names = ("same", *LEARNED, UNRELATED, *(f"{name} of similar" for name in LEARNED))
        shares = {name: np.zeros(len(first)) for name in names}
        for into, graphs in self._languages:
            further = into @ averaging(graphs["similarity"])
            reached = {"same": into, **{name: into @ graph for name, graph in graphs.items()}}
            reached |= {f"{name} of similar": further @ graphs[name] for name in LEARNED}
            for name, rows in reached.items():
                shares[name] += row_products(rows, into, first, second) / len(self._languages)
        return {"fit": self._fit[first]} | {n: np.log1p(s / _SMALL) for n, s in shares.items()}
