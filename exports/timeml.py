"""TimeML: a file a document."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from lxml import etree
from verbgraph.exports.options import Options
from verbgraph.exports.xml import refusing_control_characters
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import replacing_folder
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.algebra import AS_TIMEML, PAPER
from verbgraph.kg.schema.events import CREATION_TIME
from verbgraph.kg.timelines.annotations import Annotations, Row, by_document
from verbgraph.kg.timelines.tables import annotations_of

# It tells a folder that may be replaced from one of somebody's own annotation.
_OPENING = b'<?xml version="1.0" encoding="UTF-8"?>\n<!-- Exported by verbgraph. -->\n'
_NAME_CHARACTERS = 60

Element = etree._Element
Marked = tuple[int, int, Element]


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    annotations = annotations_of(release)
    if len(annotations.documents) != 1:
        raise InputError(
            f"A TimeML file holds one document, and there are {len(annotations.documents):,}.",
            "Give `out=` a folder.",
        )
    stream.write(next(_documents(annotations))[1])


def write_annotations(annotations: Annotations, path: Path) -> None:
    """Write a folder, in place of any earlier export."""
    if path.is_file() or path.resolve() == Path.cwd() or not all(map(_is_ours, path.glob("*"))):
        raise InputError(
            f"{path} is neither a new folder nor an earlier TimeML export.",
            "Give `out=` a new or empty folder, other than the current one.",
        )
    taken = set()
    with replacing_folder(path) as folder:
        for number, (document, text) in enumerate(_documents(annotations), 1):
            name = re.sub(r"^\.|[^\w.-]", "_", document)[:_NAME_CHARACTERS]
            if name.casefold() in taken:
                name += f"~{number}"
            taken.add(name.casefold())
            (folder / f"{name}.tml").write_bytes(text)


def _is_ours(file: Path) -> bool:
    return file.is_file() and file.suffix == ".tml" and file.read_bytes().startswith(_OPENING)


def _documents(annotations: Annotations) -> Iterator[tuple[str, bytes]]:
    tables = [by_document(t) for t in (annotations.events, annotations.times, annotations.links)]
    for document in annotations.documents.iter_rows(named=True):
        with refusing_control_characters():
            root = _root(document, *(table[document["id"]] for table in tables))
        yield document["id"], _OPENING + etree.tostring(root, encoding="utf-8") + b"\n"


def _root(document: Row, events: list[Row], times: list[Row], links: list[Row]) -> Element:
    extras = json.loads(document["extras"] or "[]")
    mentions = {event["mention"] or event["id"]: event for event in reversed(events)}
    marked = [(e["start"], e["end"], _event(name, e)) for name, e in mentions.items()]
    marked += [(t["start"], t["end"], _time(t)) for t in times if t["start"] is not None]
    marked += [(x["start"], x["end"], _extra(x)) for x in extras if "start" in x]
    instances = {event["id"]: _instance_id(event) for event in events}
    linked = {link[end] for link in links for end in ("source", "target")}
    root = etree.Element("TimeML")
    root.extend(_heading(document, times))
    root.append(_text(document["text"], marked))
    root.extend(_instance(e) for e in events if e["id"] in linked or _had_instance(e))
    time_ids = {time["id"] for time in times}
    root.extend(_link(link, instances, time_ids) for link in links)
    root.extend(_extra(extra) for extra in extras if "start" not in extra)
    root.text = "\n"
    for part in root:
        part.tail = "\n"
    return root


def _heading(document: Row, times: list[Row]) -> Iterator[Element]:
    yield _element("DOCID", {}, document["id"])
    # A time in DCT dates the document, unless it says otherwise.
    outside = [
        _time(time | {"function": time["function"] or "NONE"}, time["word"])
        for time in times
        if time["start"] is None
    ]
    if document["date"] and all(time["function"] != CREATION_TIME for time in times):
        free = min({f"t{n}" for n in range(len(times) + 1)} - {time["id"] for time in times})
        stated = {"tid": free, "type": "DATE", "value": document["date"]}
        outside.append(_element("TIMEX3", stated | {"functionInDocument": CREATION_TIME}))
    if outside:
        (dated := etree.Element("DCT")).extend(outside)
        yield dated
    if document["title"]:
        yield _element("TITLE", {}, document["title"])


def _text(text: str, marked: list[Marked]) -> Element:
    """Nest the elements by their spans. XML cannot cross two, so the later one is cut short."""
    whole = etree.Element("TEXT")
    unclosed, written = [(len(text), whole)], 0

    def write_up_to(offset: int) -> None:
        nonlocal written
        parent = unclosed[-1][1]
        if len(parent):
            parent[-1].tail = text[written:offset]
        else:
            parent.text = text[written:offset]
        written = offset

    def close() -> None:
        write_up_to(unclosed[-1][0])
        unclosed.pop()

    for start, end, element in sorted(marked, key=lambda mark: (mark[0], -mark[1])):
        while len(unclosed) > 1 and unclosed[-1][0] <= start:
            close()
        write_up_to(start)
        unclosed[-1][1].append(element)
        unclosed.append((min(end, unclosed[-1][0]), element))
    while unclosed:
        close()
    return whole


def _event(mention: str, event: Row) -> Element:
    own = {"eid": mention, "class": event["class"], "stem": event["verb"]}
    return _element("EVENT", own | _kept_attributes(event).get("EVENT", {}) | _confidence(event))


def _instance_id(event: Row) -> str:
    """An event that did not come from TimeML has only one id, which becomes its eid."""
    return str(event["id"] if event["mention"] else "ei" + event["id"].removeprefix("e"))


def _had_instance(event: Row) -> bool:
    return event["id"] != event["mention"] or "MAKEINSTANCE" in _kept_attributes(event)


def _instance(event: Row) -> Element:
    own = {"eiid": _instance_id(event), "eventID": event["mention"] or event["id"]}
    if not event["mention"]:
        own["pos"] = "VERB" if event["verb"] else event["pos"]
    return _element("MAKEINSTANCE", own | _kept_attributes(event).get("MAKEINSTANCE", {}))


def _time(time: Row, words: str | None = None) -> Element:
    own = {"tid": time["id"], **{key: time[key] for key in ("type", "value", "mod")}}
    own["functionInDocument"] = time["function"]
    return _element("TIMEX3", own | _kept_attributes(time) | _confidence(time), words)


def _link(link: Row, instances: dict[str, str], times: set[str]) -> Element:
    own = {"lid": link["id"], "relType": link["type"]}
    if link["scheme"] == PAPER:
        own |= {"relType": AS_TIMEML[link["type"]], "paperType": link["type"]}
    for end, for_time, for_event in (
        (link["source"], "timeID", "eventInstanceID"),
        (link["target"], "relatedToTime", "relatedToEventInstance"),
    ):
        own[for_time if end in times else for_event] = instances.get(end, end)
    return _element("TLINK", own | _kept_attributes(link) | _confidence(link))


def _extra(extra: Row) -> Element:
    return _element(extra["tag"], extra["attributes"])


def _kept_attributes(row: Row) -> Row:
    return dict(json.loads(row["attributes"] or "{}"))


def _confidence(row: Row) -> Row:
    return {"confidence": row["confidence"]}


def _element(tag: str, attributes: Row, text: str | None = None) -> Element:
    element = etree.Element(tag, {k: str(v) for k, v in attributes.items() if v is not None})
    element.text = text
    return element


def write_folder(release: Release, folder: Path, options: Options) -> None:
    write_annotations(annotations_of(release), folder)
