"""Printing: results to stdout, messages to stderr."""

import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Any

from verbgraph import InputError
from verbgraph.cli.options import RowFormat
from verbgraph.results import Resource
from verbgraph.row_text import is_numeric, rounded_text, workbook_bytes, write_rows

if TYPE_CHECKING:
    import polars as pl

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDEST_PADDING = 60
_PARAMETER = re.compile(r"`([a-z_.]+)=([^`]*)`")
# The parameters whose flag is not simply their name.
_FLAGS = {"labels": "label", "aspect.clusters": "clusters", "aspect.encoding": "table-encoding"}


def printable(text: str) -> str:
    """Keep a corpus's control characters from steering the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def show(text: str = "") -> None:
    print(printable(text))


def say(text: str) -> None:
    """Print a message, with the command line's flags in place of the parameters that it names."""
    sys.stdout.flush()
    # One write keeps apart the lines of steps that run side by side.
    sys.stderr.write(printable(_PARAMETER.sub(_as_flag, text)) + "\n")


def _as_flag(parameter: re.Match[str]) -> str:
    name, value = parameter.groups()
    flag = _FLAGS.get(name) or re.sub("[_.]", "-", name)
    if value in ("", "True", "False"):
        return f"--no-{flag}" if value == "False" else f"--{flag}"
    return f"--{flag} " + value.strip("'{}").replace(": ", "=")


def print_records(kind: Any, records: Iterable[Any], format: RowFormat) -> None:
    """Print instances of the dataclass `kind`, a row each."""
    rows = [tuple(asdict(record).values()) for record in records]
    print_rows([field.name for field in fields(kind)], rows, format)


def print_frame(frame: "pl.DataFrame", format: RowFormat) -> None:
    print_rows(frame.columns, frame.rows(), format)


def print_rows(columns: Sequence[str], rows: Sequence[Sequence[Any]], format: RowFormat) -> None:
    if format is RowFormat.TABLE:
        show("\n".join(table(columns, rows)))
    elif format is RowFormat.XLSX:
        if sys.stdout.isatty():
            raise InputError("A workbook cannot be shown here.", "Name a file with `out=`.")
        sys.stdout.buffer.write(workbook_bytes(columns, rows))
    else:
        write_rows(sys.stdout, columns, rows, format.value)


def table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[str]:
    """Align rows under their header, numbers to the right. Nothing is wrapped or cut."""
    laid_out = []
    for name, *values in zip(columns, *rows, strict=True):
        cells = [name, *map(_table_cell, values)]
        width = min(max(map(len, cells)), _WIDEST_PADDING)
        numeric = values and is_numeric(values)
        laid_out.append([cell.rjust(width) if numeric else cell.ljust(width) for cell in cells])
    return ["  ".join(line).rstrip() for line in zip(*laid_out, strict=True)]


def _table_cell(value: Any) -> str:
    return rounded_text(value).replace("\n", " ").replace("\t", " ")


def show_published(resource: Resource) -> None:
    show(f"Published {resource.name} (release {resource.release}): {contents(resource)}.")


def contents(resource: Resource) -> str:
    verbs = f"{resource.verbs:,} verbs and {resource.relations:,} relations"
    documents = (
        f"{resource.documents:,} documents with {resource.events:,} events and "
        f"{resource.links:,} temporal links"
    )
    if not resource.documents:
        return verbs
    return f"{verbs}; {documents}" if resource.relations else documents
