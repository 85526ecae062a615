"""Finding a pack's patterns in a token table.

A match grows outwards from the pattern's rarest cue word, for all its occurrences at once. That
finds every pair of verbs that fits, where a regular expression would stop at the first.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.patterns import FIRST, GAP, SECOND
from verbgraph.kg.words.tokens import as_written, folded

Indices = NDArray[np.intp]
_X, _Y, _START, _END = range(4)  # the columns of a partial match


def match_patterns(tokens: pl.DataFrame, pack: LanguagePack) -> pl.DataFrame:
    """Return `sentence, verb1, pattern, verb2, distance`, a row for each hit.

    `pattern` indexes `pack.patterns`. A sentence counts once for each pattern and pair.
    """
    text = _Text(tokens, pack)
    found = [
        (index, text.find(spelling, pattern.not_after))
        for index, pattern in enumerate(pack.patterns)
        for spelling in pattern.spellings
    ]
    found = found or [(0, np.zeros((0, _END + 1), np.intp))]  # a pack may have no pattern
    matches = np.concatenate([rows for _, rows in found])
    x, y = matches[:, _X], matches[:, _Y]
    hits = pl.DataFrame(
        {
            "sentence": text.sentence[x],
            "verb1": tokens["lemma"].gather(x),
            "pattern": np.repeat([index for index, _ in found], [len(rows) for _, rows in found]),
            "verb2": tokens["lemma"].gather(y),
            "distance": np.abs(x - y),
        }
    )
    return (
        hits.with_columns(folded("verb1"), folded("verb2"))
        .filter(pl.col("verb1") != pl.col("verb2"), *_allowed(pack))
        .group_by("sentence", "verb1", "pattern", "verb2")
        .agg(pl.col("distance").min())
    )


def _allowed(pack: LanguagePack) -> Iterator[pl.Expr]:
    for index, pattern in enumerate(pack.patterns):
        if pattern.without:
            barred = pl.any_horizontal(pl.col("verb1", "verb2").is_in(pattern.without))
            yield ~(barred & (pl.col("pattern") == index))


class _Text:
    """Tokens as the arrays that matching needs."""

    def __init__(self, tokens: pl.DataFrame, pack: LanguagePack) -> None:
        elements = {e for pattern in pack.patterns for s in pattern.spellings for e in s}
        guards = {word for pattern in pack.patterns for word in pattern.not_after}
        cues = sorted((elements | guards) - {FIRST, SECOND, GAP})
        self._codes = {cue: code for code, cue in enumerate(cues, 1)}
        spellings = {way: code for cue, code in self._codes.items() for way in as_written(cue)}
        columns = tokens.select(
            spelling=pl.col("form")
            .cast(pl.Enum(list(spellings)), strict=False)
            .to_physical()
            .fill_null(len(spellings)),
            is_verb=pl.col("word_class").eq_missing("verb"),
        )
        self.sentence = tokens["sentence"].to_numpy()
        self._cue = np.array([*spellings.values(), 0], np.uint16)[columns["spelling"].to_numpy()]
        self._is_verb = columns["is_verb"].to_numpy()
        self._max_gap = pack.max_gap
        cue_rows = np.flatnonzero(self._cue)
        cue_codes = self._cue[cue_rows]
        self._rows_of = {cue: cue_rows[cue_codes == code] for cue, code in self._codes.items()}

    def find(self, elements: Sequence[str], not_after: Sequence[str]) -> Indices:
        cues = (index for index, element in enumerate(elements) if element in self._codes)
        anchor = min(cues, key=lambda index: len(self._rows_of[elements[index]]))
        matches = np.repeat(self._rows_of[elements[anchor]][:, None], 4, axis=1)
        matches = self._extend(matches, elements[anchor + 1 :], _END, 1)
        matches = self._extend(matches, elements[:anchor][::-1], _START, -1)
        for word in not_after:
            start = matches[:, _START]
            matches = matches[~self._holds(word, start - 1, start)]
        return matches

    def _extend(
        self, matches: Indices, elements: Sequence[str], edge: int, direction: int
    ) -> Indices:
        reach = 1
        for element in elements:
            if not len(matches):
                break
            if element == GAP:
                reach += self._max_gap
                continue
            origin = matches[:, [edge]]
            rows = origin + direction * np.arange(1, reach + 1)
            kept, step = np.nonzero(self._holds(element, rows, origin))
            matches = matches[kept]
            matches[:, edge] = rows[kept, step]
            if element in (FIRST, SECOND):
                matches[:, _X if element == FIRST else _Y] = matches[:, edge]
            reach = 1
        return matches

    def _holds(self, element: str, rows: Indices, origin: Indices) -> NDArray[np.bool_]:
        """Flag the rows that hold `element`, inside the sentence of their origin."""
        safe = rows.clip(0, len(self.sentence) - 1)
        is_verb = element in (FIRST, SECOND)
        fits = self._is_verb[safe] if is_verb else self._cue[safe] == self._codes[element]
        inside = (safe == rows) & (self.sentence[safe] == self.sentence[origin])
        return np.asarray(fits & inside)
