"""Finding the page numbers and running heads in text that was once on pages."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from verbgraph.loaders.raw.wrapping import ENDS_A_SENTENCE

# Four digits on a line of their own are more often a year.
_PAGE_NUMBER = re.compile(r"[-\N{EN DASH}\N{EM DASH}\[ ]*\d{1,3}[-\N{EN DASH}\N{EM DASH}\] ]*")
_NUMBER = re.compile(r"\d+")
_AT_A_FORM_FEED = re.compile(r"(?<=\S)(?= *\f)")
_LONGEST_HEAD = 120
_FEWEST_LINES, _MOST_LINES = 10, 150  # of a page


class Margins:
    """A head is known by its repeats, so one object reads all the windows of a text."""

    def __init__(self) -> None:
        self._lines_of: dict[str, set[int]] = defaultdict(set)  # where each possible head stood
        self._numbered: set[str] = set()  # the heads that have the page's number in them

    def blank_out(self, lines: list[str], first: int) -> set[int]:
        """Turn the margins into spaces, and return the lines at which pages end.

        `first` is the number that the first of these lines has in the whole text.
        """
        # One page may end and the next begin on the same line.
        split = [_AT_A_FORM_FEED.split(line) if "\f" in line else [line] for line in lines]
        parts = [part for own in split for part in own]
        line_of = [number for number, own in enumerate(split) for _ in own]
        texts = [" ".join(part.split()) for part in parts]
        numbers = {n for n, text in enumerate(texts) if _PAGE_NUMBER.fullmatch(text)}
        feeds = {n for n, part in enumerate(parts) if "\f" in part}
        blank(texts, numbers, filler="")
        places = [first + line for line in line_of]
        heads = self._heads_beside(numbers | feeds | ({0} if first == 0 else set()), texts, places)
        heads |= self._heads_with_numbers(texts)
        blank(parts, numbers | heads)
        remaining = iter(parts)
        lines[:] = ["".join(next(remaining) for _ in own) for own in split]
        return {line_of[n] for n in numbers | heads | feeds | {max(0, n - 1) for n in feeds}}

    def _heads_beside(self, page_ends: set[int], texts: list[str], places: list[int]) -> set[int]:
        """Find the short lines that stand first or last on three pages or more."""
        written = [n for n, text in enumerate(texts) if text]
        ends = (bisect_left(written, end) for end in page_ends)
        beside = {n for end in ends for n in written[max(0, end - 1) : end + 1]}
        usual = median(len(texts[n]) for n in written) if beside else 0
        found = {}
        for n in beside:
            stands_alone = "".join(texts[max(0, n - 1) : n + 2]) == texts[n]
            if (stands_alone or len(texts[n]) < 0.7 * usual) and _may_be_a_head(texts[n]):
                found[n] = self._lines_of[_wording(texts[n])]
                found[n].add(places[n])
        return {n for n, same in found.items() if len(same) > 2}

    def _heads_with_numbers(self, texts: list[str]) -> set[int]:
        """Find lines such as "12 The Mill". Text copied from a PDF shows its pages only so."""
        alike = defaultdict(list)
        for n, text in enumerate(texts):
            if (text[:1].isdecimal() or text[-1:].isdecimal()) and _may_be_a_head(text):
                # Any other number in a head, such as a year, is the same on each page.
                alike[_wording(text)].append((n, sum(map(int, _NUMBER.findall(text)))))
        self._numbered |= {wording for wording, own in alike.items() if _counts_pages(own)}
        return {n for wording in self._numbered & alike.keys() for n, _ in alike[wording]}


def blank(lines: list[str], numbers: Iterable[int], filler: str = " ") -> None:
    """Spaces keep the offsets of all other text."""
    for number in numbers:
        lines[number] = filler * len(lines[number])


def _may_be_a_head(text: str) -> bool:
    return len(text) < _LONGEST_HEAD and not ENDS_A_SENTENCE.search(text)


def _wording(text: str) -> str:
    return re.sub(r"[\d ]+", "", text)


def _counts_pages(found: list[tuple[int, int]]) -> bool:
    """Tell whether three of these `line, number` count up by one or two, at even distances."""
    lengths = [
        (line - earlier) / (page - before) if page - before in (1, 2) else 0
        for (earlier, before), (line, page) in pairwise(found)
    ]
    return any(
        _FEWEST_LINES <= a <= _MOST_LINES and abs(a - b) < a / 4 for a, b in pairwise(lengths)
    )
