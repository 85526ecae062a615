"""Where a TIMEX3 value lies in the calendar.

An instant is ISO text, which sorts by time. So that it does before Christ too, such a year is
counted from 9000 BC and has a minus before it.
"""

import re
from datetime import datetime, timedelta

_VALUE = re.compile(
    r"""(?P<century>\d\d)(?:XX)? | (?P<decade>\d{3})X?
    | (?P<year>\d{4}) (?:
        -Q(?P<quarter>[1-4]) | -H(?P<half>[12]) | -(?P<season>SP|SU|FA|WI)
        | -W(?P<week>\d\d?)(?P<weekend>-WE)?
        | -(?P<month>\d\d) (?: -(?P<day>\d\d) (?:
            T(?P<hour>[01]?\d|2[0-4]) (?: :(?P<minute>[0-5]\d) (?: :(?P<second>[0-5]\d) )? )?
            | T(?P<daypart>MO|MI|AF|EV|NI|DT) | TXX:\d\d
        )? )?
    )? (?:-XX)*""",
    re.VERBOSE | re.ASCII,
)
_BEFORE_CHRIST = re.compile(r"BC(?:(?P<year>\d{4})(?P<rest>.*)|(?P<century>\d\d))", re.ASCII)
_FIRST_YEAR_BC = 9000
_DAYS_IN_A_YEAR = 365.2425
# These are wide, since people disagree. The winter of 1994 may be at either end of that year.
_MONTHS_OF_SEASONS = {"SP": (2, 4), "SU": (4, 5), "FA": (8, 4), "WI": (0, 15)}
_HOURS = {"MO": (0, 12), "MI": (11, 15), "AF": (12, 19), "EV": (16, 24), "NI": (0, 31)}


def calendar_span(value: str) -> tuple[str, str] | None:
    """Return a value's first instant and the first after it.

    Durations, zoned times, values without a year and references such as PAST_REF have none.
    """
    era = ""
    if early := _BEFORE_CHRIST.fullmatch(value):
        era = "-"
        if early["year"]:
            value = f"{_FIRST_YEAR_BC - int(early['year']):04}{early['rest']}"
        else:
            value = f"{_FIRST_YEAR_BC // 100 - int(early['century']) - 1:02}"
    if not (found := _VALUE.fullmatch(value)):
        return None
    try:
        first, last = _span(found)
    except (ValueError, OverflowError):
        return None
    return era + first.isoformat(), era + last.isoformat()


def day_number(instant: str) -> float:
    """Count the days up to an instant, where 1 January of the year 1 is day 1."""
    days = (datetime.fromisoformat(instant.lstrip("-")) - datetime.min) / timedelta(days=1) + 1
    return days - (_FIRST_YEAR_BC - 1) * _DAYS_IN_A_YEAR * instant.startswith("-")


def _span(found: re.Match[str]) -> tuple[datetime, datetime]:
    parts = {k: int(v) for k, v in found.groupdict().items() if v and v.isdigit()}
    for unit, years in (("century", 100), ("decade", 10)):
        if unit in parts:
            return _months(parts[unit] * years, 0, 12 * years)
    year = parts["year"]
    if "week" in parts:
        monday = datetime.fromisocalendar(year, parts["week"], 1)
        return monday + timedelta(days=5 * bool(found["weekend"])), monday + timedelta(days=7)
    if "day" in parts:
        midnight = datetime(year, parts["month"], parts["day"])
        if clock := {
            f"{unit}s": parts[unit] for unit in ("hour", "minute", "second") if unit in parts
        }:
            first = midnight + timedelta(**clock)
            return first, first + timedelta(**{[*clock][-1]: 1})
        start, end = _HOURS.get(found["daypart"], (0, 24))
        return midnight + timedelta(hours=start), midnight + timedelta(hours=end)
    for unit, months in (("month", 1), ("quarter", 3), ("half", 6)):
        if unit in parts:
            return _months(year, (parts[unit] - 1) * months, months)
    return _months(year, *_MONTHS_OF_SEASONS.get(found["season"], (0, 12)))


def _months(year: int, skipped: int, months: int) -> tuple[datetime, datetime]:
    years, month = divmod(skipped + months, 12)
    return datetime(year, skipped + 1, 1), datetime(year + years, month + 1, 1)
