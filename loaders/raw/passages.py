"""Plain text, JSONL or TEI as passages: runs of paragraphs that are parsed and cached as one."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.corpus.formats import Raw
from verbgraph.loaders.corpus.sources import Source
from verbgraph.loaders.raw.prose import read_prose
from verbgraph.loaders.raw.tei import MAX_TEI_BYTES, read_tei
from verbgraph.loaders.text import BLOCK_BYTES, decode_utf8, too_long

PASSAGE_CHARACTERS = 30_000

_LINE_END = re.compile(r"\r\n|\r|\n")
_LONGEST_VALUE = 1_000  # a longer field is another text, and not a fact about this one


@dataclass(frozen=True)
class Paragraph:
    line: int
    text: str  # a newline in it is one in the file
    document: str | None = None  # the id of the document that it opens
    date: str | None = None
    # It is not in the repr, which keys the cache, so that text without any keeps its stored parses.
    metadata: dict[str, str] = field(default_factory=dict, repr=False)


Passage = list[Paragraph]
Item = TypeVar("Item")


def passages(source: Source, text_field: str) -> Iterator[Passage]:
    if source.format is Raw.TEI:
        return _tei_passages(source)
    if source.format is Raw.JSONL:
        lines = ((n, line.lstrip("\ufeff").strip()) for n, line in enumerate(_lines(source), 1))
        return _gathered(_record(line, n, source.name, text_field) for n, line in lines if line)
    return _gathered([paragraph] for paragraph in _paragraphs(_lines(source)))


def in_batches(
    items: Iterable[Item], size: Callable[[Item], int], full: int
) -> Iterator[list[Item]]:
    """Close each batch as soon as its items' sizes add up to `full`."""
    batch: list[Item] = []
    held = 0
    for item in items:
        batch.append(item)
        held += size(item)
        if held >= full:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch


def characters(passage: Passage) -> int:
    return sum(len(paragraph.text) for paragraph in passage)


def _gathered(units: Iterable[Passage]) -> Iterator[Passage]:
    for batch in in_batches(units, characters, PASSAGE_CHARACTERS):
        yield [paragraph for unit in batch for paragraph in unit]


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
    return unicodedata.normalize("NFC", decode_utf8(line.rstrip(b"\r\n"), file, number))


def _paragraphs(lines: Iterable[str]) -> Iterator[Paragraph]:
    for first, cleaned in read_prose(lines):
        text = "\n".join(line.strip() for line in cleaned.text_in_lines.split("\n"))
        if text.strip():
            yield Paragraph(first + 1, text)


def _tei_passages(source: Source) -> Iterator[Passage]:
    """Each passage opens its document anew, since it may be parsed and counted apart."""
    data = bytearray()
    for block, _ in source.blocks(BLOCK_BYTES):
        data += block
        if len(data) > MAX_TEI_BYTES:
            raise InputError(
                f"{source.name} is TEI of over {MAX_TEI_BYTES >> 20} MB.",
                "Give each of its texts a file of its own.",
            )
    for text in read_tei(source.name, bytes(data)):
        # A dash takes back the speaker of an earlier paragraph.
        has_speakers = any(speaker for _, _, speaker in text.paragraphs)
        paragraphs = (
            [Paragraph(line, words, metadata={"speaker": speaker or "-"} if has_speakers else {})]
            for line, words, speaker in text.paragraphs
        )
        for first, *rest in _gathered(paragraphs):
            name = text.id or f"{source.name}:{text.paragraphs[0].line}"
            yield [replace(first, document=name, metadata=text.header | first.metadata), *rest]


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
    stated = _metadata({key: value for key, value in fields.items() if key != text_field.lower()})
    name, date = stated.pop("id", f"{file}:{number}"), stated.pop("date", None)
    found = _paragraphs(_LINE_END.split(_as_text(text or "")))
    paragraphs = [Paragraph(number, p.text.replace("\n", " ")) for p in found]
    opening = [replace(p, document=name, date=date, metadata=stated) for p in paragraphs[:1]]
    return opening + paragraphs[1:]


def _metadata(fields: dict[str, Any]) -> dict[str, str]:
    """Take the short values of a record, and of an object in it, such as "meta"."""
    inner = {
        (name if key in ("meta", "metadata") else f"{key}.{name}").lower(): value
        for key, values in fields.items()
        if isinstance(values, dict)
        for name, value in values.items()
    }
    return {
        _as_text(key): _as_text(str(value))
        for key, value in (inner | fields).items()
        if isinstance(value, str | int | float) and 0 < len(str(value)) <= _LONGEST_VALUE
    }


def _as_text(value: str) -> str:
    # JSON can spell half of a surrogate pair, which is not text.
    return unicodedata.normalize("NFC", value.encode(errors="replace").decode())
