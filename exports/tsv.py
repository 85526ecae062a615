"""Verb relations as a tab-separated table with a header."""

from typing import BinaryIO

import polars as pl

from verbgraph.exports.options import Options
from verbgraph.exports.ranking import MARKS, ranked
from verbgraph.kg.base.text import FORMULA_START
from verbgraph.kg.release.tables import Release


def relation_table(release: Release, options: Options) -> pl.DataFrame:
    table = ranked(release, options.examples)
    return table.drop(MARKS) if table["curation"].is_null().all() else table


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    table = relation_table(release, options)
    as_text = pl.col(pl.String).str.replace(f"^{FORMULA_START}", "'$1")
    stream.write(table.with_columns(as_text).write_csv(separator="\t").encode())
