"""Reading event JSONL: a sentence or a document a line."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

import msgspec

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.schema.algebra import LINK_TYPES, PAPER, TIMEML, paper_type
from verbgraph.kg.schema.events import EVENT_CLASSES, NEGATIVE, POSITIVE
from verbgraph.kg.timelines.annotations import Row
from verbgraph.loaders.text import decode

_SHAPE = (
    'Write one object a line: {"id", "text", "events": [{"start", "end", "word", "class"}], '
    '"relations": [{"source", "target", "type"}]}.'
)
# This likeness takes "evnts" for a misspelling of "events", but not "data" for one of "date".
_MISSPELT_LIKENESS = 0.8


class Span(msgspec.Struct):
    start: int
    end: int


class Event(Span):
    word: str | None = None
    event_class: str | None = msgspec.field(name="class", default=None)
    verb: str | None = None
    polarity: str | None = None
    modality: str | None = None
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


def _read_record(line: str, remarks: Counter[str]) -> Record:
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


def read_event_jsonl(
    file: str, stem: str, data: bytes, encoding: str, remarks: Counter[str]
) -> Iterator[tuple[int, dict[str, list[Row]]]]:
    """Yield each line's number and its document's rows. `stem` names those that have no id."""
    text = decode(data, file, encoding)
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            if line.strip():
                record = _read_record(line, remarks)
                yield number, _Document(record, f"{stem}-{number}").rows()
        except ValueError as error:
            raise InputError(f"{file}:{number}: {error}.", _SHAPE) from error
        except RecursionError as error:
            raise InputError(f"{file}:{number}: the JSON is nested too deeply.", _SHAPE) from error


class _Document:
    def __init__(self, record: Record, fallback_id: str) -> None:
        self._record, self._text = record, _composed(record.text)
        self._id = _composed(fallback_id if record.id in (None, "") else str(record.id))

    def rows(self) -> dict[str, list[Row]]:
        record = self._record
        events = [self._event(n, event) for n, event in enumerate(record.events or [], 1)]
        times = [self._time(n, time) for n, time in enumerate(record.times or [], 1)]
        if len({row["id"] for row in (*events, *times)}) < len(events) + len(times):
            raise ValueError("a time has the id of another time, or of an event")
        relations = [*(record.relations or []), *(record.time_relations or [])]
        spans = sorted({self._span(span.start, span.end) for span in record.sentences or []})
        stated = {"title": _stated(record.title), "date": _stated(record.date)}
        return {
            "documents": [{"id": self._id, "text": self._text, **stated}],
            "sentences": [
                {"document": self._id, "start": start, "end": end} for start, end in spans
            ],
            "events": events,
            "times": times,
            "links": [self._link(n, link, len(events)) for n, link in enumerate(relations, 1)],
        }

    def _event(self, number: int, event: Event) -> Row:
        name = _label(event.event_class)
        if name and name not in EVENT_CLASSES:
            raise ValueError(f"the class {name} is none of {', '.join(EVENT_CLASSES)}")
        own = {"id": f"e{number}", "class": name or None, "verb": _stated(event.verb)}
        if (polarity := _label(event.polarity)) not in ("", POSITIVE, NEGATIVE):
            raise ValueError(f"the polarity {polarity} is neither {POSITIVE} nor {NEGATIVE}")
        factuality = {"polarity": polarity or None, "modality": _stated(event.modality)}
        return self._mention(event) | own | factuality

    def _time(self, number: int, time: Time) -> Row:
        own = {key: _stated(getattr(time, key)) for key in ("type", "value", "mod", "function")}
        return self._mention(time) | own | {"id": _stated(time.id) or f"t{number}"}

    def _link(self, number: int, link: Relation, events: int) -> Row:
        name, exact = _label(link.type), _label(link.timeml)
        if name not in LINK_TYPES[PAPER]:
            raise ValueError(f"the type {name!r} is none of {', '.join(LINK_TYPES[PAPER])}")
        # Our own export has both. If they no longer agree, someone has corrected the type.
        agreed = exact in LINK_TYPES[TIMEML] and paper_type(LINK_TYPES[TIMEML][exact]) == name
        return {
            "document": self._id,
            "id": f"l{number}",
            "source": _end(link.source, events),
            "target": _end(link.target, events),
            "scheme": TIMEML if agreed else PAPER,
            "type": exact if agreed else name,
            "confidence": link.confidence,
        }

    def _mention(self, item: Event | Time) -> Row:
        word = _stated(item.word)
        row: Row = {"document": self._id, "word": word, "confidence": item.confidence}
        if item.start is None or item.end is None:
            return row
        start, end = self._span(item.start, item.end, word)
        found = self._text[start:end]
        if word and word != found:
            raise ValueError(f"characters {start} to {end} are {found!r}, not the word {word!r}")
        return row | {"start": start, "end": end, "word": found}

    def _span(self, start: int, end: int, word: str | None = None) -> tuple[int, int]:
        given = self._record.text
        if not 0 <= start <= end <= len(given):
            raise ValueError(f"{start} to {end} is no span of the text's {len(given)} characters")
        if len(given) == len(self._text) or (word and word != _composed(given[start:end])):
            return start, end
        # Composing the text's accents has moved the offsets.
        return len(_composed(given[:start])), len(_composed(given[:end]))


def _end(end: int | str, events: int) -> str:
    if isinstance(end, str):
        if re.fullmatch(r"e[1-9][0-9]*", end) and int(end[1:]) <= events:
            raise ValueError(f"a relation names {end!r}, but an event is given by its index")
        return _composed(end)
    if not 0 <= end < events:
        raise ValueError(f"a relation names event {end}, but there are {events}, counted from 0")
    return f"e{end + 1}"


def _stated(text: str | None) -> str | None:
    return _composed(text) if text else None


def _label(text: str | None) -> str:
    return (text or "").strip().upper()


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
