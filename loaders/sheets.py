"""Reading a table as people and spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import polars as pl
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.text import FORMULA_START

_SEPARATORS = "\t,;|"
_ROWS_ABOVE_HEADER = 50
_QUOTES = 'Put a cell that holds a quote in quotes, and double the inner one: "a ""b"" c".'
_GROUPED_DIGITS = r"^-?[1-9]\d{0,2}[,.]\d{3}$"


@dataclass(frozen=True)
class Sheet:
    """`rows` has `line`, and a text column for each name asked for. Empty cells are null."""

    path: Path | None  # None for rows that were typed as arguments
    rows: pl.DataFrame

    def refuse(self, wrong: pl.Expr, column: str, cause: str, remedy: str) -> None:
        """Stop at the first wrong row. `cause` has `{}` for that row's cell."""
        found = self.rows.filter(wrong)
        if found.height:
            more = f" {found.height - 1:,} more line(s) are like it." if found.height > 1 else ""
            what = cause.format(repr(found[column][0] or ""))
            place = f"{self.path}:{found['line'][0]}: " if self.path else ""
            raise InputError(f"{place}{what}.{more}", remedy)

    def numbers(self, column: str, whole: bool = False) -> pl.Expr:
        """Read a column with a decimal point or a decimal comma."""
        cell = pl.col(column)
        grouped = cell.str.contains(_GROUPED_DIGITS)
        comma = cell.str.contains(",", literal=True)
        # One number that can only have a decimal comma settles it for the column.
        ambiguous = grouped & (whole | (comma != (comma & ~grouped).any()))
        remedy = "Write numbers as 0.5 or 0,5, with no separator for thousands."
        self.refuse(ambiguous, column, f"{column} {{}} can be read in two ways", remedy)
        number = (
            cell.str.replace(",", ".")
            .str.replace("\N{MINUS SIGN}", "-")
            .cast(pl.Float64, strict=False)
        )
        unreadable = cell.is_not_null() & ~number.is_finite().fill_null(False)
        self.refuse(unreadable, column, f"{column} {{}} is not a number", remedy)
        return number


def plain_name(text: str) -> str:
    """Drop what people vary in a name: capitals, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]", "", text).lower()


def read_sheet(
    path: Path,
    text: str,
    required: Sequence[str],
    optional: Sequence[str],
    may_be_empty: str = "",
    row_names: str = "",
    hint: str = "",
) -> Sheet:
    """Find the header, which also settles the separator, and read the rows under it.

    Where no column is called `row_names`, a first column without a name stands for it.
    """
    for separator in _SEPARATORS:
        rows = _rows(path, text, separator)
        try:
            for _, cells in islice(rows, _ROWS_ABOVE_HEADER):
                header = list(map(plain_name, cells))
                if not header[0] and row_names not in header:
                    header[0] = row_names
                if set(required) <= set(header):
                    break
            else:
                continue
        except InputError:
            continue  # quotes need not pair up under the wrong separator
        sheet = _body(path, separator, header, list(rows), [*required, *optional])
        for name in (name for name in required if name != may_be_empty):
            sheet.refuse(
                pl.col(name).is_null(), name, f"{name} is empty", "Fill it, or delete the row."
            )
        return sheet
    raise InputError(
        f"{path} has no header row with the columns {', '.join(required)}.",
        "Add that row above the data. Columns may be separated by tabs, commas or semicolons."
        + (hint and f" {hint}"),
    )


def _rows(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}:{line}: the row cannot be read: {error}.",
            _QUOTES,
        ) from error


def _body(
    path: Path,
    separator: str,
    header: list[str],
    rows: list[tuple[int, list[str]]],
    names: Sequence[str],
) -> Sheet:
    if twice := [name for name in names if header.count(name) > 1]:
        raise InputError(f"{path} has two columns named {twice[0]}.", "Rename or delete one.")
    table = pl.DataFrame(rows, {"line": pl.Int64, "cells": pl.List(pl.String)}, orient="row")

    def cell(name: str) -> pl.Expr:
        if name not in header:
            return pl.lit(None, pl.String).alias(name)
        text = pl.col("cells").list.get(header.index(name), null_on_oob=True).str.strip_chars()
        return text.str.replace(f"^'{FORMULA_START}", "$1").replace("", None).alias(name)

    beyond = pl.col("cells").list.slice(len(header)).list.join("").str.strip_chars()
    # A stray opening quote makes one cell of all the rows up to the next closing one.
    whole_row = rf"\n(?:[^\n]*\x{ord(separator):02x}){{{len(header) - 1}}}"
    swallowed = pl.col("cells").list.eval(pl.element().str.contains(whole_row)).list.any()
    sheet = Sheet(path, table.select("line", *map(cell, names), beyond=beyond, swallowed=swallowed))
    sheet.refuse(
        pl.col("swallowed"), names[0], "a quote in the row of {} takes in later rows", _QUOTES
    )
    remedy = "Put a cell that holds the separator in quotes."
    sheet.refuse(pl.col("beyond") != "", "beyond", "{} is past the header's last column", remedy)
    return sheet
