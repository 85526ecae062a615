"""A file that holds a table, as rows of cells: separated text, or a workbook's sheets."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.text import ENCODING_OPTION, OPENING_BYTES, as_utf8, decode_utf8, read_bytes

QUOTING = 'Put a cell that holds a quote in quotes, and double the inner one: "a ""b"" c".'

_MOST_LINES = 5_000_000
_SEPARATORS = "\t,;|"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip archive, or the older .xls


class Grid(NamedTuple):
    """One way to read a file as rows: by one separator, or one sheet of it."""

    rows: Iterator[list[str]]
    separator: str = ""
    sheet: str = ""


@dataclass(frozen=True)
class TableFile:
    path: Path
    content: bytes  # UTF-8, unless it is a workbook
    is_workbook: bool

    @cached_property
    def opening(self) -> str:
        """The first lines of the text, by which its format is known."""
        return "" if self.is_workbook else self.content[:OPENING_BYTES].decode(errors="ignore")

    def grids(self) -> Iterator[Grid]:
        if self.is_workbook:
            return self._sheets()
        return (Grid(self._rows(separator), separator) for separator in _SEPARATORS)

    def _rows(self, separator: str) -> Iterator[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(self.content), "utf-8", newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        done = 0
        try:
            for cells in reader:
                yield cells
                done = reader.line_num
        except csv.Error as error:
            raise InputError(
                f"{self.path}:{done + 1}: the row cannot be read: {error}.", QUOTING
            ) from error

    def _sheets(self) -> Iterator[Grid]:
        from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(self.content))
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if sheet.height:
                    rows = sheet.iter_rows(preserve_errors=True)
                    yield Grid(([*map(_cell_text, cells)] for cells in rows), sheet=about.name)
        except CalamineError as error:
            raise InputError(
                f"{self.path} cannot be read as a workbook: {error}.",
                "Copy the table alone to a new workbook, and save that as .xlsx with no password.",
            ) from error


def open_table(path: Path, encoding: str = "utf-8", option: str = ENCODING_OPTION) -> TableFile:
    """`option` is the parameter that names this file's encoding."""
    stored = read_bytes(path)
    if stored.startswith(_WORKBOOK_MARKS):
        return TableFile(path, stored, is_workbook=True)
    content = b"".join(as_utf8(iter([stored]), path, encoding, option))
    if content.count(b"\n") > _MOST_LINES:
        raise InputError(
            f"{path} has more than {_MOST_LINES:,} lines.",
            "Keep the rows that you need, such as those with the best scores.",
        )
    decode_utf8(content, path, 1, option)
    return TableFile(path, content, is_workbook=False)


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")  # a workbook keeps the number 4 as 4.0
    return str(getattr(value, "value", value))  # a formula that failed has one such as #REF!
