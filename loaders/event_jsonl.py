"""Reading event JSONL: a sentence or a document a line."""

import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.schema.algebra import LINK_TYPES, PAPER, TIMEML, paper_type
from kg.schema.events import CREATION_TIME, EVENT_CLASSES
from kg.timelines.annotations import Row
from kg.timelines.sentences import sentence_spans

_SHAPE = (
    'Write one object a line, in UTF-8: {"id", "text", "events": [{"start", "end", "word", '
    '"class"}], "relations": [{"source", "target", "type"}]}.'
)
_KINDS = {str: "text", int: "a whole number", list: "a list of objects"}


def read_event_jsonl(path: Path, data: bytes) -> Iterator[tuple[int, dict[str, list[Row]]]]:
    """Yield each line's number, and the rows of its document."""
    for number, line in enumerate(data.splitlines(), 1):
        try:
            if text := line.decode("utf-8-sig").strip():
                yield number, _Line(json.loads(text), f"{path.stem}-{number}").rows()
        except json.JSONDecodeError as error:
            raise InputError(f"{path}:{number}: this is not JSON: {error.msg}.", _SHAPE) from error
        except UnicodeError as error:
            raise InputError(f"{path}:{number}: the text is not UTF-8.", _SHAPE) from error
        except RecursionError as error:
            raise InputError(f"{path}:{number}: the JSON is nested too deeply.", _SHAPE) from error
        except ValueError as error:
            raise InputError(f"{path}:{number}: {error}.", _SHAPE) from error


class _Line:
    def __init__(self, record: Any, fallback_id: str) -> None:
        if not isinstance(record, dict):
            raise ValueError("the line is not an object")
        self._record = record
        name = record.get("id")
        self._id = str(name) if type(name) is int else _text(record, "id") or fallback_id
        self._given = _field(record, "text", str, required=True)
        self._text = _composed(self._given)

    def rows(self) -> dict[str, list[Row]]:
        record = self._record
        events = [self._event(n, event) for n, event in enumerate(_objects(record, "events"), 1)]
        times = [self._time(n, time) for n, time in enumerate(_objects(record, "times"), 1)]
        if len({row["id"] for row in (*events, *times)}) < len(events) + len(times):
            raise ValueError("a time has the id of another time, or of an event")
        relations = [*_objects(record, "relations"), *_objects(record, "time_relations")]
        spans = sorted({self._span(sentence) for sentence in _objects(record, "sentences")})
        document = {key: _text(record, key) for key in ("title", "date")}
        return {
            "documents": [{"id": self._id, "text": self._text, **document}],
            "sentences": [
                {"document": self._id, "start": start, "end": end}
                for start, end in spans or sentence_spans(self._text)
            ],
            "events": events,
            "times": times,
            "links": [self._link(n, link, len(events)) for n, link in enumerate(relations, 1)],
        }

    def _event(self, number: int, event: Row) -> Row:
        name = _label(event, "class")
        if name and name not in EVENT_CLASSES:
            raise ValueError(f"the class {name} is none of {', '.join(EVENT_CLASSES)}")
        own = {"id": f"e{number}", "class": name, "verb": _text(event, "verb")}
        return self._mention(event) | own

    def _time(self, number: int, time: Row) -> Row:
        own = {key: _text(time, key) for key in ("type", "value", "mod", "function", "word")}
        own |= {"document": self._id, "id": _text(time, "id") or f"t{number}"}
        outside_text = own["function"] == CREATION_TIME and time.get("start") is None
        return own if outside_text else own | self._mention(time)

    def _link(self, number: int, link: Row, events: int) -> Row:
        name, exact = _label(link, "type"), _label(link, "timeml")
        if name not in LINK_TYPES[PAPER]:
            raise ValueError(f"the type {name} is none of {', '.join(LINK_TYPES[PAPER])}")
        # Our own export has both. If they no longer agree, someone has corrected the type.
        agreed = exact in LINK_TYPES[TIMEML] and paper_type(LINK_TYPES[TIMEML][exact]) == name
        return {
            "document": self._id,
            "id": f"l{number}",
            **{end: _end(link, end, events) for end in ("source", "target")},
            **({"scheme": TIMEML, "type": exact} if agreed else {"scheme": PAPER, "type": name}),
            "confidence": _confidence(link),
        }

    def _mention(self, item: Row) -> Row:
        start, end = self._span(item)
        word = self._text[start:end]
        if (stated := _text(item, "word")) and stated != word:
            raise ValueError(f"characters {start} to {end} are {word!r}, not the word {stated!r}")
        place = {"document": self._id, "start": start, "end": end}
        return place | {"word": word, "confidence": _confidence(item)}

    def _span(self, item: Row) -> tuple[int, int]:
        start, end = (_field(item, key, int, required=True) for key in ("start", "end"))
        if not 0 <= start <= end <= len(self._given):
            raise ValueError(f"{start} to {end} is no span of {len(self._given)} characters")
        word = _text(item, "word")
        if self._given == self._text or (word and word != _composed(self._given[start:end])):
            return start, end
        # Composing the text's accents has moved the offsets.
        return len(_composed(self._given[:start])), len(_composed(self._given[:end]))


def _end(link: Row, key: str, events: int) -> str:
    """A number is an event's index, and text is a time's id."""
    if isinstance(link.get(key), str) and not link[key].isdecimal():
        return _composed(link[key])
    if not 0 <= (index := _field(link, key, int, required=True)) < events:
        raise ValueError(f"the {key} {index} is no index, from 0, of the line's {events} event(s)")
    return f"e{index + 1}"


def _field(item: Row, key: str, kind: type, required: bool = False) -> Any:
    value = item.get(key)
    if value is None and required:
        raise ValueError(f'"{key}" is missing')
    if value is not None and type(value) is not kind:
        raise ValueError(f'"{key}" is not {_KINDS[kind]}')
    return value


def _objects(item: Row, key: str) -> list[Row]:
    found = _field(item, key, list) or []
    if not all(isinstance(member, dict) for member in found):
        raise ValueError(f'"{key}" is not {_KINDS[list]}')
    return found


def _text(item: Row, key: str) -> str | None:
    return _composed(_field(item, key, str) or "") or None


def _label(item: Row, key: str) -> str | None:
    return (_text(item, key) or "").strip().upper() or None


def _confidence(item: Row) -> float | None:
    if (value := item.get("confidence")) is None:
        return None
    if type(value) not in (int, float) or not abs(value) < 1e300:
        raise ValueError('"confidence" is not a number')
    return float(value)


def _composed(text: str) -> str:
    text.encode()  # JSON can spell half a surrogate pair, which no table can hold
    return unicodedata.normalize("NFC", text)
