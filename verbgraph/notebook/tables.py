"""Results as HTML tables."""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import wraps
from html import escape
from typing import Any, ParamSpec, TypeVar

from verbgraph.row_text import is_numeric, rounded_text

Parameters = ParamSpec("Parameters")
Record = TypeVar("Record")

_MOST_ROWS = 30
_MOST_CHARACTERS = 400
# Without these classes, Jupyter takes the text between two dollar signs for a formula.
_TABLE = '<table class="tex2jax_ignore mathjax_ignore">'


class Page:
    """A result that shows its single values in one table, and each list of records in another."""

    def _repr_html_(self) -> str:
        values = {name: getattr(self, name) for name in _columns(self)}
        lists = {name: value for name, value in values.items() if _is_records(value)}
        single = [
            (name, value)
            for name, value in values.items()
            if name not in lists and _says_something(value)
        ]
        tables = (records_table(records, name) for name, records in lists.items())
        return table([], single) + "".join(tables)


class Records(list[Record]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str | None:
        if pages := [record for record in self if isinstance(record, Page)]:
            return "".join(page._repr_html_() for page in pages)
        return records_table(self) if self else None


def shown_as_table(
    function: Callable[Parameters, list[Record]],
) -> Callable[Parameters, list[Record]]:
    @wraps(function)
    def returning_records(*args: Parameters.args, **kwargs: Parameters.kwargs) -> list[Record]:
        return Records(function(*args, **kwargs))

    return returning_records


def records_table(records: Sequence[Any], caption: str = "") -> str:
    """Give each record a row, and leave out the columns that are empty."""
    first = records[:_MOST_ROWS]
    names = _columns(first[0])
    columns = [name for name in names if any(_says_something(getattr(r, name)) for r in first)]
    rows = [[getattr(record, name) for name in columns] for record in first]
    return table(columns, rows, caption, len(records))


def table(
    columns: Sequence[str], rows: Sequence[Sequence[Any]], caption: str = "", total: int = 0
) -> str:
    """`total` is the number of all rows, if `rows` are only the first."""
    total = max(total, len(rows))
    title = f'<caption style="text-align:left"><b>{escape(caption)}</b></caption>' * bool(caption)
    head = "".join(f'<th style="text-align:left">{escape(name)}</th>' for name in columns)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows[:_MOST_ROWS])
    rest = f"<p>The first {_MOST_ROWS} of {total:,} rows.</p>" * (total > _MOST_ROWS)
    return f"{_TABLE}{title}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{rest}"


def _columns(record: Any) -> Sequence[str]:
    """A record with too many fields for a table names the telling ones in `_shown`."""
    return getattr(record, "_shown", None) or [field.name for field in fields(record)]


def _says_something(value: Any) -> bool:
    return value is not False and bool(_cell_text(value))


def _is_records(value: Any) -> bool:
    return isinstance(value, tuple | list) and bool(value) and is_dataclass(value[0])


def _cell(value: Any) -> str:
    text = _cell_text(value)
    text = text[:_MOST_CHARACTERS] + "…" * (len(text) > _MOST_CHARACTERS)
    side = "right" if is_numeric([value]) else "left"
    return f'<td style="text-align:{side}">{escape(text)}</td>'


def _cell_text(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_cell_text(item)}" for key, item in value.items())
    if isinstance(value, tuple | list):
        return " · ".join(map(_cell_text, value))
    if not is_dataclass(value):
        return rounded_text(value)
    # A record within a record goes by its first field. A guess must not pass for a finding.
    has_own_text = "__str__" in vars(type(value))
    text = str(value if has_own_text else getattr(value, _columns(value)[0]))
    return f"{text} ({basis})" if (basis := getattr(value, "basis", None)) else text
