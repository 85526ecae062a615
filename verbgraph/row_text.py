"""Rows as TSV, CSV, JSON or a workbook, for the command line and for downloads."""

import csv
import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from verbgraph.kg.base.text import FORMULA_START
from verbgraph.kg.base.workbooks import workbook_of

_FORMULA = re.compile(f"^{FORMULA_START}")
_DELIMITERS = {"tsv": "\t", "csv": ","}


def write_rows(
    stream: TextIO,
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    format: str,
    decimal_comma: bool = False,
) -> None:
    if format == "json":
        objects = (_json(dict(zip(columns, row, strict=True))) for row in rows)
        stream.write("[" + ",\n ".join(objects) + "]\n")
    else:
        delimiter = ";" if decimal_comma and format == "csv" else _DELIMITERS[format]
        # LibreOffice splits at commas, semicolons and tabs alike, unless they are quoted.
        quoting: Any = csv.QUOTE_ALL if decimal_comma or format == "csv" else csv.QUOTE_MINIMAL
        writer = csv.writer(stream, delimiter=delimiter, quoting=quoting, lineterminator="\n")
        writer.writerows((_sheet_cell(v, decimal_comma) for v in row) for row in (columns, *rows))


def workbook_bytes(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> bytes:
    cells = [[value if is_numeric([value]) else cell_text(value) for value in row] for row in rows]
    return workbook_of(columns, cells)


def cell_text(value: Any) -> str:
    if isinstance(value, list | tuple | dict | bool):
        return _json(value)
    return "" if value is None else str(value)


def is_numeric(values: Iterable[Any]) -> bool:
    """Tell a column that is aligned to the right."""
    return all(type(value) in (int, float, type(None)) for value in values)


def rounded_text(value: Any) -> str:
    """Write a cell for the eye, with few decimals."""
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) >= 1 or value == 0 else f"{value:.3g}"
    return cell_text(value)


def _sheet_cell(value: Any, decimal_comma: bool) -> str:
    if decimal_comma and isinstance(value, float):
        return str(value).replace(".", ",")
    return _FORMULA.sub(r"'\1", value) if isinstance(value, str) else cell_text(value)


def _json(value: Any) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, default=str)


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
