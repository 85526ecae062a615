"""Laying out a document's timeline: its rows, and the scale of dates above them."""

import math
import re
from calendar import month_abbr
from dataclasses import dataclass
from datetime import date

from verbgraph import DocumentPage, Interval

_DAYS_IN_A_YEAR = 365.2425
_MOST_TICKS = 5
_NARROWEST = 1.2  # percent, so that a day shows among centuries
_PARTS = {"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter", "TMO": "morning"}
_PARTS |= {"TMI": "midday", "TAF": "afternoon", "TEV": "evening", "TNI": "night", "TDT": "daytime"}
_DATE = re.compile(r"(BC)?(\d{4})(?:-(\d\d|[QH]\d|SP|SU|FA|WI)(?:-(\d\d)(T.+)?)?)?(?:-XX)*")


@dataclass(frozen=True)
class Row:
    interval: Interval
    time: Interval | None  # the date that the row shows
    label: str  # empty for an undated event


@dataclass(frozen=True)
class Scale:
    """Positions are in percent of a line that runs evenly from the first date to the last."""

    marks: list[tuple[Interval, float, float]]  # where each date starts, and how wide it is
    ticks: list[tuple[float, str]]


def rows(page: DocumentPage) -> list[Row]:
    """List the ordered events, with the document's date and any date that no event shows."""
    by_id = {each.id: each for each in page.intervals}
    shown = {by_id[each.dated[1]].value for each in page.intervals if each.dated}
    ordered = (each for each in page.intervals if each.first_step is not None)
    listed = []
    for each in sorted(ordered, key=lambda each: each.first_step or 0):
        if each.dated:
            word, time = each.dated[0], by_id[each.dated[1]]
            listed.append(Row(each, time, f"{word} {spoken(time.value)}".removeprefix("in ")))
        elif each.kind == "event":
            listed.append(Row(each, None, ""))
        elif each.days and (each.is_document_date or each.value not in shown):
            shown.add(each.value)
            listed.append(Row(each, each, spoken(each.value)))
    return listed


def scale(listed: list[Row]) -> Scale | None:
    """Return None for fewer than two dates. A history's scale ends before it was written."""
    dates = {row.time.days: row.time for row in listed if row.time and row.time.days}
    told = {days: time for days, time in dates.items() if not time.is_document_date}
    if len(told) > 1:
        first, last = min(start for start, _ in told), max(end for _, end in told)
        dates = {days: time for days, time in dates.items() if days[0] - last <= last - first}
    if len(dates) < 2:
        return None
    first, last = min(start for start, _ in dates), max(end for _, end in dates)

    def percent(day: float) -> float:
        return round((day - first) / (last - first) * (100 - _NARROWEST), 1)

    widest_first = sorted(dates, key=lambda days: days[0] - days[1])
    return Scale(
        [
            (dates[a, b], percent(a), max(_NARROWEST, percent(b) - percent(a)))
            for a, b in widest_first
        ],
        [(percent(day), label) for day, label in _ticks(first, last) if first <= day < last],
    )


def spoken(value: str | None) -> str:
    """Write a TIMEX3 date as people do, such as 3 May 2010 or 1960s."""
    value = value or ""
    if found := _DATE.fullmatch(value):
        era, year, part, day, clock = found.groups("")
        part = month_abbr[int(part) % 13] if part.isdigit() else _PARTS.get(part, part)
        words = " ".join(filter(None, (day.lstrip("0"), part, year.lstrip("0"), era)))
        return f"{words}, {_PARTS.get(clock, clock[1:6])}" if clock else words
    if found := re.fullmatch(r"(\d{4})-W(\d+)(-WE)?", value):
        first = date.fromisocalendar(int(found[1]), int(found[2]), 6 if found[3] else 1)
        return f"{'weekend' if found[3] else 'week'} of {spoken(first.isoformat())}"
    if found := re.fullmatch(r"(BC)?(\d\d)(?:XX)?", value):
        start = int(found[2]) * 100
        return f"{start + 100}-{start + 1} BC" if found[1] else f"{start}-{start + 99}"
    if found := re.fullmatch(r"(\d{3})X?", value):
        return f"{int(found[1])}0s"
    return value


def _ticks(first: float, last: float) -> list[tuple[float, str]]:
    """Choose round years, months or days, a few of which lie between the two days."""
    if last - first > 3 * _DAYS_IN_A_YEAR or first < 1:
        start, end = (math.floor(day / _DAYS_IN_A_YEAR) + 1 for day in (first, last))
        sizes = (digit * 10**power for power in range(5) for digit in (1, 2, 5))
        step = next(size for size in sizes if size * _MOST_TICKS > end - start)
        # There is no year 0, so the years before Christ count back from the year 1.
        return [
            (date(year, 1, 1).toordinal(), str(year))
            if year > 0
            else (year * _DAYS_IN_A_YEAR + 1, f"{-year} BC" if year else "1")
            for year in range(start // step * step, min(end, date.max.year) + 1, step)
        ]
    days = [date.fromordinal(day) for day in range(math.ceil(first), math.ceil(last))]
    months = [day for day in days if day.day == 1]
    if len(months) > 2:
        ticks = [(day, f"{month_abbr[day.month]} {day.year}") for day in months]
    else:
        ticks = [(day, f"{day.day} {month_abbr[day.month]}") for day in days]
    step = math.ceil(len(ticks) / _MOST_TICKS) or 1
    return [(day.toordinal(), label) for day, label in ticks[::step]]
