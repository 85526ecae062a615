"""Event JSONL: a document a line."""

import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from verbgraph.exports.options import Options
from verbgraph.kg.release.tables import ENDS, Release
from verbgraph.kg.schema.algebra import TIMEML
from verbgraph.kg.timelines.annotations import Annotations, Row, by_document, with_meaning
from verbgraph.kg.timelines.tables import annotations_of

_EVENT = ("start", "end", "word", "class", "verb", "polarity", "modality", "confidence")
_TIME = ("id", "start", "end", "word", "type", "value", "mod", "function", "confidence")


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    write_event_jsonl(annotations_of(release), stream)


def write_event_jsonl(annotations: Annotations, stream: BinaryIO) -> None:
    for record in records(annotations):
        stream.write(f"{json.dumps(record, ensure_ascii=False)}\n".encode())


def records(annotations: Annotations) -> Iterator[Row]:
    """Yield each document as its JSON object.

    `relations` join two events, by their indexes. Any other link goes to `time_relations`, where
    an end that is no event is given by its id.
    """
    sentences, events, times = map(
        by_document, (annotations.sentences, annotations.events, annotations.times)
    )
    links = by_document(with_meaning(annotations.links))
    for document in annotations.documents.iter_rows(named=True):
        name = document["id"]
        index = {event["id"]: number for number, event in enumerate(events[name])}
        among_events: list[Row] = []
        others: list[Row] = []
        for link in links[name]:
            inside = link["source"] in index and link["target"] in index
            (among_events if inside else others).append(_relation(link, index))
        yield _non_null(document, "id", "text", "title", "date") | {
            "events": [_non_null(event, *_EVENT) for event in events[name]],
            "relations": among_events,
            "times": [
                _non_null(time, *_TIME) | {"id": _non_event_id(time["id"])} for time in times[name]
            ],
            "time_relations": others,
            "sentences": [_non_null(sentence, "start", "end") for sentence in sentences[name]],
        }


def _relation(link: Row, index: dict[str, int]) -> Row:
    relation = {end: index.get(link[end], _non_event_id(link[end])) for end in ENDS}
    exact = {"timeml": link["type"]} if link["scheme"] == TIMEML and link["type"] else {}
    return relation | {"type": link["paper_type"]} | exact | _non_null(link, "confidence")


def _non_event_id(name: str) -> str:
    """A reader calls the events e1, e2 and so on, so no other end may have such a name."""
    return f"{name}?" if re.fullmatch(r"e[0-9]+", name) else name


def _non_null(row: Row, *keys: str) -> Row:
    return {key: row[key] for key in keys if row[key] is not None}
