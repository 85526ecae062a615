"""Periods of the calendar: counting from one to another, and writing one as a TIMEX3 value."""

from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.easter import easter

from verbgraph.kg.times.fields import Fields

_MONTHS = {"month": 1, "quarter": 3, "season": 3, "half": 6, "year": 12}
_MONTHS |= {"decade": 120, "century": 1200, "millennium": 12_000}
_DAYS = {"day": 1, "weekend": 2, "week": 7}
_SEASONS = {"SP": 3, "SU": 6, "FA": 9, "WI": 12}  # the month that each starts in, in the north
_OF_A_YEAR = ("month", "quarter", "half", "season", "week", "easter")
_SMALLER = {"century": ("year", 100), "decade": ("year", 10), "year": ("month", 12)}
_SMALLER |= {"day": ("hour", 24), "hour": ("minute", 60)}
SHORTER_THAN_A_DAY = ("second", "minute", "hour")
_FIRST_GREGORIAN_EASTER = 1583


@dataclass(frozen=True)
class Period:
    """Its methods raise ValueError or OverflowError for a day that the calendar lacks."""

    first: date
    unit: str

    @classmethod
    def around(cls, day: date, unit: str) -> "Period":
        if unit in _DAYS:
            return cls(day - timedelta(day.weekday() if unit == "week" else 0), unit)
        months = day.year * 12 + day.month - 1
        return cls(_first_of(max(12, months - months % _MONTHS[unit])), unit)

    @property
    def after(self) -> date:
        return self.moved(1).first

    def moved(self, count: int) -> "Period":
        if self.unit in _DAYS:
            return Period(self.first + timedelta(count * _DAYS[self.unit]), self.unit)
        months = self.first.year * 12 + self.first.month - 1
        return Period(_first_of(months + count * _MONTHS[self.unit]), self.unit)

    def fixes(self, unit: str) -> bool:
        """Tell whether knowing this period is enough to name a period of that unit."""
        return _days(self.unit) <= _days(unit)

    def contains(self, other: "Period") -> bool:
        return self.first <= other.first < self.after and other.fixes(self.unit)

    def narrowed(self, fields: Fields) -> "Period":
        """Return the part of this period that the fields name, such as its March or its Monday."""
        period, year = self, self.first.year
        if self.unit == "century" and "decade" in fields:
            return Period(date(year // 100 * 100 + int(fields["decade"]) % 100, 1, 1), "decade")
        if self.unit == "year":
            period = _part_of_year(year, fields) or self
        if period.unit == "month" and "day" in fields:
            return Period(period.first.replace(day=int(fields["day"])), "day")
        if period.unit == "week" and "weekday" in fields:
            return Period(period.first + timedelta(int(fields["weekday"]) - 1), "day")
        if period.unit == "week" and "weekend" in fields:
            return Period(period.first + timedelta(5), "weekend")
        return period

    @property
    def value(self) -> str:
        year, month = f"{self.first.year:04}", self.first.month
        if self.unit in ("week", "weekend"):
            week = self.first.isocalendar()
            return f"{week.year:04}-W{week.week:02}" + ("-WE" if self.unit == "weekend" else "")
        if self.unit == "season":
            return f"{year}-{next(name for name, first in _SEASONS.items() if first == month)}"
        if self.unit in ("quarter", "half"):
            return f"{year}-{self.unit[0].upper()}{(month - 1) // _MONTHS[self.unit] + 1}"
        lengths = {"millennium": 1, "century": 2, "decade": 3, "year": 4, "month": 7, "day": 10}
        return self.first.isoformat()[: lengths[self.unit]]


def cycle(fields: Fields) -> str:
    """Return the unit in which what the fields name comes round once: a year for "3 May"."""
    cycles = {"century": ("decade",), "year": _OF_A_YEAR, "month": ("day",)}
    cycles["week"] = ("weekday", "weekend")
    return next((unit for unit, names in cycles.items() if fields.keys() & names), "day")


def partial_value(fields: Fields, year: str = "XXXX") -> str:
    """Write what the fields say of a date, with X for each digit that they leave open."""
    unit = fields.get("unit")
    if "day" in fields or "month" in fields:
        month, day = (fields.get(name, "XX").zfill(2) for name in ("month", "day"))
        return f"{year}-{month}-{day}" if "day" in fields else f"{year}-{month}"
    if fields.keys() & {"weekday", "weekend", "week"}:
        day = fields.get("weekday") or fields.get("weekend") or ""
        return f"{year}-W{fields.get('week', 'XX').zfill(2)}-{day}".rstrip("-")
    for name, letter in (("season", ""), ("quarter", "Q"), ("half", "H")):
        if name in fields:
            return f"{year}-{letter}{fields[name]}"
    if "decade" in fields:
        return f"XX{fields['decade'][-2]}"
    if "year" in fields:
        return year
    shapes = {"week": "XXXX-WXX", "month": "XXXX-XX", "quarter": "XXXX-QX", "year": "XXXX"}
    shapes |= {"decade": "XXX", "century": "XX", "millennium": "X"}
    return shapes.get(unit or "", "XXXX-XX-XX")


def clock_value(fields: Fields) -> str:
    """Write the time of day, such as T17:30 or TEV, or "" if the fields name none."""
    part = fields.get("daypart")
    if "hour" not in fields:
        return f"T{part}" if part else ""
    hour, minute = int(fields["hour"]), int(fields.get("minute", 0))
    meridiem = fields.get("meridiem")
    if meridiem == "pm" or part in ("AF", "EV") or (part == "NI" and 6 < hour < 12):
        hour = hour % 12 + 12
    elif meridiem == "am":
        hour %= 12
    hour, minute = divmod((hour * 60 + minute + int(fields.get("minutes", 0))) % 1500, 60)
    return f"T{'XX' if meridiem == 'unknown' and not part else f'{hour:02}'}:{minute:02}"


def amount(fields: Fields) -> tuple[float | None, str]:
    """Return how many of which unit the fields count. Half a year is six months."""
    unit = fields.get("unit", "day")
    if (count := fields.get("count", "1")) == "X":
        return None, unit
    number = float(f"{count}.{fields['fraction']}" if "fraction" in fields else count)
    number = (number + float(fields.get("plus", 0))) * int(fields.get("times", 1))
    if unit in _SMALLER and number % 1 in (0.25, 0.5, 0.75):
        smaller, ratio = _SMALLER[unit]
        if number * ratio % 1 == 0:
            return number * ratio, smaller
    return number, unit


def duration_value(fields: Fields) -> str:
    """Write an amount as ISO 8601 does, in which two and a half years are P2Y6M."""
    count, unit = amount(fields)
    named = fields.get("unit", unit)
    if count is None:
        long_units = {"10": "decade", "100": "century", "1000": "millennium"}
        unit = long_units.get(fields.get("times", ""), unit)
        parts = [("X", unit)]
    elif named != unit and named in ("year", "hour"):
        whole, rest = divmod(count, _SMALLER[named][1])
        parts = [(f"{n:.10g}", name) for n, name in ((whole, named), (rest, unit)) if n]
    else:
        parts = [(f"{count:.10g}", unit)]
    letters = {"decade": "DE", "century": "CE", "millennium": "ML"}
    written = "".join(number + letters.get(name, name[0].upper()) for number, name in parts)
    return f"PT{written}" if unit in SHORTER_THAN_A_DAY else f"P{written}"


def _days(unit: str) -> int:
    return _DAYS.get(unit) or _MONTHS[unit] * 30


def _first_of(months: int) -> date:
    return date(months // 12, months % 12 + 1, 1)


def _part_of_year(year: int, fields: Fields) -> Period | None:
    for unit in ("month", "quarter", "half"):
        if unit in fields:
            return Period(date(year, (int(fields[unit]) - 1) * _MONTHS[unit] + 1, 1), unit)
    if "season" in fields:
        return Period(date(year, _SEASONS[fields["season"]], 1), "season")
    if "week" in fields:
        return Period(date.fromisocalendar(year, int(fields["week"]), 1), "week")
    if "easter" in fields and year >= _FIRST_GREGORIAN_EASTER:
        return Period(easter(year) + timedelta(int(fields["easter"])), "day")
    return None
