"""Reading TimeML, with the dialects of TempEval and NarrativeTime."""

import json
import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.schema.algebra import AS_TIMEML, LINK_TYPES, PAPER, TIMEML
from verbgraph.kg.schema.events import CREATION_TIME, NEGATIVE, POSITIVE
from verbgraph.kg.timelines.annotations import Row
from verbgraph.loaders.markup import Element, flattened, parse_xml
from verbgraph.loaders.timeml_amendments import Amendments

_SOURCES = ("eventInstanceID", "timeID", "eventID")
_TARGETS = ("relatedToEventInstance", "relatedToTime", "relatedToEvent")
_BY_EID = ("eventID", "relatedToEvent")
_TIME_COLUMNS = {"type": "type", "value": "value", "mod": "mod", "function": "functionInDocument"}
_UNNAMED = "?"


def read_timeml(file: str, stem: str, data: bytes, remarks: Counter[str]) -> dict[str, list[Row]]:
    """Return a document's rows. Its id is `stem` if it has none; `remarks` counts oddities."""
    root = parse_xml(file, data, keep_instructions=True)
    if root.tag not in ("TimeML", "TempEval"):
        raise InputError(
            f"{file}:{root.sourceline}: this is not TimeML: its root element is {root.tag}.",
            "Give a file with one document inside <TimeML>.",
        )
    return _Document(file, stem, root, remarks).rows()


