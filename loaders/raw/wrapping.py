"""Telling the line breaks that end a paragraph from those that a page's width made."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from verbgraph.loaders.raw.hyphens import HYPHENS

ENDS_A_SENTENCE = re.compile(r"[.!?…:。؟।]\W*$")

_NARROWEST_COLUMN, _LONG_LINE = 20, 35
_LONGEST_GAP = 30  # of empty lines within a paragraph, as between two pages
_LIKE_WIDTH = 0.8  # a line is as wide as another if it has this share of its length


def find_continued(lines: Sequence[str], page_ends: set[int]) -> set[int]:
    """Return the numbers of the lines whose paragraph goes on in the next line with text.

    A line is cut if it stops within a sentence and the next starts in lower case. Where many lines
    of one width are cut, the text was wrapped to that width, and all such lines go on. So a table
    of contents or a heading beside wrapped text changes nothing.

    `lines` are stripped. `page_ends` are the numbers of the empty ones that part two pages.
    """
    pairs = list(pairwise(number for number, line in enumerate(lines) if line))
    ended = {n for n, _ in pairs if ENDS_A_SENTENCE.search(lines[n][-9:])}
    in_capitals = sum(line.isupper() for line in lines) * 2 > len(pairs) + 1
    lower = {n for n, following in pairs if _starts_low(lines[following], in_capitals)}
    cut = {n for n in lower - ended if len(lines[n]) >= _NARROWEST_COLUMN and " " in lines[n]}
    every = {number for number, _ in pairs}
    widths, open_widths, cut_widths = (
        sorted(len(lines[n]) for n in own) for own in (every, every - ended, cut)
    )
    # In chat and transcripts any line may start in lower case, and only an even margin tells.
    has_capitals = len(ended & lower) * 3 < len(ended)
    is_double_spaced = sum(b > a + 1 for a, b in pairs if a in cut) > max(2, len(cut) / 2)

    def fills_the_width(number: int, following: int) -> bool:
        line, peers = lines[number], widths if number in ended else open_widths
        reach = len(line) + 1 + len(lines[following].partition(" ")[0])
        like = len(line) * _LIKE_WIDTH, reach / _LIKE_WIDTH
        cuts, total = (_count_between(own, *like) for own in (cut_widths, peers))
        return cuts > 0.3 * total and (has_capitals or cuts > 0.6 * len(cut))

    def continues(number: int, following: int) -> bool:
        line, gap = lines[number], range(number + 1, following)
        if len(gap) > _LONGEST_GAP:
            return False
        if line[-1] in HYPHENS and line[-2:-1].isalpha() and (number in lower or not gap):
            return True
        if gap and not is_double_spaced:
            goes_on = number not in ended and (number in lower or not page_ends.isdisjoint(gap))
            return goes_on and fills_the_width(number, following)
        if number in cut and has_capitals and not gap and len(line) >= _LONG_LINE:
            return True
        return bool(cut) and fills_the_width(number, following)

    return {number for number, following in pairs if continues(number, following)}


def _starts_low(line: str, in_capitals: bool) -> bool:
    """Any letter counts in a script without capitals, and in a text that has nothing else."""
    return line[0].isalpha() and (in_capitals or not line[0].isupper())


def _count_between(ordered: Sequence[int], lowest: float, highest: float) -> int:
    return bisect_right(ordered, highest) - bisect_left(ordered, lowest)
