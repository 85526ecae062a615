"""Cutting corpus files into shards: runs of whole sentences, of about equal size."""

import codecs
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
from xopen import xopen

from kg.errors import InputError
from loaders.corpus import CorpusFile
from loaders.text import reading

SHARD_BYTES = 24 << 20
MAX_SENTENCE_BYTES = 8 << 20


@dataclass(frozen=True)
class Piece:
    """The part of one file that is in a shard."""

    file: CorpusFile
    chunks: list[bytes]  # left unjoined, so that the parser copies the text only once
    first_line: int
    line_ends: int
    stored_bytes: int  # how much of the file on disk it used up


Shard = list[Piece]


def cut_shards(files: Iterable[CorpusFile], size: int = SHARD_BYTES) -> Iterator[Shard]:
    """Split large files and gather small ones, so that memory and overhead are both bounded."""
    shard: Shard = []
    held = 0
    for file in files:
        for piece in _pieces(file, size):
            shard.append(piece)
            held += sum(map(len, piece.chunks))
            if held >= size:
                yield shard
                shard, held = [], 0
    if shard:
        yield shard


def _pieces(file: CorpusFile, size: int) -> Iterator[Piece]:
    line, position = 1, 0
    with (
        reading(file.path),
        file.path.open("rb") as stored,
        xopen(stored, "rb", threads=0) as stream,
    ):
        while block := stream.read(size):
            if b"\n" not in block and b"\r\r" in block:
                raise InputError(
                    f"{file.path}:{line}: its lines end in CR alone, which CoNLL-U forbids.",
                    "Save it with LF or CRLF line ends.",
                )
            chunks = [block.removeprefix(codecs.BOM_UTF8), _rest_of_sentence(stream, file)]
            line_ends = sum(map(_count_line_ends, chunks))
            yield Piece(file, chunks, line, line_ends, stored.tell() - position)
            line, position = line + line_ends, stored.tell()


def _rest_of_sentence(stream: BinaryIO, file: CorpusFile) -> bytes:
    rest = bytearray(stream.readline(MAX_SENTENCE_BYTES))
    while line := stream.readline(MAX_SENTENCE_BYTES):
        rest += line
        if len(rest) > MAX_SENTENCE_BYTES:
            raise InputError(
                f"{file.path} runs on for over {MAX_SENTENCE_BYTES >> 20} MB with no blank line, "
                "so it is not CoNLL-U.",
                "CoNLL-U ends each sentence with a blank line. Parse raw text first.",
            )
        if line.isspace():
            break
    return bytes(rest)


def _count_line_ends(chunk: bytes) -> int:
    # In runs that fit the processor's cache, this is several times as fast as bytes.count.
    runs = np.array_split(np.frombuffer(chunk, np.uint8), 1 + (len(chunk) >> 19))
    return sum(int(np.count_nonzero(run == ord("\n"))) for run in runs)
