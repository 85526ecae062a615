"""TimeML: a file a document. It follows the schema, and amendments keep what that cannot hold."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import msgspec
from lxml import etree

from verbgraph.exports.options import Options
from verbgraph.exports.timeml_schema import Markup, make_valid
from verbgraph.exports.xml import FORBIDDEN_CHARACTER
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.algebra import AS_TIMEML, PAPER
from verbgraph.kg.schema.events import CREATION_TIME
from verbgraph.kg.timelines import amendments
from verbgraph.kg.timelines.amendments import ID_ATTRIBUTES, Amendment, Changed, Omitted, Wording
from verbgraph.kg.timelines.annotations import Annotations, Row, by_document
from verbgraph.kg.timelines.sentences import with_cut_sentences
from verbgraph.kg.timelines.tables import annotations_of

_OPENING = b'<?xml version="1.0" encoding="UTF-8"?>\n<!-- Exported by verbgraph. -->\n'
_NAME_CHARACTERS = 60
_WINDOWS_DEVICE = r"^(?=(?i:con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$))"

Element = etree._Element
Span = tuple[int, int]


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    annotations = annotations_of(release)
    if len(annotations.documents) != 1:
        raise InputError(
            f"A TimeML file holds one document, and there are {len(annotations.documents):,}.",
            "Give `out=` a folder.",
        )
    stream.write(next(_documents(annotations))[1])


def write_folder(release: Release, folder: Path, options: Options) -> None:
    write_annotations(annotations_of(release), folder)


def write_annotations(annotations: Annotations, folder: Path) -> None:
    """Write the documents into an empty folder, under names that any system can store."""
    taken = set()
    for number, (document, text) in enumerate(_documents(annotations), 1):
        name = re.sub(rf"^\.|^$|[^\w.-]|{_WINDOWS_DEVICE}", "_", document)[:_NAME_CHARACTERS]
        if name.casefold() in taken:
            name += f"~{number}"
        taken.add(name.casefold())
        (folder / f"{name}.tml").write_bytes(text)


def _documents(annotations: Annotations) -> Iterator[tuple[str, bytes]]:
    tables = [by_document(t) for t in (annotations.events, annotations.times, annotations.links)]
    by_rule = with_cut_sentences(replace(annotations, sentences=annotations.sentences.clear()))
    real, guessed = (each.sentences.rows_by_key("document") for each in (annotations, by_rule))
    for document in annotations.documents.iter_rows(named=True):
        name = document["id"]
        markup = _markup(document, *(table[name] for table in tables))
        make_valid(markup)
        # The sentences need stating only where a reader would not find the same ones by itself.
        sentences = [] if real.get(name) == guessed.get(name) else real.get(name, [])
        root = _root(document, markup, sentences)
        yield name, _OPENING + etree.tostring(root, encoding="utf-8") + b"\n"


def _root(document: Row, markup: list[Markup], sentences: list[Span]) -> Element:
    root, amended = etree.Element("TimeML"), list[Amendment]()

    def worded(tag: str, text: str, sentences: list[Span]) -> Element:
        element = etree.SubElement(root, tag)
        element.text = FORBIDDEN_CHARACTER.sub(" ", text)
        controls = {found.start(): found[0] for found in FORBIDDEN_CHARACTER.finditer(text)}
        if controls or sentences:
            amended.append(Wording(tag, amendments.checksum(element.text), controls, sentences))
        return element

    worded("DOCID", document["id"], [])
    outside = [each for each in markup if each.span is None]
    if dates := [_element(each, amended) for each in outside if each.tag == "TIMEX3"]:
        etree.SubElement(root, "DCT").extend(dates)
    if document["title"]:
        worded("TITLE", document["title"], [])
    _mark_up(worded("TEXT", document["text"], sentences), markup, amended)
    root.extend(_element(each, amended) for each in outside if each.tag != "TIMEX3")
    root.extend(map(_instruction, amended))
    root.text = "\n"
    for part in root:
        part.tail = "\n"
    return root


def _mark_up(parent: Element, markup: list[Markup], amended: list[Amendment]) -> None:
    """Put the mentions into an element's text. The schema lets none of them hold another."""
    text, written = parent.text or "", 0
    mentions = [(each.span, each) for each in markup if each.span]
    previous = None
    for (start, end), mention in sorted(mentions, key=lambda m: (m[0][0], -m[0][1])):
        is_inside = start < written
        if previous is None:
            parent.text = text[:start]
        else:
            previous.tail = text[written:start]
        previous = _element(
            mention, amended, (start - written, end - written) if is_inside else None
        )
        parent.append(previous)
        if not is_inside:
            previous.text, written = text[start:end], end
    if previous is not None:
        previous.tail = text[written:]


