"""The clean paragraphs of plain text, for `build` and `events` alike."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verbgraph.loaders.raw.cleaning import Cleaned, clean
from verbgraph.loaders.raw.hyphens import Spellings
from verbgraph.loaders.raw.margins import Margins, blank
from verbgraph.loaders.raw.wrapping import ENDS_A_SENTENCE, find_continued

PARAGRAPH_CHARACTERS = 30_000

# A line's neighbours show how the text is laid out. So many are looked at together.
_WINDOW_LINES, _WINDOW_CHARACTERS, _LINES_AHEAD = 1_000, 200_000, 100
# In lower case, these words are more likely a line of a text about Project Gutenberg.
_BOOK_STARTS = re.compile(
    r"\W*(?=[SE])(?i:START OF (THE|THIS) (COPYRIGHTED )?PROJECT GUTENBERG|END\W+THE SMALL PRINT)"
)
_BOOK_ENDS = re.compile(r"\W*(?=E)(?i:(END OF|ENDE DIESES) (THE |THIS )?PROJE[CK]T GUTENBERG)")
_NAMES_THE_PROJECT = re.compile(r"(?i:PROJE[CK]T GUTENBERG)|SMALL PRINT")
_LICENCE_ENDS = "to hear about new eBooks"
_HEADER_LINES = 50


class Prose(NamedTuple):
    line: int  # the first of its lines, counted from 0
    cleaned: Cleaned


def read_prose(lines: Iterable[str]) -> Iterator[Prose]:
    """A paragraph's raw text is its lines, joined by newlines. What is left out becomes spaces."""
    window: list[str] = []
    margins = Margins()
    page_ends: set[int] = set()
    first = 0
    for more, is_last in _without_licence(_windows(lines)):
        window += more
        page_ends |= margins.blank_out(window, first)
        stripped = [line.strip() for line in window]
        spellings, done = Spellings("\n".join(stripped)), len(window)
        for start, end in _paragraph_spans(stripped, find_continued(stripped, page_ends)):
            # What lies near the window's end is judged again, with the lines that follow it.
            if not is_last and end > len(window) - min(_LINES_AHEAD, len(window) // 4 + 1):
                done = start
                break
            yield Prose(first + start, clean("\n".join(window[start:end]), spellings))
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
            if _NAMES_THE_PROJECT.search(line):
                if _BOOK_STARTS.match(line):
                    start = max(0, number - _HEADER_LINES) if header is None else header
                    # A long title runs on to a second line.
                    runs_on = "".join(lines[number + 1 : number + 2]).rstrip().endswith("***")
                    blank(lines, range(start, number + 1 + (runs_on and "*" not in line[-3:])))
                    header, in_licence = None, False
                elif _BOOK_ENDS.match(line):
                    in_licence = True
                elif header is None and not in_licence:
                    header = number
            if in_licence:
                blank(lines, [number])
                in_licence = _LICENCE_ENDS not in line
        yield lines, is_last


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
