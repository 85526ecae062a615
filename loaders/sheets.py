"""Reading a table as people and spreadsheets save it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat, zip_longest
from pathlib import Path
from typing import NamedTuple

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.text import FORMULA_START
from verbgraph.loaders.table_files import QUOTING, Grid, TableFile

_ROWS_ABOVE_HEADER, _ROWS_COMPARED = 50, 100
_CELLS_AT_ONCE = 200_000
# What R, pandas, SQL and spreadsheets write for an empty cell.
_MISSING = ("NA", "na", "<NA>", "N/A", "n/a", "#N/A", "nan", "NaN", "NAN", "NULL", "null")
_FAILED_FORMULA = r"^#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)$"
_GROUPED_DIGITS = r"^-?[1-9]\d{0,2}[,.]\d{3}$"


@dataclass(frozen=True)
class Sheet:
    """`rows` has `line`, and a text column for each name asked for. Empty cells are null."""

    path: Path | None  # None for rows that were typed as arguments
    rows: pl.DataFrame
    unread: Sequence[str] = ()  # the other columns that are not empty

    def refuse(self, wrong: pl.Expr, column: str, cause: str, remedy: str) -> None:
        """Stop at the first wrong row. `cause` has `{}` for that row's cell."""
        found = self.rows.filter(wrong)
        if found.height:
            more = f" {found.height - 1:,} more line(s) are like it." if found.height > 1 else ""
            what = cause.format(repr((found[column][0] or "")[:200]))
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
    table: TableFile,
    required: Sequence[str],
    optional: Sequence[str],
    may_be_empty: str = "",
    row_names: str = "",
    hint: str = "",
) -> Sheet:
    """Find the header, which also settles the separator or the sheet, and read the rows under it.

    Where no column is called `row_names`, a first column without a name stands for it.
    """
    path = table.path
    headers = (_find_header(grid, required, row_names) for grid in table.grids())
    found = list(islice(filter(None, headers), 2 if table.is_workbook else 1))
    if not found:
        raise InputError(
            f"{path} has no header row with the columns {', '.join(required)}.",
            "Add that row above the data. Columns may be separated by tabs, commas or semicolons."
            + (hint and f" {hint}"),
        )
    if len(found) > 1:
        raise InputError(
            f"{path} has the columns {', '.join(required)} on two sheets, "
            f"{found[0].grid.sheet!r} and {found[1].grid.sheet!r}.",
            "Put the rows on one sheet, or hide the sheets that are not to be read.",
        )
    sheet = _read_body(path, _with_row_numbers(found[0], required), [*required, *optional])
    for name in (name for name in required if name != may_be_empty):
        sheet.refuse(
            pl.col(name).is_null(), name, f"{name} is empty", "Fill it, or delete the row."
        )
        failed = pl.col(name).str.contains(_FAILED_FORMULA)
        sheet.refuse(failed, name, f"{name} is {{}}", "Mend the formula, or delete the row.")
    # NA may be a word, but not a label or a score.
    unstated = filter(None, (*optional, may_be_empty))
    cells = (pl.when(~pl.col(name).is_in(_MISSING)).then(name).alias(name) for name in unstated)
    return replace(sheet, rows=sheet.rows.with_columns(cells))


class _Header(NamedTuple):
    grid: Grid  # its next row is the one under the header
    names: list[str]
    next_line: int


def _find_header(grid: Grid, required: Sequence[str], row_names: str) -> _Header | None:
    line, tried = 1, 0
    with suppress(InputError):  # quotes need not pair up under the wrong separator
        for cells in grid.rows:
            text = "".join(cells)
            line += 1 + (text.count("\n") if grid.separator else 0)
            if not text.strip():
                continue
            names = [plain_name(unicodedata.normalize("NFC", cell)) for cell in cells]
            if not names[0] and row_names not in names:
                names[0] = row_names
            if set(required) <= set(names):
                return _Header(grid, names, line)
            if (tried := tried + 1) == _ROWS_ABOVE_HEADER:
                break
    return None


