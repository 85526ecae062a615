"""Matching verbs and senses across languages, in the space that the packs' vectors share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from verbgraph.kg.lang.vectors import PackVectors
from verbgraph.kg.usage.vectors import Dense, unit_rows

_CROWD = 10  # the nearest verbs by which a verb's crowding is measured
_FREQUENCY_BONUS = 0.012  # for each factor of e, since a common verb is the likelier translation
# A pack's vector blends a verb's senses, so it counts for a sense by this and half its share.
_OWN_WEIGHT = 0.5
_WORDS = 4


class Meaning(NamedTuple):
    """A whole verb, or one of its senses."""

    lemma: str
    headword: str
    sense: str | None = None
    words: str = ""


@dataclass(frozen=True)
class Meanings:
    """The verbs of a resource that have vectors, each followed by its senses."""

    entries: list[Meaning]
    vectors: Dense
    verbs: np.ndarray[Any, Any]  # the rows of the whole verbs
    frequencies: Dense  # of those verbs

    @classmethod
    def of(
        cls, verbs: Sequence[dict[str, Any]], known: PackVectors, sources: Sequence[str]
    ) -> "Meanings":
        """Each verb has its `lemma`, `frequency` and `senses`."""
        lemmas = pl.Series([verb["lemma"] for verb in verbs], dtype=pl.String)
        rows = known.of(lemmas)
        joined = unit_rows(np.hstack([rows[name] for name in sources]))
        vector_of = dict(zip(lemmas, joined, strict=True))
        entries: list[Meaning] = []
        vectors, starts, frequencies = [], [], []
        for verb in verbs:
            lemma = verb["lemma"]
            if not vector_of[lemma].any():
                continue
            starts.append(len(entries))
            frequencies.append(verb["frequency"] or 1)
            entries.append(Meaning(lemma, lemma))
            vectors.append(vector_of[lemma])
            for sense in verb["senses"]:
                words = ", ".join((sense["words"] or ())[:_WORDS])
                entries.append(Meaning(lemma, sense["headword"], sense["number"], words))
                near = np.zeros(joined.shape[1])
                for other, score in sense["similar"]:
                    near += score * vector_of[other]
                own = (_OWN_WEIGHT + sense["share"] / 2) * vector_of[lemma]
                vectors.append(own + unit_rows(near[None])[0])
        matrix = unit_rows(np.reshape(vectors, (-1, joined.shape[1])))
        return cls(entries, matrix, np.array(starts, int), np.array(frequencies, float))


class Matcher:
    """Ranks the verbs of one resource as counterparts of the meanings of another."""

    def __init__(self, own: Meanings, other: Meanings) -> None:
        self._own, self._other = own, other
        self._targets = other.vectors[other.verbs]
        # Some vectors are near everything. Taking their crowding off is Conneau et al.'s CSLS.
        cosines = self._targets @ own.vectors[own.verbs].T
        most = min(_CROWD, len(own.verbs))
        crowding = np.partition(cosines, -most, axis=1)[:, -most:].mean(axis=1)
        self._bonus = _FREQUENCY_BONUS * np.log(other.frequencies) - crowding / 2

    def best(self, row: int, most: int) -> list[tuple[Meaning, float]]:
        """Return the best verbs for a row of `own`, with their cosines.

        For a sense, each is given as its nearest sense, if it has any.
        """
        other, vector = self._other, self._own.vectors[row]
        cosines = self._targets @ vector
        ends = [*other.verbs[1:], len(other.entries)]
        found = []
        for verb in np.argsort(-(cosines + self._bonus).round(6), kind="stable")[:most]:
            chosen, end = other.verbs[verb], ends[verb]
            if self._own.entries[row].sense and chosen + 1 < end:
                chosen += 1 + np.argmax(other.vectors[chosen + 1 : end] @ vector)
            found.append((other.entries[chosen], round(float(cosines[verb]), 3)))
        return found
