"""Undoing what typesetting does to words: hyphens at line ends, ligatures and invisible marks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from verbgraph.loaders.raw.hyphens import HYPHENS, Spellings

_INVISIBLE = r"\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_LIGATURES = r"\ufb00-\ufb06\u0132\u0133\u017f\u01c4-\u01cc"  # with ij, the long s, dž, lj and nj
_CONTROLS = r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
_TO_MEND = re.compile(rf"[{HYPHENS}]\s+(?=\w)|[{_INVISIBLE}{_LIGATURES}{_CONTROLS}]")
_BROKEN_WORD = re.compile(r"\0\S*")
# From Hebrew and Arabic to Khmer, a zero-width mark may belong to the spelling, or part words.
_SPELT_WITH_MARKS = re.compile(r"[\u0590-\u1cff][\u200b-\u200d]")


class Edit(NamedTuple):
    start: int
    end: int
    new: str


@dataclass(frozen=True)
class Cleaned:
    raw: str
    edits: list[Edit]

    @property
    def text(self) -> str:
        return self._edited(self.edits)

    @property
    def text_in_lines(self) -> str:
        """Keep the number of lines: a word that was broken is whole on its first line."""
        marked = [
            edit._replace(new=edit.new + "\0" * self.raw.count("\n", edit.start, edit.end))
            for edit in self.edits
        ]
        return _BROKEN_WORD.sub(_with_breaks_last, self._edited(marked)) if marked else self.raw

    def _edited(self, edits: list[Edit]) -> str:
        parts, done = [], 0
        for start, end, new in edits:
            parts += [self.raw[done:start], new]
            done = end
        return "".join(parts) + self.raw[done:]

    def origins(self) -> NDArray[np.int64]:
        """Return, for each character of `text`, the offset in `raw` of the one it came from."""
        copies = np.ones(len(self.raw) + 1, np.int64)
        for start, end, new in self.edits:
            copies[start:end] = 0
            copies[start] = len(new)
        return np.repeat(np.arange(len(copies)), copies)[:-1]


def clean(raw: str, spellings: Spellings) -> Cleaned:
    """`spellings` are those of the text around `raw`."""
    return Cleaned(raw, list(_edits(raw, spellings)))


def _with_breaks_last(word: re.Match[str]) -> str:
    return word[0].replace("\0", "") + "\n" * word[0].count("\0")


def _edits(raw: str, spellings: Spellings) -> Iterator[Edit]:
    for found in _TO_MEND.finditer(raw):
        (start, end), character = found.span(), found[0][0]
        if end > start + 1:
            if (kept := spellings.between_parts(raw, start, end)) is not None:
                yield Edit(start + len(kept), end, "")
            elif character == "\N{SOFT HYPHEN}":
                yield Edit(start, start + 1, "")
        elif unicodedata.category(character) == "Cc":
            yield Edit(start, end, " ")
        elif character.isalpha():
            yield Edit(start, end, unicodedata.normalize("NFKC", character))
        elif not _SPELT_WITH_MARKS.fullmatch(raw, start - 1, end):
            yield Edit(start, end, "")
