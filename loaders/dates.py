"""A document's date, as corpora name it and write it."""

import re
from datetime import date

import polars as pl

# Without spaces, hyphens and underscores. The first of these that a document has is its date.
DATE_KEYS = (
    *("date", "datecreated", "creationdate", "created", "docdate"),
    *("datepublished", "publicationdate", "publishdate", "publisheddate", "pubdate"),
    *("published", "publishedat", "createdat", "datetime", "datefrom", "timestamp", "year"),
)
HAS_A_YEAR = r"\b\d{4}(\d{4})?\b"  # unlike "unknown", or a count of seconds
# 01/02/2024 is not among them, since it may be January or February.
_DAYS = (
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)\.?(?: .*)?"),
    re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)"),
    re.compile(r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})\.?(?: .*)?"),
)


def iso_days(written: pl.Series) -> pl.Series:
    return written.replace({value: iso_day(value) for value in written.drop_nulls().unique()})


def iso_day(written: str) -> str:
    """Write a day as 2020-01-31. Any other value, such as a year, stays as it is."""
    for pattern in _DAYS:
        if found := pattern.fullmatch(written):
            try:
                return date(**{part: int(n) for part, n in found.groupdict().items()}).isoformat()
            except ValueError:
                break
    return written
