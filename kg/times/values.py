"""The values of one document's times, read in order as a reader would.

"Yesterday" counts from the document's date, and "the next day" from the story's time, which is the
last date that the text gave. "In May" counts from the one in news, and from the other in history.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from verbgraph.kg.times.fields import DATE, DURATION, SET, TIME, Fields
from verbgraph.kg.times.periods import (
    SHORTER_THAN_A_DAY,
    Period,
    amount,
    clock_value,
    cycle,
    duration_value,
    partial_value,
)
from verbgraph.kg.times.syntax import FUTURE, PAST, PRESENT

_NO_SUCH_DAY = (ValueError, OverflowError)
_YEARS = {"decade": 10, "century": 100, "millennium": 1000}
_ONLY_BACK, _ONLY_AHEAD = (1, 1000), (1000, 1)
_LIFETIME = 100  # years. One year within it may be a birth in an obituary, and makes no history.
_NEAR_SENTENCES = 8  # for so long, a reader still has a date in mind
_LEAD_SENTENCES = 3  # a headline and a first paragraph


@dataclass
class Mention:
    type: str
    fields: Fields
    sentence: int  # counted from 1 in its document
    tense: str | None
    direct: bool  # it modifies the verb that has that tense, and not some noun below the verb
    reports: bool | None  # it dates a verb of saying
    signal: str | None
    joined: bool  # it ends a range, or follows another date in a list
    value: str | None = None
    period: Period | None = None
    is_ahead: bool = False  # it starts after the document's date


def resolve(mentions: Sequence[Mention], written: date | None) -> None:
    """Give each mention its `value`, and its final `type`."""
    ranges = [(a, b) for a, b in pairwise(mentions) if b.joined and a.type == b.type == DATE]
    for first, second in reversed(ranges):
        _complete_range_start(first.fields, second.fields)
    reader = _Reader(mentions, written)
    for mention in mentions:
        try:
            reader.read(mention)
        except _NO_SUCH_DAY:  # 31 February, or "5,000 years ago"
            is_long_ago = mention.fields.get("shift") == "-1" and "count" in mention.fields
            mention.value = "PAST_REF" if is_long_ago else None
        mention.is_ahead = bool(written and mention.period and mention.period.first > written)
        reader.previous = mention


def _complete_range_start(first: Fields, second: Fields) -> None:
    """Give the start of a range what only its end says, as in "3 to 5 May 2010"."""
    if "year" in first:
        if "era" in second:
            first.setdefault("era", second["era"])
        return
    if first.keys() & {"unit", "shift", "value"}:
        return
    if clock_value(first):
        if cycle(first) == "day" and clock_value(second):
            own = ("hour", "minute", "minutes", "daypart", "mod")
            first |= {k: v for k, v in second.items() if k not in own and k not in first}
            hours = [int(fields.get("hour", 0)) % 12 for fields in (first, second)]
            if second.get("meridiem") == "pm" and hours[0] > hours[1]:  # from 11 to 2 p.m.
                first["meridiem"] = "am"
        return
    if "day" in first and "month" not in first and "month" in second:
        first["month"] = second["month"]
    if cycle(first) == cycle(second) == "year":
        shared = [name for name in ("month", "quarter") if name in first and name in second]
        wraps = any(int(first[name]) > int(second[name]) for name in shared)
        if "year" in second:
            first["year"] = f"{int(second['year']) - wraps:0{len(second['year'])}}"
        elif second.get("unit") == "year" and not wraps:
            first |= {k: second[k] for k in ("unit", "shift", "count", "from") if k in second}


def _is_history(mentions: Sequence[Mention], written: date | None) -> bool:
    """Tell whether a text mostly names years long past, and seldom counts from its own date."""
    if written is None:
        return True
    old = recent = 0
    for fields, tense in ((m.fields, m.tense) for m in mentions if m.type == DATE):
        if "year" in fields:
            age = written.year - int(fields["year"])
            old += (age > 1) + (age > _LIFETIME or (age > 1 and "month" in fields))
            recent += age <= 1
        elif not (
            fields.keys() & {"from", "general", "value"} or _means_the_one_after(fields, tense)
        ):
            recent += "shift" in fields or cycle(fields) == "week"
    return old >= 2 and old > 4 * recent


def _means_the_one_after(fields: Fields, tense: str | None) -> bool:
    """Tell whether "next year" means "the year after", since it has happened already."""
    return tense == PAST and fields.get("shift") == "1" and fields.get("unit") != "day"


def _names_a_day(mention: Mention) -> bool:
    fields = mention.fields
    is_near = fields.get("unit") == "day" and not fields.keys() & {"from", "general"}
    return mention.type == DATE and (is_near or "weekday" in fields)


class _Reader:
    def __init__(self, mentions: Sequence[Mention], written: date | None) -> None:
        self.today = Period(written, "day") if written else None
        self.is_history = _is_history(mentions, written)
        self.names_days = sum(map(_names_a_day, mentions)) > 1
        self.story: Mention | None = None  # without a period, if the story's time is unknown
        self.previous: Mention | None = None
        self.quarter: Mention | None = None  # the one that a report on earnings is about

    def read(self, mention: Mention) -> None:
        fields = mention.fields
        is_ahead = mention.direct and mention.tense in (FUTURE, PRESENT)
        if "only" in fields and not is_ahead:  # "built in two years"
            mention.type = DURATION
        if mention.type == DURATION:
            mention.value = duration_value(fields)
        elif mention.type == SET:
            recurs = cycle(fields) != "day" or clock_value(fields)
            mention.value = partial_value(fields) + clock_value(fields) if recurs else None
            mention.value = mention.value or duration_value(fields)
        elif "general" in fields and self._means_nowadays(mention):
            mention.value = fields["general"]
        elif fields.get("value") == "FUTURE_REF" and mention.direct and mention.tense == PAST:
            mention.value = partial_value({})  # "he was soon released"
        elif "value" in fields:
            mention.value = fields["value"]
        else:
            self._read_date(mention)

    def _means_nowadays(self, mention: Mention) -> bool:
        """In news, "today" is a day. Such a text says so at once or names other days too."""
        if mention.tense in (PAST, FUTURE) or cycle(mention.fields) != "day":
            return False
        if clock_value(mention.fields):
            return False
        is_late = mention.sentence > _LEAD_SENTENCES and not self.names_days
        return is_late or (self.is_history and self.story is not None)

    def _read_date(self, mention: Mention) -> None:
        fields = mention.fields
        clock = clock_value(fields)
        if clock:
            mention.type = TIME
        is_brief = fields.get("unit") in SHORTER_THAN_A_DAY
        if fields.get("count") == "X" and "from" not in fields and not is_brief:  # "years ago"
            mention.value = "PAST_REF" if fields.get("shift") == "-1" else "FUTURE_REF"
            return
        if fields.get("era") == "BC":
            mention.value = _before_christ(fields)
        else:
            period = mention.period = self._period(mention)
            short_year = len(fields.get("year", "")) == 2
            year = f"XX{fields['year']}" if short_year else "XXXX"
            mention.value = period.value if period else partial_value(fields, year)
            mention.value += clock if not period or period.unit == "day" else ""
            if not period and (is_brief or ("from" in fields and "count" in fields)):
                mention.type, mention.value = DURATION, duration_value(fields)  # all that is known
        self._move_story_time(mention)

    def _move_story_time(self, mention: Mention) -> None:
        """Move the story's time to a date, unless the date only looks back from it or is vaguer."""
        fields, known = mention.fields, self.story and self.story.period
        if ("from" in fields and fields.get("shift") == "-1") or _is_year_back(fields):
            return
        if mention.period and mention.period.unit == "quarter":
            self.quarter = mention
        if mention.reports and known and known.unit == "day" and not self.is_history:
            return  # "on Monday, police said on Tuesday"
        if mention.period is None:
            if "era" in fields or fields.get("unit") in ("year", "decade", "century"):
                self.story = mention
        elif not (known and mention.period.contains(known) and mention.period != known):
            self.story = mention

    def _period(self, mention: Mention) -> Period | None:
        fields = mention.fields
        if "year" in fields:
            year = self._full_year(mention)
            return Period(date(year, 1, 1), "year").narrowed(fields) if year else None
        if "century" in fields:
            first = date(max(1, (int(fields["century"]) - 1) * 100), 1, 1)
            return Period(first, "century").narrowed(fields)
        if len(fields.get("decade", "")) == 4:
            year = int(fields["decade"])  # the 1700s are a century, but the 2000s a decade
            return Period(date(year, 1, 1), "decade" if year % 100 or year > 1800 else "century")
        report = self.quarter
        if report and report.period and mention.sentence - report.sentence <= _NEAR_SENTENCES:
            if _is_year_back(fields):
                return report.period.moved(-4)
            if fields.get("unit") == "quarter" and fields.get("from") == "context":
                return report.period
        base = self._base(mention)
        if base is None:
            return None
        return (
            _counted_from(fields, base)
            if "unit" in fields
            else self._nearest_recurrence(mention, base)
        )

    def _full_year(self, mention: Mention) -> int | None:
        """Give a year of two digits the century of its range's start, or else the last it had."""
        fields = mention.fields
        year = int(fields["year"])
        if len(fields["year"]) != 2 or "era" in fields:
            return year
        if mention.joined and self.previous and self.previous.period:
            return self.previous.period.first.year + (year - self.previous.period.first.year) % 100
        base = self.story.period if self.is_history and self.story else self.today
        return base.first.year + 10 - (base.first.year + 10 - year) % 100 if base else None

    def _base(self, mention: Mention) -> Period | None:
        """Choose what a date counts from: the document's date, or the story's time."""
        fields, story = mention.fields, self.story
        source = fields.get("from") or ("document" if "shift" in fields else "context")
        if source == "document":
            is_told = self.is_history and _means_the_one_after(fields, mention.tense)
            return story.period if story and is_told else self.today
        is_comparison = _is_year_back(fields) and not self.is_history  # "up from a year earlier"
        if story is None:
            return self.today if source == "context" or is_comparison else None
        distance = mention.sentence - story.sentence
        if source == "story":
            if is_comparison and distance:
                return self.today
            return story.period if self.is_history or distance <= _NEAR_SENTENCES else None
        if start := self._start_of_range(mention):
            return start
        if self.is_history and (self.today is None or mention.tense in (PAST, story.tense, None)):
            return story.period
        if cycle(fields) == "day" and "unit" not in fields:  # "at noon"
            is_a_day = story.period and story.period.unit == "day" and distance <= _NEAR_SENTENCES
            return story.period if is_a_day and mention.tense in (story.tense, None) else self.today
        return self.today

    def _start_of_range(self, mention: Mention) -> Period | None:
        """Return the date that "5 May" follows in "3 to 5 May" or "3 May 2010 and 5 May"."""
        previous = self.previous
        if not (mention.joined and previous and previous.period):
            return None
        own, other = cycle(mention.fields), cycle(previous.fields)
        if own == "week":
            return previous.period if other == own and mention.signal == "UNTIL" else None
        follows = own in ("day", "month", other) or "year" in previous.fields
        return previous.period if follows else None

    def _nearest_recurrence(self, mention: Mention, base: Period) -> Period | None:
        """Choose which Friday, which May or which third quarter is meant."""
        fields = mention.fields
        unit = cycle(fields)
        if not base.fixes(unit):
            return None
        around = Period.around(base.first, unit)
        if unit == "day":
            return around
        candidates = []
        for steps in (-2, -1, 0, 1):
            with suppress(*_NO_SUCH_DAY):
                candidates.append(around.moved(steps).narrowed(fields))
        if "weekday" in fields and base is self.today:  # "Friday, 3 May" is not in every year
            near = (c for c in candidates if abs((c.first - base.first).days) < 365)
            fitting = [c for c in near if c.first.isoweekday() == int(fields["weekday"])]
            candidates = fitting or candidates
        if not candidates or candidates[0].unit == unit:
            return None
        if base.unit == unit:  # only the year is known, so it is that year's
            return around.narrowed(fields)
        if fields.get("shift") == "-1":
            return max((c for c in candidates if c.after <= base.first), key=_start, default=None)
        if fields.get("shift") == "1":
            return min((c for c in candidates if c.first >= base.after), key=_start, default=None)
        if fields.get("shift") == "0" and unit == "year" and fields.get("season") != "WI":
            return around.narrowed(fields)
        back, ahead = self._distance_weights(mention, base, unit)

        def remoteness(period: Period) -> float:
            days_back = (base.first - period.after).days + 1
            days_ahead = (period.first - base.after).days + 1
            return max(days_back * back, days_ahead * ahead, 0)

        return min(candidates, key=remoteness)

    def _distance_weights(self, mention: Mention, base: Period, unit: str) -> tuple[float, float]:
        """Weigh a day of distance into the past, and one into the future."""
        if mention.signal == "UNTIL" and base is self._start_of_range(mention):
            return _ONLY_AHEAD
        is_weekday = unit == "week"
        if base is not self.today:  # a story mostly goes on
            return _ONLY_AHEAD if is_weekday else (1.5, 1)
        if unit == "century":
            return _ONLY_BACK
        # "Asked them to reply by 31 October" does not put that day in the past.
        is_within = mention.direct and mention.signal in ("AT", "SINCE", "AFTER")
        if mention.tense == PAST:
            return _ONLY_BACK if is_within or is_weekday else (1, 2)
        if mention.tense == FUTURE:
            # Nor does "will report a loss for the third quarter" put that in the future.
            is_planned = mention.direct and "quarter" not in mention.fields
            return _ONLY_AHEAD if is_within or is_weekday or is_planned else (2, 1)
        if mention.tense == PRESENT and mention.direct:
            return _ONLY_AHEAD if is_weekday else (6 if is_within else 2, 1)
        return _ONLY_BACK if is_weekday and mention.tense is None else (1, 1.5)


def _counted_from(fields: Fields, base: Period) -> Period | None:
    """Count from a period, as in "three years ago" or "in May last year"."""
    count, unit = amount(fields)
    if count is None or count % 1 or unit in SHORTER_THAN_A_DAY:
        return None
    steps = int(count) * int(fields.get("shift", 0))
    if "count" in fields and unit in _YEARS:
        steps, unit = steps * _YEARS[unit], "year"
    if not base.fixes(unit):
        return None
    if base.unit == "day" and unit == "week" and "from" in fields and "count" in fields:
        return base.moved(7 * steps)  # "a week later" is a day
    return Period.around(base.first, unit).moved(steps).narrowed(fields)


def _is_year_back(fields: Fields) -> bool:
    """Tell whether the fields say "a year ago" or "a year earlier"."""
    is_back = fields.get("shift") == "-1" and ("count" in fields or "from" in fields)
    return is_back and amount(fields) == (1, "year") and cycle(fields) == "day"


def _start(period: Period) -> date:
    return period.first


def _before_christ(fields: Fields) -> str:
    if "century" in fields:
        return f"BC{int(fields['century']) - 1:02}"
    return partial_value(fields, f"BC{int(fields.get('year', 0)):04}")
