"""Writing rows as an Excel workbook, in which text stays text."""

import io
import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from verbgraph.kg.base.errors import InputError

Cell = str | int | float | None

_MOST_ROWS, _MOST_CHARACTERS = 1_048_575, 32_767  # Excel's limits, below a header
_NARROWEST, _WIDEST, _ROWS_MEASURED = 12, 70, 200
_CREATED = datetime(1980, 1, 1, tzinfo=UTC)  # fixed, so that the same rows give the same file
_USE_TSV = "Ask for `format='tsv'` instead."


def workbook_of(columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> bytes:
    from xlsxwriter import Workbook

    if len(rows) > _MOST_ROWS:
        raise InputError(f"{len(rows):,} rows are more than a workbook can hold.", _USE_TSV)
    with Workbook(stored := io.BytesIO(), {"constant_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        sheet = book.add_worksheet()
        # What someone later types in a column of text must not become a date or a formula.
        as_text = book.add_format({"num_format": "@"})
        for number, cells in enumerate(zip(columns, *rows[:_ROWS_MEASURED], strict=True)):
            width = min(max(_NARROWEST, *(len(str(cell)) + 2 for cell in cells)), _WIDEST)
            has_numbers = any(isinstance(cell, int | float) for cell in cells)
            sheet.set_column(number, number, width, None if has_numbers else as_text)
        sheet.freeze_panes(1, 0)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        for row, cells in enumerate([tuple(columns), *map(tuple, rows)]):
            for column, cell in enumerate(cells):
                _write_cell(sheet, row, column, cell)
    return stored.getvalue()


def _write_cell(sheet: Any, row: int, column: int, cell: Cell) -> None:
    if not isinstance(cell, str):
        if cell is not None and math.isfinite(cell):
            sheet.write_number(row, column, cell)
    elif len(cell) > _MOST_CHARACTERS:
        raise InputError(f"Row {row + 1} has a longer text than a workbook can hold.", _USE_TSV)
    elif cell.startswith("<r>"):  # XlsxWriter would take this for markup of its own
        sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:])
    elif cell:
        sheet.write_string(row, column, cell)
