"""The keys that a line of event JSONL may have."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

import msgspec

# "evnts" and "relation" are as like a known key as this, but "data" is not as like "date".
_MISSPELT_LIKENESS = 0.8


class Span(msgspec.Struct):
    start: int
    end: int


class Event(Span):
    word: str | None = None
    event_class: str | None = msgspec.field(name="class", default=None)
    verb: str | None = None
    confidence: float | None = None


class Time(msgspec.Struct):
    id: str | None = None
    start: int | None = None  # the document's date may lie outside its text
    end: int | None = None
    word: str | None = None
    type: str | None = None
    value: str | None = None
    mod: str | None = None
    function: str | None = None
    confidence: float | None = None


class Relation(msgspec.Struct):
    source: int | str  # an event's index, or a time's id
    target: int | str
    type: str
    timeml: str | None = None
    confidence: float | None = None


class Record(msgspec.Struct):
    text: str
    id: str | int | None = None
    title: str | None = None
    date: str | None = None
    sentences: list[Span] | None = None
    events: list[Event] | None = None
    times: list[Time] | None = None
    relations: list[Relation] | None = None
    time_relations: list[Relation] | None = None


def read_record(line: str, remarks: Counter[str]) -> Record:
    """Refuse a misspelt key with a ValueError. `remarks` counts other keys, such as a URL's."""
    given = msgspec.json.decode(line)
    record = msgspec.convert(given, Record)
    for key, absent in _unknown_keys(given, record):
        if meant := get_close_matches(key.lower(), absent, 1, _MISSPELT_LIKENESS):
            raise ValueError(f"the key {key!r} is unknown: write {meant[0]!r}, or leave it out")
        remarks[f"value(s) have the unknown key {key[:40]!r}, and are left out"] += 1
    return record


def _unknown_keys(given: dict[str, Any], read: msgspec.Struct) -> Iterator[tuple[str, list[str]]]:
    """Yield each unknown key, with the known ones that its object lacks."""
    known = read.__struct_encode_fields__
    for key, value in given.items():
        if key not in known:
            yield key, [name for name in known if name not in given]
        elif isinstance(value, list):
            for item in zip(value, getattr(read, key), strict=True):
                yield from _unknown_keys(*item)
