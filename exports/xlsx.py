"""Verb relations as an Excel workbook, with the columns of the TSV export."""

from typing import BinaryIO

from verbgraph.exports.options import Options
from verbgraph.exports.tsv import relation_table
from verbgraph.kg.base.workbooks import workbook_of
from verbgraph.kg.release.tables import Release


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    table = relation_table(release, options)
    stream.write(workbook_of(table.columns, table.rows()))
