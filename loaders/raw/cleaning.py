"""Undoing what typesetting does to words: hyphens at line ends, ligatures and invisible marks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_SOFT_HYPHENS = "\N{SOFT HYPHEN}\N{NOT SIGN}"  # OCR writes the second for the first
HYPHENS = "-\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{DOUBLE OBLIQUE HYPHEN}" + _SOFT_HYPHENS

_INVISIBLE = r"\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_LIGATURES = r"\ufb00-\ufb06\u0132\u0133\u017f\u01c4-\u01cc"  # with ij, the long s, dž, lj and nj
_CONTROLS = r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
_TO_MEND = re.compile(rf"[{HYPHENS}]\s+(?=\w)|[{_INVISIBLE}{_LIGATURES}{_CONTROLS}]")
_WORD, _BROKEN_WORD = re.compile(r"\w*"), re.compile(r"\0\S*")
_LONGEST_WORD = 40
# From Hebrew and Arabic to Khmer, a zero-width mark may belong to the spelling, or part words.
_SPELT_WITH_MARKS = re.compile(r"[\u0590-\u1cff][\u200b-\u200d]")
# In "Ein- und Ausgang" the hyphen stands for a part that the second word supplies.
_AFTER_A_SHORTENED_WORD = ("and", "und", "oder", "bzw", "sowie", "i", "ili")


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


def clean(raw: str, context: str) -> Cleaned:
    """`context` is the text around `raw`. It shows which words have a hyphen of their own."""
    return Cleaned(raw, list(_edits(raw, context)))


def _with_breaks_last(word: re.Match[str]) -> str:
    return word[0].replace("\0", "") + "\n" * word[0].count("\0")


def _edits(raw: str, context: str) -> Iterator[Edit]:
    for found in _TO_MEND.finditer(raw):
        (start, end), character = found.span(), found[0][0]
        if end > start + 1:
            yield from _rejoin(raw, start, end, context)
        elif unicodedata.category(character) == "Cc":
            yield Edit(start, end, " ")
        elif character.isalpha():
            yield Edit(start, end, unicodedata.normalize("NFKC", character))
        elif not _SPELT_WITH_MARKS.fullmatch(raw, start - 1, end):
            yield Edit(start, end, "")


def _rejoin(raw: str, hyphen: int, end: int, context: str) -> Iterator[Edit]:
    """Join the words on either side of a hyphen and white space, if they are one."""
    before = raw[max(0, hyphen - _LONGEST_WORD) : hyphen]
    left = _WORD.findall(before[::-1])[0][::-1]
    right = _WORD.findall(raw, end, end + _LONGEST_WORD)[0]
    breaks, mark = raw.count("\n", hyphen, end), raw[hyphen]
    is_soft = mark in _SOFT_HYPHENS
    if not left or (right in _AFTER_A_SHORTENED_WORD and not is_soft):
        if mark == "\N{SOFT HYPHEN}":
            yield Edit(hyphen, hyphen + 1, "")
        return
    alike = left[-1].isalpha() and right[0].isalpha()
    alike &= right.isupper() if left.isupper() and len(left) > 1 else not right[0].isupper()
    if breaks:
        # A word that has a hyphen elsewhere, such as 500-year-old, is broken only at its hyphens.
        beside = before.removesuffix(left)[-1:], raw[end + len(right) : end + len(right) + 2]
        is_compound = beside[0] == mark or bool(re.fullmatch(rf"{mark}\w", beside[1]))
        is_compound = is_compound or left + mark + right in context
        is_broken = is_soft or (alike and not is_compound)
        yield Edit(hyphen if is_broken else hyphen + 1, end, "")
    # Copying from a PDF may turn the line break into a space.
    elif is_soft or (alike and left + right in context):
        yield Edit(hyphen, end, "")
