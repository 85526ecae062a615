"""A document's date, as corpora name it and write it."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import polars as pl

# Without spaces, hyphens and underscores. The first of these that a document has is its date.
DATE_KEYS = (
    *("date", "datecreated", "creationdate", "created", "docdate"),
    *("datepublished", "publicationdate", "publishdate", "publisheddate", "pubdate"),
    *("published", "publishedat", "createdat", "datetime", "datefrom", "timestamp", "year"),
)
YEAR = r"\b(\d{4})\b"

_LAYOUTS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d. %m. %Y", "%d/%m/%Y", "%m/%d/%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"),
)
_TRIMMINGS = re.compile(r"\.0?$|\.?,? \d\d?:\d\d.*")  # a last full stop, or the time of day
_SINCE_1970 = re.compile(r"(\d{9,10})(\d{3})?")  # in seconds, or in pandas' milliseconds


def iso_days(written: pl.Series) -> pl.Series:
    return written.replace({value: iso_day(value) for value in written.drop_nulls().unique()})


def iso_day(written: str) -> str:
    """Write a day as 2020-01-31. A year stays as it is, and so does the ambiguous 01/02/2020."""
    text = _TRIMMINGS.sub("", written)
    if re.fullmatch(r"\d{4}(-\d\d){0,2}(T.*)?", text):
        return text
    if found := _SINCE_1970.fullmatch(text):
        return datetime.fromtimestamp(int(found[1]), UTC).date().isoformat()
    days = set()
    for layout in ("%Y%m%d",) if len(text) == 8 and text.isdigit() else _LAYOUTS:
        with suppress(ValueError):
            days.add(datetime.strptime(text, layout).date().isoformat())
    return days.pop() if len(days) == 1 else written
