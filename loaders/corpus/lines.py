"""A shard as a table with a row for every line, so that a row's number gives its file and line."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from verbgraph.loaders.corpus.faults import truncated
from verbgraph.loaders.corpus.shards import Shard
from verbgraph.loaders.text import undecodable

EXTRA = "extra"  # the first column past the expected ones
_BETWEEN_PIECES = b"\n\n"


def scan_lines(shard: Shard, columns: Sequence[str]) -> pl.LazyFrame:
    """Split at tabs alone: no character quotes or comments. Empty and absent fields are null."""
    header = "\t".join([*columns, EXTRA]).encode() + b"\n"
    parts = (part for piece in shard for part in (*piece.chunks, _BETWEEN_PIECES))
    return pl.scan_csv(
        b"".join((header, *parts)),
        separator="\t",
        quote_char=None,
        infer_schema=False,
        truncate_ragged_lines=True,
    )


def collect_lines(shard: Shard, lines: pl.LazyFrame) -> pl.DataFrame:
    """Run a query on `scan_lines`, and say where the text is not UTF-8."""
    try:
        return lines.collect().with_row_index("row")
    except pl.exceptions.ComputeError:
        _refuse_undecodable(shard)
        raise


class Places:
    """Maps a shard's rows to files and lines."""

    def __init__(self, shard: Shard) -> None:
        self._files = pl.Series("file", [piece.file for piece in shard])
        self._first_lines = np.array([piece.first_line for piece in shard])
        heights = [piece.line_ends + len(_BETWEEN_PIECES) for piece in shard]
        self.first_rows = np.cumsum([0, *heights[:-1]])

    def of(self, rows: pl.Series) -> pl.DataFrame:
        piece = np.searchsorted(self.first_rows, rows.to_numpy(), side="right") - 1
        line = rows.to_numpy() - self.first_rows[piece] + self._first_lines[piece]
        return pl.DataFrame({"file": self._files.gather(piece), "line": line})


def _refuse_undecodable(shard: Shard) -> None:
    for piece in shard:
        try:
            b"".join(piece.chunks).decode()
        except UnicodeDecodeError as error:
            if error.reason == "unexpected end of data":
                raise truncated(piece.file, piece.next_line) from error
            raise undecodable(piece.file, piece.first_line, error) from error
