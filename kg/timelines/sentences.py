"""Cutting a text into sentences where its annotation does not, so that a link can be quoted."""

import re
from itertools import pairwise

# A blank line, or a full stop before a capital. Short capitalised words such as "Mr." and initials
# are taken for abbreviations.
_BREAK = re.compile(
    r"""\n[ \t]*\n
    | [.!?] (?<!\b[A-Z]\.) (?<!\b[A-Z][a-z]\.) (?<!\b[A-Z][a-z]{2}\.)
      ["'”“»«)]* (?=\s+["`„“»«(]*(\w))""",
    re.VERBOSE,
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return each sentence's start and end. Only white space lies between them."""
    cuts = (found.end() for found in _BREAK.finditer(text) if not found[1] or found[1].isupper())
    spans = []
    for start, end in pairwise((0, *cuts, len(text))):
        if sentence := text[start:end].strip():
            first = text.index(sentence[0], start)
            spans.append((first, first + len(sentence)))
    return spans
