"""Reading annotated documents from files and folders of TimeML and event JSONL."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from xopen import xopen

from kg.errors import InputError
from kg.progress import SILENT, Reporter
from kg.timelines.annotations import Annotations, Row
from loaders.event_jsonl import read_event_jsonl
from loaders.text import MAX_TEXT_BYTES, reading
from loaders.timeml import read_timeml

_TIMEML, _JSONL = (".tml", ".xml", ".timeml"), (".jsonl", ".ndjson")
_COMPRESSED = (".gz", ".xz", ".zst", ".bz2")

Rows = dict[str, list[Row]]


def annotated_files(path: Path) -> list[Path]:
    """Return the path itself, or the files below it, that are named as TimeML or event JSONL."""
    found = sorted(path.rglob("[!.]*")) if path.is_dir() else [path]
    return [file for file in found if _plain(file).suffix.lower() in (*_TIMEML, *_JSONL)]


def read_annotated(paths: Iterable[Path], reporter: Reporter = SILENT) -> Annotations:
    """Read files and folders. Documents keep the order in which they were given."""
    tables: Rows = defaultdict(list)
    places: dict[str, str] = {}
    remarks: Counter[str] = Counter()
    for path in paths:
        if not (files := annotated_files(path)):
            raise InputError(
                f"{path} is neither TimeML nor event JSONL, nor a folder of them.",
                "Give files whose names end in .tml, .xml or .jsonl.",
            )
        for place, rows in (found for file in files for found in _documents(file, remarks)):
            if (name := rows["documents"][0]["id"]) in places:
                raise InputError(
                    f"{place}: the document id {name!r} was already used in {places[name]}.",
                    "Give each document once, with an id of its own.",
                )
            places[name] = place
            for table, more in rows.items():
                tables[table] += more
    for remark, count in remarks.items():
        reporter.note(f"{count:,} {remark}.")
    return Annotations.of(**tables)


def _documents(file: Path, remarks: Counter[str]) -> Iterator[tuple[str, Rows]]:
    with reading(file), xopen(file, "rb", threads=0) as stream:
        data = b"".join(_chunks(file, stream))
    if _plain(file).suffix.lower() in _TIMEML:
        yield str(file), read_timeml(_plain(file), data, remarks)
    else:
        yield from ((f"{file}:{n}", rows) for n, rows in read_event_jsonl(_plain(file), data))


def _chunks(file: Path, stream: Any) -> Iterator[bytes]:
    for _ in range(MAX_TEXT_BYTES >> 20):
        if not (chunk := stream.read(1 << 20)):
            return
        yield chunk
    raise InputError(f"{file} is larger than {MAX_TEXT_BYTES >> 30} GB.", "Split it.")


def _plain(file: Path) -> Path:
    return file.with_suffix("") if file.suffix.lower() in _COMPRESSED else file