class _Document:
    def __init__(self, file: str, stem: str, root: Element, remarks: Counter[str]) -> None:
        self._file, self._root, self._remarks = file, root, remarks
        self._amendments = Amendments(file, root)
        self._id = self._words(root.find("DOCID")) or stem
        text, spans = flattened(self._annotated_parts())
        self._text, self._sentences = self._amendments.wording("TEXT", text)
        self._spans = {e: self._amendments.span(e, span, len(text)) for e, span in spans.items()}
        self._ids: set[str] = set()  # what a link can name
        self._mentions: set[str] = set()
        self._instances: dict[str | None, list[Element]] = defaultdict(list)
        for instance in root.iter("MAKEINSTANCE"):
            self._instances[self._attributes(instance).get("eventID")].append(instance)

    def rows(self) -> dict[str, list[Row]]:
        events = [row for event in self._root.iter("EVENT") for row in self._events(event)]
        times = [self._time(time) for time in self._root.iter("TIMEX3")]
        dates = (time["value"] for time in times if time["function"] == CREATION_TIME)
        marked = [span for element, span in self._spans.items() if element.tag == "s"]
        marked = marked or self._sentences
        document = {
            "id": self._id,
            "text": self._text,
            "title": self._words(self._root.find("TITLE")) or None,
            "date": next(dates, None),
            "extras": _json(list(self._extras())),
        }
        return {
            "documents": [document],
            "sentences": [
                {"document": self._id, "start": start, "end": end} for start, end in marked
            ],
            "events": events,
            "times": times,
            "links": list(self._links({e["mention"]: e["id"] for e in reversed(events)})),
        }

    def _annotated_parts(self) -> list[Element]:
        """Return TEXT and any other part that is annotated, or the whole if there is no TEXT."""
        if self._root.find("TEXT") is None:
            return [self._root]
        return [
            part
            for part in self._root
            if part.tag == "TEXT"
            or next(part.iter("EVENT"), None) is not None
            or (part.tag != "DCT" and next(part.iter("TIMEX3"), None) is not None)
        ]

    def _events(self, element: Element) -> Iterator[Row]:
        """Yield an event for each of the element's instances, or one if it has no instance."""
        own = self._attributes(element)
        mention = self._unique_id(own.pop("eid", own.get("eiid")), element, self._mentions)
        event_class = own.pop("class", "").upper()
        shared = {**self._mention(element, own), "class": event_class or None, "mention": mention}
        for instance in self._instances.pop(mention, [element]):
            # Some tools write no MAKEINSTANCE, and give the EVENT itself an eiid.
            on_event = instance is element
            stated = {"eiid": own.pop("eiid", mention)} if on_event else self._attributes(instance)
            stated.pop("eventID", None)
            name = self._unique_id(stated.pop("eiid", mention), instance, self._ids)
            pos = stated.get("pos") or own.get("pos")
            yield shared | {
                "id": name,
                "pos": pos,
                **_polarity_and_modality(own | stated),
                "verb": own.get("stem") if pos == "VERB" else None,
                "attributes": _json(
                    {k: v for k, v in (("EVENT", own), ("MAKEINSTANCE", stated)) if v}
                ),
            }

    def _time(self, element: Element) -> Row:
        stated = self._attributes(element)
        row = {column: stated.pop(name, None) for column, name in _TIME_COLUMNS.items()}
        if next(element.iterancestors("DCT"), None) is not None:
            row["function"] = row["function"] or CREATION_TIME
        row |= self._mention(element, stated)
        name = self._unique_id(stated.pop("tid", None), element, self._ids)
        return row | {"id": name, "attributes": _json(stated)}

    def _links(self, instance_of: dict[str, str]) -> Iterator[Row]:
        elements = list(self._root.iter("TLINK"))
        given, used = {self._attributes(element).get("lid") for element in elements}, set()
        for number, element in enumerate(elements, 1):
            stated = self._attributes(element)
            if (name := stated.pop("lid", None)) is None or name in used:
                self._remarks["TLINK(s) had no lid of their own, and got one"] += 1
                name = f"l{number}"
                while name in given:
                    name += "x"
            used.add(name)
            source, target = (self._end(stated, keys, instance_of) for keys in (_SOURCES, _TARGETS))
            yield {
                "document": self._id,
                "id": name,
                "source": source,
                "target": target,
                **self._link_type(stated),
                "confidence": self._confidence(element, stated),
                "attributes": _json(stated),
            }

    def _end(self, stated: dict[str, str], keys: tuple[str, ...], instance_of: Row) -> str:
        """An eid may also be another event's eiid, so the attribute says which is meant."""
        key = next((key for key in keys if key in stated), "")
        name = stated.pop(key, _UNNAMED)
        by_eid = key in _BY_EID or name not in self._ids
        return str(instance_of.get(name, name)) if by_eid else name

    def _link_type(self, stated: dict[str, str]) -> Row:
        name, paper = stated.pop("relType", "").upper(), stated.pop("paperType", "")
        # Our own export has both. If they no longer agree, someone has corrected relType.
        if AS_TIMEML.get(paper) == name:
            return {"scheme": PAPER, "type": paper}
        if name not in LINK_TYPES[TIMEML]:
            self._remarks[f"TLINK(s) have the unknown relType {name!r}, and order nothing"] += 1
        return {"scheme": TIMEML, "type": name or None}

    def _extras(self) -> Iterator[Row]:
        """Yield the elements that are kept only for export. Call it after `_events`."""
        orphans = [instance for instances in self._instances.values() for instance in instances]
        if orphans:
            self._remarks["MAKEINSTANCE(s) name no EVENT, and are kept only for export"] += len(
                orphans
            )
        for element in (*self._root.iter("SIGNAL", "SLINK", "ALINK"), *orphans):
            extra: Row = {"tag": element.tag, "attributes": self._attributes(element)}
            if element.tag in ("SLINK", "ALINK"):
                self._remarks[
                    "SLINK(s) and ALINK(s) order nothing, and are kept only for export"
                ] += 1
            elif element.tag == "SIGNAL" and element in self._spans:
                extra["start"], extra["end"] = self._spans[element]
            yield extra

    def _mention(self, element: Element, stated: dict[str, str]) -> Row:
        start, end = self._spans.get(element, (None, None))
        return {
            "document": self._id,
            "start": start,
            "end": end,
            "word": self._words(element) if start is None else self._text[start:end],
            "confidence": self._confidence(element, stated),
        }

    def _confidence(self, element: Element, stated: dict[str, str]) -> float | None:
        if (given := stated.pop("confidence", None)) is None:
            return None
        try:
            if math.isfinite(number := float(given)):
                return number
        except ValueError:
            pass
        raise self._fault(element, f"the confidence {given!r} is no number", "Write one like 0.8.")

    def _unique_id(self, name: str | None, element: Element, taken: set[str]) -> str:
        if name is None or name in taken:
            cause = f"the id {name} occurs twice" if name else f"this {element.tag} has no id"
            raise self._fault(element, cause, "Give each its own eid, eiid or tid.")
        taken.add(name)
        return name

    def _fault(self, element: Element, cause: str, remedy: str) -> InputError:
        return InputError(f"{self._file}:{element.sourceline}: {cause}.", remedy)

    def _attributes(self, element: Element) -> dict[str, str]:
        """An empty value is as good as none."""
        return {
            name: unicodedata.normalize("NFC", value.strip())
            for name, value in self._amendments.attributes(element).items()
            if value.strip()
        }

    def _words(self, element: Element | None) -> str:
        if element is None:
            return ""
        return self._amendments.wording(element.tag, flattened([element])[0])[0].strip()


def _polarity_and_modality(attributes: dict[str, str]) -> Row:
    """Some tools write NONE, or nothing, for a modality that an event does not have."""
    polarity, modality = (attributes.get(name, "").strip() for name in ("polarity", "modality"))
    return {
        "polarity": polarity.upper() if polarity.upper() in (POSITIVE, NEGATIVE) else None,
        "modality": None if modality.upper() in ("", "NONE") else modality,
    }


def _json(value: list[Row] | Row) -> str | None:
    return json.dumps(value, ensure_ascii=False, sort_keys=True) if value else None
