"""The TIMEX3 values of time expressions, which come as English phrases. dateparser reads them."""

import re
from calendar import monthrange
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from dateparser.date import DateDataParser

_VALUE_FORMATS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}
_DURATIONS = {"minute": "PT{}M", "hour": "PT{}H", "decade": "P{}0Y", "century": "P{}00Y"}
_DURATIONS |= {unit: f"P{{}}{unit[0].upper()}" for unit in _VALUE_FORMATS}
_DURATION = re.compile(rf"(\d+|X) ({'|'.join(_DURATIONS)})")
_COUNTS_FROM_TODAY = re.compile(r"\b(today|yesterday|tomorrow|day|week|month|year|decade)\b")
_A_LEAP_YEAR = datetime(2000, 1, 1)

# By tense: how much farther off a coming date may be than a past one, and still be the one meant.
_WEEKDAY_ODDS = {"past": 0.0, "present": 1, "future": 7}
_YEARLY_ODDS = {"past": 0.2, "present": 1, "future": 5}


def duration_value(phrase: str) -> str | None:
    found = _DURATION.search(phrase)
    return _DURATIONS[found[2]].format(found[1]) if found else None


def date_value(phrase: str, written: str | None, tense: str, order: str) -> str | None:
    """Read a date against the day when it was written. Without that day, it must name its year."""
    if re.fullmatch(r"\d{4}", phrase):
        return phrase
    if re.search(r"\d{4}", phrase):
        return _value(*read_date(phrase, _A_LEAP_YEAR, order))
    if not (today := written_on(written)):
        return None
    if found := re.fullmatch(r"(.+) ((?:last|this|next) year)", phrase):  # 5 May last year
        year = date_value(found[2], written, tense, order)
        return year and date_value(f"{found[1]} {year}", written, tense, order)
    if _COUNTS_FROM_TODAY.search(phrase):
        return _value(*read_date(phrase, today, order))
    return _recurring(phrase, today, tense, order)


def _recurring(phrase: str, today: datetime, tense: str, order: str) -> str | None:
    """Choose which Friday, which May or which 5 May is meant."""
    shift, _, name = (
        phrase.partition(" ") if re.match("last|this|next", phrase) else ("", "", phrase)
    )
    day, period = read_date(name, _A_LEAP_YEAR, order)
    if day is None:
        return None
    if name.endswith("day"):
        this_week = today + timedelta(day.weekday() - today.weekday())
        days, odds = [this_week + timedelta(weeks=n) for n in (-1, 0, 1)], _WEEKDAY_ODDS[tense]
    else:
        today = today.replace(day=1) if period == "month" else today
        years = (today.year + n for n in ((0,) if shift == "this" else (-1, 0, 1)))
        days = [day.replace(year=y) for y in years if day.day <= monthrange(y, day.month)[1]]
        odds = _YEARLY_ODDS[tense]
    if shift in ("last", "next"):
        days = [day for day in days if (day < today if shift == "last" else day > today)]

    def remoteness(day: datetime) -> tuple[float, int]:
        ahead = (day - today).days
        return ahead if ahead > 0 else -ahead * odds, abs(ahead)

    return _value(min(days, key=remoteness, default=None), period)


@lru_cache(maxsize=1 << 16)
def read_date(phrase: str, today: datetime, order: str) -> tuple[datetime | None, str]:
    """Return a day in the period that a phrase names, and which kind of period that is."""
    settings: Any = {"RELATIVE_BASE": today, "TIMEZONE": "UTC"}
    settings["DATE_ORDER"] = "YMD" if "-" in phrase else order
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(phrase)
    return found.date_obj, found.period or "day"


def written_on(written: str | None) -> datetime | None:
    """Return the day that a document's date names, if it names one."""
    try:
        day = datetime.fromisoformat((written or "")[:10])
    except ValueError:
        return None
    return day if 1000 < day.year < 9000 and "W" not in str(written) else None


def _value(day: datetime | None, period: str) -> str | None:
    return day.strftime(_VALUE_FORMATS[period]) if day and day.year >= 1000 else None
