"""Telling a hyphen that breaks a word from one that belongs to it, by how the text spells words."""

import re
from collections import Counter
from functools import cached_property

SOFT_HYPHENS = "\N{SOFT HYPHEN}\N{NOT SIGN}"  # OCR writes the second for the first
_HARD_HYPHENS = "-\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{DOUBLE OBLIQUE HYPHEN}"
HYPHENS = _HARD_HYPHENS + SOFT_HYPHENS

_LONGEST_WORD = 40
_WORD = re.compile(r"\w*")
_COMPOUND = re.compile(rf"\b(\w+)[{_HARD_HYPHENS}](?=(\w+))")
_PARTED = re.compile(rf"\b([^\W\d]+)[{_HARD_HYPHENS}](\s+)(?=([^\W\d]+))")
_LINE_BREAK = re.compile(r"[\n\f]")
# In "Ein- und Ausgang" the hyphen stands for a part that the second word supplies. Many English
# words end in "or" or "to", so those count only before another hyphen, as in "two- or three-way".
_AFTER_A_SHORTENED_WORD = re.compile(r"(and|und|oder|bzw|sowie|bis|als|i|ili)\b|(or|to)\s+\w+-\w")


class Spellings:
    """The words of a text. They are counted only once a hyphen needs them."""

    def __init__(self, text: str) -> None:
        self._text = text

    def between_parts(self, raw: str, hyphen: int, end: int) -> str | None:
        """Say what the hyphen and the white space up to `end` stand for.

        That is nothing in a broken word, the hyphen in a compound, and None between two words.
        """
        before = raw[max(0, hyphen - _LONGEST_WORD) : hyphen]
        left = _WORD.findall(before[::-1])[0][::-1]
        right = _WORD.findall(raw, end, end + _LONGEST_WORD)[0]
        if not left:
            return None
        if (mark := raw[hyphen]) in SOFT_HYPHENS:
            return ""
        alike = _are_alike(left, right)
        whole, hyphenated = self._count(left.lower(), right.lower())
        if alike and whole > hyphenated:
            return ""
        if _AFTER_A_SHORTENED_WORD.match(raw, end):
            return None
        if not _LINE_BREAK.search(raw, hyphen, end):
            return "" if alike and self._has_spaces_for_breaks else None
        # A word that has another hyphen, such as 500-year-old, is usually broken at one of them.
        after = raw[end + len(right) : end + len(right) + 2]
        has_another = before.endswith(mark + left) or re.fullmatch(rf"{mark}\w", after)
        is_compound = not alike or hyphenated or has_another or self._breaks_only_compounds
        return mark if is_compound else ""

    def _count(self, left: str, right: str) -> tuple[int, int]:
        """Count how often two parts stand within a line as one word, and with a hyphen."""
        return self._words[left + right], self._compounds[left, right]

    @cached_property
    def _words(self) -> Counter[str]:
        unparted = re.sub(rf"\b\w+[{HYPHENS}]\s+\w+", " ", self._text)
        return Counter(word[0].lower() for word in re.finditer(r"\w+", unparted))

    @cached_property
    def _compounds(self) -> Counter[tuple[str, str]]:
        return Counter((a.lower(), b.lower()) for a, b in _COMPOUND.findall(self._text))

    def _parted(self, by_a_break: bool) -> set[tuple[str, str]]:
        return {
            (left.lower(), right.lower())
            for left, space, right in _PARTED.findall(self._text)
            if bool(_LINE_BREAK.search(space)) == by_a_break
            and not _AFTER_A_SHORTENED_WORD.match(right)
        }

    @cached_property
    def _breaks_only_compounds(self) -> bool:
        """E-books and word processors break no word, but may end a line within twenty-five."""
        parted, broken, compounds = self._parted(by_a_break=True), 0, 0
        for parts in parted:
            whole, hyphenated = self._count(*parts)
            if whole > hyphenated:
                broken += 1
            elif hyphenated or all(self._words[part] for part in parts):
                compounds += 1
        return compounds > max(1, 3 * broken, len(parted) / 3)

    @cached_property
    def _has_spaces_for_breaks(self) -> bool:
        """Copying from a PDF may turn each line break into a space."""
        parted = self._parted(by_a_break=False)
        return sum(self._count(*parts)[0] > 0 for parts in parted) > max(1, len(parted) / 5)


def _are_alike(left: str, right: str) -> bool:
    """Unlike parts, as in HDZ-ov, COVID-19 and Nord-Amerika, are never one plain word."""
    if not (left[-1].isalpha() and right[0].isalpha()):
        return False
    return right.isupper() if left.isupper() and len(left) > 1 else not right[0].isupper()
