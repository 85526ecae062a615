"""Plain text or JSONL as passages: runs of paragraphs that are parsed and cached as one."""

import itertools
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.corpus.formats import Raw
from verbgraph.loaders.corpus.sources import Source
from verbgraph.loaders.text import BLOCK_BYTES, too_long, undecodable

PASSAGE_CHARACTERS = 30_000

_LINES_JUDGED = 200
_NARROWEST_WRAPPED_LINE, _WIDEST_WRAPPED_LINE = 35, 130
_SENTENCE_END = re.compile(r"[.!?…:]\W*$")
_LINE_END = re.compile(r"\r\n|\r|\n")


class Paragraph(NamedTuple):
    line: int
    text: str  # a newline in it is one in the file
    document: str | None = None  # the id of the document that it opens
    date: str | None = None


Passage = list[Paragraph]


def passages(source: Source, text_field: str) -> Iterator[Passage]:
    lines = ((number, line.strip()) for number, line in enumerate(_lines(source), 1))
    if source.format is Raw.JSONL:
        units: Iterable[Passage] = (
            _record(line, number, source.name, text_field) for number, line in lines if line
        )
    else:
        units = ([paragraph] for paragraph in _paragraphs(lines))
    passage: Passage = []
    held = 0
    for unit in units:
        passage += unit
        held += sum(len(paragraph.text) for paragraph in unit)
        if held >= PASSAGE_CHARACTERS:
            yield passage
            passage, held = [], 0
    if passage:
        yield passage


def _lines(source: Source) -> Iterator[str]:
    line, rest = 1, b""
    for block, _ in source.blocks(BLOCK_BYTES):
        lines = (rest + block).splitlines(keepends=True) or [b""]
        if len(lines[0]) > BLOCK_BYTES:
            raise too_long(source.name, line, "the line", "Break it between sentences.")
        rest = lines.pop()
        yield from (_decoded(text, source.name, n) for n, text in enumerate(lines, line))
        line += len(lines)
    yield _decoded(rest, source.name, line)


def _decoded(line: bytes, file: str, number: int) -> str:
    try:
        return _clean(line.decode())
    except UnicodeDecodeError as error:
        raise undecodable(file, number, error) from error


def _clean(text: str) -> str:
    # A byte order mark or a soft hyphen would hide the word that it is in.
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").replace("\xad", ""))


def _paragraphs(lines: Iterator[tuple[int, str]]) -> Iterator[Paragraph]:
    """A line is a paragraph, unless the text was wrapped to a width."""
    opening = list(itertools.islice(lines, _LINES_JUDGED))
    wrapped = is_wrapped([text for _, text in opening if text])
    held: list[str] = []
    size = 0
    for number, text in itertools.chain(opening, lines, [(0, "")]):
        if text:
            first = number - len(held)
            held.append(text)
            size += len(text)
        full = size > PASSAGE_CHARACTERS * (1 if _SENTENCE_END.search(text[-9:]) else 2)
        if held and (full or not text or not wrapped):
            yield Paragraph(first, "\n".join(held))
            held, size = [], 0


def is_wrapped(lines: list[str]) -> bool:
    """Wrapped lines are of middling length, and most of them stop in the middle of a sentence."""
    long = sum(len(line) > _WIDEST_WRAPPED_LINE for line in lines)
    ended = sum(bool(_SENTENCE_END.search(line[-9:])) for line in lines)
    filled = sum(len(line) >= _NARROWEST_WRAPPED_LINE for line in lines)
    return long * 20 <= len(lines) < filled * 2 and ended * 5 < len(lines) * 3


def _record(line: str, number: int, file: str, text_field: str) -> Passage:
    try:
        record: Any = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{file}:{number}: the line is not JSON: {getattr(error, 'msg', 'it is too large')}.",
            'Write one object a line, such as {"text": "..."}.',
        ) from error
    fields = {key.lower(): value for key, value in record.items()} if type(record) is dict else {}
    text = fields.get(text_field.lower(), 0)
    if not isinstance(text, str | None):
        raise InputError(
            f"{file}:{number}: the line is not an object with text in the field '{text_field}'.",
            f"Name the field with `text_field=`. It has: {', '.join(fields)[:200] or 'none'}.",
        )
    # JSON can spell half of a surrogate pair, which is not text.
    text, name, date = (
        _clean(str(value or "").encode(errors="replace").decode())
        for value in (text, fields.get("id") or f"{file}:{number}", fields.get("date"))
    )
    parts = enumerate(part.strip() for part in _LINE_END.split(text))
    paragraphs = [Paragraph(number, p.text.replace("\n", " ")) for p in _paragraphs(parts)]
    return [p._replace(document=name, date=date or None) for p in paragraphs[:1]] + paragraphs[1:]
