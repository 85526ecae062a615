"""Cutting parsed files into shards: runs of whole sentences, of about equal size."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.corpus.formats import DOCUMENT_ELEMENT, SENTENCE_ELEMENT, Layout
from verbgraph.loaders.corpus.sources import Source
from verbgraph.loaders.text import BLOCK_BYTES, too_long

SHARD_BYTES = 24 << 20

_BLANK_LINE = re.compile(rb"\n[ \t\r]*\n")
_CLOSING_TAG = re.compile(rf"\n(</{SENTENCE_ELEMENT}>)?[ \t\r]*\n".encode())
_TAIL_BYTES = 1 << 14
_DOCUMENT_TAG = re.compile(rf"<({DOCUMENT_ELEMENT})[ >]".encode())

Chunk = bytes | memoryview


@dataclass
class Piece:
    """The part of one file that is in a shard."""

    file: str
    layout: Layout
    number: int = 0  # among the pieces of its file
    first_line: int = 1
    line_ends: int = 0
    is_last: bool = False
    sha256: str = ""  # its source's
    stored_bytes: int = 0  # how much of the file on disk it used up
    level: int = 0  # by which a sample of the corpus takes it or leaves it
    heading: tuple[str, ...] = ()  # the earlier lines that describe the document it begins in
    chunks: list[Chunk] = field(default_factory=list)  # unjoined, so the text is copied only once

    @property
    def size(self) -> int:
        return sum(map(len, self.chunks))

    @property
    def next_line(self) -> int:
        return self.first_line + self.line_ends

    def add(self, chunks: Sequence[Chunk]) -> None:
        self.chunks += chunks
        self.line_ends += sum(map(_count_line_ends, chunks))

    def __getstate__(self) -> dict[str, Any]:
        # A view of memory cannot be sent to a cluster.
        return {**vars(self), "chunks": [b"".join(self.chunks)]}


Shard = list[Piece]  # all of one layout and one level


def gather(pieces: Iterable[Piece], size: int = SHARD_BYTES) -> Iterator[Shard]:
    """Put small pieces together, so that many small files cost no more than one large one."""
    shards: dict[tuple[Layout, int], tuple[Shard, int]] = {}
    for piece in pieces:
        if not piece.is_last:
            yield [piece]
            continue
        shard, held = shards.pop((piece.layout, piece.level), ([], 0))
        if held and held + piece.size > size:
            yield shard
            shard, held = [], 0
        shard.append(piece)
        shards[piece.layout, piece.level] = shard, held + piece.size
    yield from (shard for shard, _ in shards.values())


def cut(source: Source, layout: Layout, size: int = SHARD_BYTES) -> Iterator[Piece]:
    """Yield a file's pieces, at least one. The cuts depend on nothing but its text and `size`."""
    boundary = _CLOSING_TAG if layout.vertical else _BLANK_LINE
    piece = Piece(source.name, layout)
    unfinished = b""
    for block, stored_bytes in source.blocks(min(size, BLOCK_BYTES)):
        if piece.size + len(unfinished) >= size:
            heading = _last_heading(piece)
            yield piece
            piece = Piece(source.name, layout, piece.number + 1, piece.next_line, heading=heading)
        piece.stored_bytes += stored_bytes
        piece.sha256 = source.sha256
        first = boundary.search(block)
        if not first and b"\n" not in block and b"\r" in block[:-1]:
            raise InputError(
                f"{source.name}:{piece.next_line}: its lines end in CR alone.",
                "Save it with LF or CRLF line ends.",
            )
        if len(unfinished) + (first.start() if first else len(block)) > BLOCK_BYTES:
            raise too_long(
                source.name,
                piece.next_line,
                "a line or a sentence",
                "End each sentence with a blank line, or </s>. Name raw text .txt.",
            )
        if first:
            ends = boundary.finditer(block, max(0, len(block) - _TAIL_BYTES))
            end = max((found.end() for found in ends), default=0) or max(
                found.end() for found in boundary.finditer(block)
            )
            piece.add([unfinished, memoryview(block)[:end]])
            unfinished = block[end:]
        else:
            unfinished += block
    piece.add([unfinished])
    piece.is_last = True
    yield piece


def _last_heading(piece: Piece) -> tuple[str, ...]:
    """Return the comments or the tags that opened the document in which a piece ends."""
    heading = "".join(f"{line}\n" for line in piece.heading).encode()
    # A search for a mark that the file does not use would read the whole piece.
    opening = heading + b"".join(chunk[:_TAIL_BYTES] for chunk in piece.chunks[:2])
    # Each two chunks, the rest of one block and the start of the next, are whole lines.
    pairs = (piece.chunks[n : n + 2] for n in range(0, len(piece.chunks), 2))
    runs: list[list[Chunk]] = [[heading], *pairs]
    if piece.layout.vertical:
        names = dict.fromkeys(tag[1] for tag in _DOCUMENT_TAG.finditer(opening))
        tags = (_last_match(runs, name, rb"</?%b(?:>| .*)" % name) for name in names)
        lines = [tag for tag in tags if not tag.startswith(b"</")]
    elif b"newdoc" in opening:
        lines = _last_match(runs, b"newdoc", rb"# ?newdoc.*\n(?:#.*\n)*").splitlines()
    else:
        lines = []
    return tuple(line.decode(errors="replace").strip() for line in lines)


def _last_match(runs: Sequence[Sequence[Chunk]], word: bytes, pattern: bytes) -> bytes:
    """Search backwards for a pattern that holds `word`, which a regular expression cannot do."""
    for text in map(b"".join, reversed(runs)):
        end = len(text)
        while (place := text.rfind(word, 0, end)) >= 0:
            end = text.rfind(b"\n", 0, max(0, place - _TAIL_BYTES)) + 1
            if found := re.compile(b"(?m)^" + pattern).findall(text, end, place + _TAIL_BYTES):
                return bytes(found[-1])
    return b""


def _count_line_ends(chunk: Chunk) -> int:
    # In runs that fit the processor's cache, this is several times as fast as bytes.count.
    text, run = np.frombuffer(chunk, np.uint8), 1 << 19
    starts = range(0, len(text), run)
    return sum(int(np.count_nonzero(text[start : start + run] == ord("\n"))) for start in starts)
