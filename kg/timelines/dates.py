"""Where a TIMEX3 value lies in the calendar."""

import re
from datetime import date, datetime, timedelta

import polars as pl

_VALUE = re.compile(
    r"""(?P<century>\d\d)(?:XX)? | (?P<decade>\d{3})X?
    | (?P<year>\d{4}) (?:
        -Q(?P<quarter>[1-4]) | -H(?P<half>[12]) | -W(?P<week>\d\d?)(?P<weekend>-WE)?
        | -(?P<month>\d\d) (?: -(?P<day>\d\d) (?:
            T(?P<hour>\d\d?) (?: :(?P<minute>\d\d) (?: :(?P<second>\d\d) )? )? | T(?:MO|MI|AF|EV|DT)
        )? )?
    )? (?:-XX)*""",
    re.VERBOSE | re.ASCII,
)
_PARTS_OF_A_SPAN = ("START", "MID", "END")
_CLOCK = {"second": "seconds", "minute": "minutes", "hour": "hours", "day": "days"}


def with_calendar(times: pl.DataFrame) -> pl.DataFrame:
    """Add `earliest` and `latest`, between which a time must lie, and whether it is `exact`.

    Only a plain date is taken to fill its span: "late 1998" and "Friday morning" lie within theirs.
    """
    spans = pl.DataFrame(
        [(v, *span) for v in times["value"].drop_nulls().unique() if (span := calendar_span(v))],
        {"value": pl.String, "earliest": pl.String, "latest": pl.String},
        orient="row",
    )
    kind, mod = pl.col("type").fill_null("DATE"), pl.col("mod")
    placed = kind.is_in(["DATE", "TIME"]) & (mod.is_null() | mod.is_in(_PARTS_OF_A_SPAN))
    exact = (kind == "DATE") & mod.is_null() & ~pl.col("value").str.contains("[TX]")
    return times.join(spans, on="value", how="left", maintain_order="left").with_columns(
        pl.when(placed).then(pl.col("earliest", "latest")),
        exact=pl.when(placed & pl.col("earliest").is_not_null()).then(exact),
    )


def calendar_span(value: str) -> tuple[str, str] | None:
    """Return a value's first instant and the first after it, as ISO text, which sorts by time.

    Durations, seasons, nights, zoned times and references such as PAST_REF have none.
    """
    if not (found := _VALUE.fullmatch(value)):
        return None
    parts = {k: int(v) for k, v in found.groupdict().items() if v and v.isdigit()}
    try:
        first, last = _span(parts, weekend=bool(found["weekend"]))
    except (ValueError, OverflowError):
        return None
    return first.isoformat(), last.isoformat()


def written_on(written: str | None) -> date | None:
    """Return the day that a document's date names, if it names one."""
    try:
        day = date.fromisoformat((written or "")[:10])
    except ValueError:
        return None
    return day if 1000 < day.year < 9000 and "W" not in str(written) else None


def _span(parts: dict[str, int], weekend: bool) -> tuple[datetime, datetime]:
    for unit, years in (("century", 100), ("decade", 10)):
        if unit in parts:
            return _months(parts[unit] * years, 0, 12 * years)
    year = parts["year"]
    if "week" in parts:
        monday = datetime.fromisocalendar(year, parts["week"], 1)
        return monday + timedelta(days=5 * weekend), monday + timedelta(days=7)
    for unit, step in _CLOCK.items():
        if unit in parts:
            first = datetime(**parts)  # type: ignore[arg-type]
            return first, first + timedelta(**{step: 1})
    for unit, months in (("month", 1), ("quarter", 3), ("half", 6)):
        if unit in parts:
            return _months(year, (parts[unit] - 1) * months, months)
    return _months(year, 0, 12)


def _months(year: int, skipped: int, months: int) -> tuple[datetime, datetime]:
    years, month = divmod(skipped + months, 12)
    return datetime(year, skipped + 1, 1), datetime(year + years, month + 1, 1)
