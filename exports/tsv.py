"""Verb relations as a tab-separated table with a header."""

from typing import BinaryIO

import polars as pl

from exports import FORMULA_START


def write(relations: pl.DataFrame, title: str, stream: BinaryIO) -> None:
    as_text = pl.col(pl.String).str.replace(FORMULA_START, "'$1")
    relations.with_columns(as_text).write_csv(stream, separator="\t", float_precision=6)
