"""What a time expression says, in terms that no language owns."""

import re

DATE, TIME, DURATION, SET = "DATE", "TIME", "DURATION", "SET"

Fields = dict[str, str]

_NUMBER = r"\d{1,4}"
_VALUES = {
    # Parts of a date. The 13th century is 13, the nineties are 90 or 1990, and Monday is 1.
    **dict.fromkeys(("century", "decade", "year", "half", "quarter", "month"), _NUMBER),
    **dict.fromkeys(("week", "day", "weekday", "hour", "minute"), _NUMBER),
    "era": "BC|AD",
    "season": "SP|SU|FA|WI",
    "weekend": "WE",
    "easter": r"-?\d{1,2}",  # days after Easter Sunday
    "daypart": "MO|MI|AF|EV|NI|DT",
    "meridiem": "am|pm|unknown",
    "minutes": r"-?\d{1,2}",  # to add to the hour, as in "a quarter to five"
    # An amount of time: (count.fraction + plus) * times units.
    "unit": "second|minute|hour|day|week|month|quarter|year|decade|century|millennium",
    "count": r"X|\d{1,4}(\.\d+)?",
    "fraction": _NUMBER,
    "plus": r"0\.\d+",
    "times": _NUMBER,
    # Counting from another time: back, at it or on. That time is the document's date, unless it is
    # the last date of the story, or whichever of the two suits the text.
    "shift": "-1|0|1",
    "from": "story|context",
    "only": "ahead",  # a date if its clause looks ahead, and otherwise a duration
    "value": "(PAST|PRESENT|FUTURE)_REF",
    "general": "PRESENT_REF",  # the value of "today" where it means "nowadays"
    "mod": "START|MID|END|APPROX|(MORE|LESS)_THAN|EQUAL_OR_(MORE|LESS)",
}


def parse_fields(text: str) -> Fields:
    """Read `unit=day shift=-1`. Raises ValueError for an unknown field or value."""
    fields = {name: value for name, _, value in (pair.partition("=") for pair in text.split())}
    for name, value in fields.items():
        if name not in _VALUES:
            raise ValueError(f"there is no field '{name}'; the fields are {', '.join(_VALUES)}")
        if not re.fullmatch(_VALUES[name], value):
            raise ValueError(f"the field {name} cannot be '{value}'")
    return fields
