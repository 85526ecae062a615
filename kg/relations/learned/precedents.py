"""The labelled pairs that an inferred edge rests on.

They are found in the model when a lookup asks, so a release stores nothing for them. A lookup must
start quickly, so this module does without Polars and SciPy.
"""

import hashlib
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from verbgraph.kg.lang import languages_with_vectors, load_pack
from verbgraph.kg.relations.learned import (
    CLOSE_VERBS,
    MODEL_FILE,
    SOURCES,
    VECTORS_FILE,
    fold_of,
    lot,
)
from verbgraph.kg.schema.verbs import RELATIONS

MOST = 3


class Precedents:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / MODEL_FILE) as model:
            columns = [model[name].tolist() for name in ("verb1", "relation", "verb2")]
        self._labelled: dict[tuple[str, str], set[str]] = defaultdict(set)
        for first, relation, second in zip(*columns, strict=True):
            self._labelled[first, relation].add(second)
            if relation in RELATIONS and RELATIONS[relation].symmetric:
                self._labelled[second, relation].add(first)
        with np.load(folder / VECTORS_FILE) as vectors:
            self._lemmas = vectors["lemmas"].tolist()
            rows = [vectors[source].astype(np.float32) for source in SOURCES]
        units = [own / np.linalg.norm(own, axis=1, keepdims=True).clip(1e-9) for own in rows]
        self._rows = np.hstack(units) / len(units) ** 0.5
        self._places = {lemma: place for place, lemma in enumerate(self._lemmas)}

    def of(self, verb1: str, relation: str, verb2: str) -> list[tuple[str, str]]:
        """Return the closest pairs that have this relation, of those that the analogies used."""
        fold = _fold(verb1, verb2)
        firsts, seconds = self._near(verb1, fold), self._near(verb2, fold)
        closeness = {
            (first, second): firsts[first] + seconds[second]
            for first in firsts
            for second in seconds.keys() & self._labelled.get((first, relation), ())
            if _fold(first, second) != fold
        }
        ranked = sorted(closeness, key=lambda pair: (-round(closeness[pair], 4), pair))
        # Two similar verbs are each other's neighbours, so a pair can come up from both ends.
        distinct = {frozenset(pair): pair for pair in reversed(ranked)}
        return [pair for pair in ranked if distinct[frozenset(pair)] == pair][:MOST]

    def _near(self, verb: str, fold: int) -> dict[str, float]:
        """Give the cosine of the verb, its closest verbs, and those labelled similar to it."""
        similar = self._labelled.get((verb, "similarity"), ())
        near = {other: 0.0 for other in similar if _fold(verb, other) != fold}
        if verb in self._places:
            cosines = self._rows @ self._rows[self._places[verb]]
            closest = np.argsort(-cosines, kind="stable")[: CLOSE_VERBS + 1]
            known = near.keys() & self._places.keys() | {self._lemmas[place] for place in closest}
            near |= {other: float(cosines[self._places[other]]) for other in known}
        return near | {verb: 1.0}


@cache
def of_model(lang: str, checksum: str) -> Precedents | None:
    """Return None unless the release was built with the model that its pack has now."""
    if lang not in languages_with_vectors():
        return None
    folder = load_pack(lang).folder
    own = hashlib.sha256((folder / MODEL_FILE).read_bytes()).hexdigest()
    return Precedents(folder) if checksum == f"sha256:{own}" else None


def _fold(verb1: str, verb2: str) -> int:
    return int(fold_of(lot(verb1), lot(verb2)))
