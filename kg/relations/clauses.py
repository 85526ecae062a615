"""Each verb of a token table with its clause: its place in the tree, small words and arguments."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.words.tokens import LINKING_WORDS, TokenTable, as_written, is_one_of

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

NONE = -1
_LONGEST_COORDINATION = 16
_CUE_DEPTH = 2  # "na" hangs on "kraju", which hangs on the verb


class Clauses:
    """Arrays with an entry for each verb, in corpus order. Verbs refer to others by that index."""

    def __init__(self, table: TokenTable, cues: Sequence[str], negations: Sequence[str]) -> None:
        self._tokens = tokens = table.tokens
        self.rows = np.flatnonzero(self._is("word_class", "verb"))
        self.sentence = tokens["sentence"].to_numpy()[self.rows]
        self.lemma = tokens["lemma"].gather(self.rows)
        # Both end in an extra NONE, so that what is above a root is again nothing.
        self._head: Indices = np.append(table.clause_heads().cast(pl.Int64).fill_null(NONE), NONE)
        self._verb_at = np.full(len(self._head), NONE)
        self._verb_at[self.rows] = np.arange(len(self.rows))

        self.governor = self._verb_at[self._head[self.rows]]
        self.is_root = self._head[self.rows] == NONE
        self.is_complement = self._is("role", "complement")[self.rows]
        self.is_conjunct = self._is("role", "conjunct")[self.rows]
        self.coordination = self._first_conjuncts()

        linking = self._is("word_class", *LINKING_WORDS)
        self.connective = self._first_child(linking & ~self._is("role", "particle"))
        self.subject, self.object = (
            self._first_child(self._is("role", role)) for role in ("subject", "object")
        )
        self._cues = self._find_cues(sorted({*cues, *negations}))
        self.negated = np.zeros(len(self.rows), bool)
        adverbs = self._is("word_class", "adverb", "particle") & self._is("role", "modifier")
        for word in negations:
            rows = self._cues[word]
            adverbs[rows] = False
            verbs = self._verb_at[self._head[rows]]
            self.negated[verbs[verbs != NONE]] = True
        self.adverb = self._first_child(adverbs)

    def have(self, words: Sequence[str]) -> Flags:
        """Flag the verbs that have one of these cue words."""
        found = np.zeros(len(self.rows) + 1, bool)
        rows = np.concatenate([self._cues[word] for word in words])
        for _ in range(_CUE_DEPTH):
            rows = self._head[rows]
            found[self._verb_at[rows]] = True
            rows = rows[self._verb_at[rows] == NONE]
        return found[:-1]

    def column(self, name: str, rows: Indices) -> pl.Series:
        """Return a column of the token table at these rows, and null at NONE."""
        return self._tokens[name].gather(pl.Series(rows).set(pl.Series(rows == NONE), None))

    def _is(self, column: str, *values: str) -> Flags:
        return is_one_of(self._tokens[column], *values)

    def _first_conjuncts(self) -> Indices:
        own = np.arange(len(self.rows))
        step = np.where(self.is_conjunct & (self.governor != NONE), self.governor, own)
        for _ in range(_LONGEST_COORDINATION):
            own = step[own]
        return own

    def _first_child(self, wanted: Flags) -> Indices:
        rows = np.flatnonzero(wanted)
        verbs, children = self._verb_at[self._head[rows]], np.full(len(self.rows) + 1, NONE)
        children[verbs] = rows
        np.minimum.at(children, verbs, rows)
        return children[:-1]

    def _find_cues(self, cues: Sequence[str]) -> dict[str, Indices]:
        codes = {way: code for code, cue in enumerate(cues) for way in as_written(cue)}
        spelling = self._tokens["form"].cast(pl.Enum(list(codes)), strict=False).to_physical()
        rows = np.flatnonzero(spelling.is_not_null().to_numpy())
        found = np.array([*codes.values()], int)[spelling.drop_nulls().to_numpy()]
        return {cue: rows[found == code] for code, cue in enumerate(cues)}