def _element(markup: Markup, amended: list[Amendment], span: Span | None = None) -> Element:
    real, valid = markup.attributes, markup.valid
    if not valid:
        return _instruction(Omitted(markup.tag, real))
    values = {name: (valid.get(name), real.get(name)) for name in valid | real}
    changed = {name: pair for name, pair in values.items() if pair[0] != pair[1]}
    if changed or span:
        amended.append(Changed(markup.tag, valid[ID_ATTRIBUTES[markup.tag]], changed, span))
    element = etree.Element(markup.tag, valid)
    if markup.words and markup.span is None:
        element.text = FORBIDDEN_CHARACTER.sub(" ", markup.words)
    return element


def _instruction(amendment: Amendment) -> Element:
    # JSON's escapes keep out both `?>` and the characters that XML forbids.
    text = msgspec.json.encode(amendment).decode()
    escaped = re.sub("[>\ufffe\uffff]", lambda found: f"\\u{ord(found[0]):04x}", text)
    return etree.ProcessingInstruction(amendments.TARGET, escaped)


def _markup(document: Row, events: list[Row], times: list[Row], links: list[Row]) -> list[Markup]:
    mentions = {event["mention"] or event["id"]: event for event in reversed(events)}
    instances = {event["id"]: _instance_id(event) for event in events}
    linked = {link[end] for link in links for end in ("source", "target")}
    time_ids = {time["id"] for time in times}
    return [
        *(_event(name, event) for name, event in reversed(mentions.items())),
        *map(_time, times),
        *_creation_time(document, times),
        *(_instance(event) for event in events if event["id"] in linked or _had_instance(event)),
        *(_link(link, instances, time_ids) for link in links),
        *(
            Markup(x["tag"], x["attributes"], _span(x))
            for x in json.loads(document["extras"] or "[]")
        ),
    ]


def _creation_time(document: Row, times: list[Row]) -> Iterator[Markup]:
    """Yield a time for the document's date, unless one of its times states it."""
    if document["date"] and all(time["function"] != CREATION_TIME for time in times):
        free = min({f"t{n}" for n in range(len(times) + 1)} - {time["id"] for time in times})
        stated = {"tid": free, "type": "DATE", "value": document["date"]}
        yield Markup("TIMEX3", stated | {"functionInDocument": CREATION_TIME})


def _event(mention: str, event: Row) -> Markup:
    own = {"eid": mention, "class": event["class"], "stem": event["verb"]}
    return Markup("EVENT", _stated(own | _kept(event).get("EVENT", {}), event), _span(event))


def _instance_id(event: Row) -> str:
    """An event that did not come from TimeML has only one id, which becomes its eid."""
    return str(event["id"] if event["mention"] else "ei" + event["id"].removeprefix("e"))


def _had_instance(event: Row) -> bool:
    return event["id"] != event["mention"] or "MAKEINSTANCE" in _kept(event)


def _instance(event: Row) -> Markup:
    own = {"eiid": _instance_id(event), "eventID": event["mention"] or event["id"]}
    if not event["mention"]:
        own["pos"] = "VERB" if event["verb"] else event["pos"]
        own |= {name: event[name] for name in ("polarity", "modality")}
    return Markup("MAKEINSTANCE", _stated(own | _kept(event).get("MAKEINSTANCE", {}), {}))


def _time(time: Row) -> Markup:
    own = {"tid": time["id"], **{key: time[key] for key in ("type", "value", "mod")}}
    # A time outside the text goes into DCT, where it dates the document unless it says otherwise.
    own["functionInDocument"] = time["function"] or (None if _span(time) else "NONE")
    return Markup("TIMEX3", _stated(own | _kept(time), time), _span(time), time["word"])


def _link(link: Row, instances: dict[str, str], times: set[str]) -> Markup:
    own = {"lid": link["id"], "relType": link["type"]}
    if link["scheme"] == PAPER:
        own |= {"relType": AS_TIMEML[link["type"]], "paperType": link["type"]}
    for end, for_time, for_event in (
        (link["source"], "timeID", "eventInstanceID"),
        (link["target"], "relatedToTime", "relatedToEventInstance"),
    ):
        own[for_time if end in times else for_event] = instances.get(end, end)
    return Markup("TLINK", _stated(own | _kept(link), link))


def _span(row: Row) -> Span | None:
    return None if row.get("start") is None else (row["start"], row["end"])


def _kept(row: Row) -> Row:
    """Return the attributes that were read from TimeML and have no property of their own."""
    return dict(json.loads(row["attributes"] or "{}"))


def _stated(attributes: Row, row: Row) -> dict[str, str]:
    """Add the row's confidence, and leave out what has no value."""
    attributes = attributes | {"confidence": row.get("confidence")}
    return {name: str(value) for name, value in attributes.items() if value is not None}
