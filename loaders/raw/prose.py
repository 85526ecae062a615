"""The clean paragraphs of plain text, for `build` and `events` alike."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from statistics import median
from typing import NamedTuple

from verbgraph.loaders.raw.cleaning import Cleaned, clean
from verbgraph.loaders.raw.wrapping import ENDS_A_SENTENCE, find_continued

PARAGRAPH_CHARACTERS = 30_000

# A line's neighbours show how the text is laid out. So many are looked at together.
_WINDOW_LINES, _WINDOW_CHARACTERS, _LINES_AHEAD = 1_000, 200_000, 100
# Four digits on a line of their own are more often a year.
_PAGE_NUMBER = re.compile(r"[-\N{EN DASH}\N{EM DASH}\[ ]*\d{1,3}[-\N{EN DASH}\N{EM DASH}\] ]*")
_BOOK_STARTS = re.compile(r"(?i)\W*(START OF (THE|THIS) PROJECT GUTENBERG|END\W+THE SMALL PRINT)")
_BOOK_ENDS = re.compile(r"(?i)\W*END OF (THE |THIS )?PROJECT GUTENBERG")
_LICENCE_ENDS = "to hear about new eBooks"
_HEADER_LINES, _LONGEST_HEAD = 50, 120


class Prose(NamedTuple):
    line: int  # the first of its lines, counted from 0
    cleaned: Cleaned


def read_prose(lines: Iterable[str]) -> Iterator[Prose]:
    """A paragraph's raw text is its lines, joined by newlines. What is left out becomes spaces."""
    window: list[str] = []
    heads: dict[str, set[int]] = {}
    page_ends: set[int] = set()
    first = 0
    for more, is_last in _without_licence(_windows(lines)):
        window += more
        page_ends |= _blank_page_margins(window, first, heads)
        stripped = [line.strip() for line in window]
        context, done = "\n".join(stripped), len(window)
        for start, end in _paragraph_spans(stripped, find_continued(stripped, page_ends)):
            # What lies near the window's end is judged again, with the lines that follow it.
            if not is_last and end > len(window) - min(_LINES_AHEAD, len(window) // 4 + 1):
                done = start
                break
            yield Prose(first + start, clean("\n".join(window[start:end]), context))
        window, first = window[done:], first + done
        page_ends = {number - done for number in page_ends if number >= done}


def _windows(lines: Iterable[str]) -> Iterator[tuple[list[str], bool]]:
    """Yield runs of lines, and whether each is the last."""
    window: list[str] = []
    size = 0
    for line in lines:
        if len(window) >= _WINDOW_LINES or size >= _WINDOW_CHARACTERS:
            yield window, False
            window, size = [], 0
        window.append(line)
        size += len(line)
    yield window, True


def _without_licence(windows: Iterable[tuple[list[str], bool]]) -> Iterator[tuple[list[str], bool]]:
    """Blank out what Project Gutenberg puts before and after a book."""
    in_licence = False
    for lines, is_last in windows:
        header = None  # the line at which Project Gutenberg is first named
        for number, line in enumerate(lines):
            if "GUTENBERG" in line or "Gutenberg" in line or "SMALL PRINT" in line:
                if _BOOK_STARTS.match(line):
                    start = max(0, number - _HEADER_LINES) if header is None else header
                    _blank(lines, range(start, number + 1))
                    header, in_licence = None, False
                elif _BOOK_ENDS.match(line):
                    in_licence = True
                elif header is None and not in_licence:
                    header = number
            if in_licence:
                _blank(lines, [number])
                in_licence = _LICENCE_ENDS not in line
        yield lines, is_last


def _blank_page_margins(lines: list[str], first: int, heads: dict[str, set[int]]) -> set[int]:
    """Blank out page numbers and running heads, and return the lines at which pages end.

    `heads` gathers, for the whole text, the lines on which each possible head has stood.
    """
    numbers = {n for n, line in enumerate(lines) if _PAGE_NUMBER.fullmatch(line.strip())}
    feeds = {number for number, line in enumerate(lines) if "\f" in line}
    _blank(lines, numbers)
    written = [number for number, line in enumerate(lines) if line.strip()]
    places = (bisect_left(written, end) for end in {-first, *numbers, *feeds})
    beside = {number for place in places for number in written[max(0, place - 1) : place + 1]}
    usual = median(len(lines[number]) for number in written) if beside else 0
    found = {}
    for number in beside:
        line, around = lines[number].strip(), lines[max(0, number - 1) : number + 2]
        stands_out = len(line) < 0.7 * usual or "".join(around).strip() == line
        if stands_out and len(line) < _LONGEST_HEAD and not ENDS_A_SENTENCE.search(line):
            found[number] = heads.setdefault(re.sub(r"[\d\s]+", "", line), set())
            found[number].add(first + number)
    repeated = {number for number, same in found.items() if len(same) > 2}
    _blank(lines, repeated)
    return numbers | repeated | feeds | {feed - 1 for feed in feeds}


def _blank(lines: list[str], numbers: Iterable[int]) -> None:
    for number in numbers:
        lines[number] = " " * len(lines[number])


def _paragraph_spans(lines: list[str], continued: set[int]) -> Iterator[tuple[int, int]]:
    """Yield the first line of each paragraph, and the one after its last."""
    start, size = 0, 0
    for number, line in enumerate(lines):
        if not line:
            continue
        start, size = (start if size else number), size + len(line)
        if number not in continued or (
            size > PARAGRAPH_CHARACTERS * (1 if ENDS_A_SENTENCE.search(line[-9:]) else 2)
        ):
            yield start, number + 1
            size = 0