def _with_row_numbers(header: _Header, required: Sequence[str]) -> _Header:
    """R's write.table starts each row with its number, and gives that column no heading."""
    first = list(islice(header.grid.rows, _ROWS_COMPARED))
    header = header._replace(grid=header.grid._replace(rows=chain(first, header.grid.rows)))
    rows = [cells for cells in first if cells]
    if not rows or any(len(cells) != len(header.names) + 1 for cells in rows):
        return header
    # Otherwise each row may just end in a separator.
    is_shifted = header.names[0] in required or any(cells[-1].strip() for cells in rows)
    if is_shifted and all(cells[0].isdecimal() for cells in rows):
        return header._replace(names=["", *header.names])
    return header


def _read_body(path: Path, header: _Header, names: Sequence[str]) -> Sheet:
    if twice := [name for name in names if header.names.count(name) > 1]:
        raise InputError(f"{path} has two columns named {twice[0]}.", "Rename or delete one.")
    separator, width = header.grid.separator, len(header.names)
    every = pl.col([str(number) for number in range(width + 1)])

    def cell(name: str) -> pl.Expr:
        if name not in header.names:
            return pl.lit(None, pl.String).alias(name)
        text = pl.col(str(header.names.index(name))).str.strip_chars().str.normalize("NFC")
        # Only separated text needs an apostrophe to keep a cell from being run as a formula.
        text = text.str.replace(f"^'{FORMULA_START}", "$1") if separator else text
        return text.replace("", None).alias(name)

    parts, line, filled = [], header.next_line, set()
    for cells in _batches(header.grid.rows, width):
        breaks = pl.sum_horizontal(every.str.count_matches("\n", literal=True) * bool(separator))
        cells = cells.with_columns(lines=breaks.cast(pl.Int64) + 1)
        starts = line + pl.col("lines").cum_sum() - pl.col("lines")
        line += int(cells["lines"].sum())
        cells = cells.with_columns(line=starts)
        written = cells.select(every.str.strip_chars() != "")
        filled |= {name for name, own in zip(header.names, written, strict=False) if own.any()}
        cells = cells.filter(written.select(pl.any_horizontal(pl.all())).to_series())
        _refuse_misshapen(Sheet(path, cells), separator, width)
        parts.append(cells.select("line", *map(cell, names)))
    return Sheet(path, pl.concat(parts), sorted(filled - {"", *names}))


def _batches(rows: Iterator[list[str]], width: int) -> Iterator[pl.DataFrame]:
    """Yield at least one table, with the columns 0 to `width`. The last has all surplus cells."""
    size = max(1, _CELLS_AT_ONCE // width)
    while True:
        batch = list(islice(rows, size))
        if max(map(len, batch), default=0) > width + 1:
            batch = [[*cells[:width], "".join(cells[width:])] for cells in batch]
        columns = chain(zip_longest(*batch, fillvalue=""), repeat([""] * len(batch)))
        yield pl.DataFrame([pl.Series(str(n), next(columns), pl.String) for n in range(width + 1)])
        if len(batch) < size:
            return


def _refuse_misshapen(cells: Sheet, separator: str, width: int) -> None:
    if not separator:
        return
    # A stray opening quote makes one cell of all the rows up to the next closing one.
    whole_row = rf"\n(?:[^\n]*\x{ord(separator):02x}){{{width - 1}}}"
    swallowed = pl.any_horizontal(pl.col(pl.String).str.contains(whole_row))
    cells.refuse(swallowed, "0", "a quote in the row of {} takes in later rows", QUOTING)
    surplus, remedy = str(width), "Put a cell that holds the separator in quotes."
    cause = "{} is past the header's last column"
    cells.refuse(pl.col(surplus).str.strip_chars() != "", surplus, cause, remedy)
