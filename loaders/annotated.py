"""Reading annotated documents from files, folders and archives of TimeML and event JSONL."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.timelines.annotations import Annotations, Row
from verbgraph.kg.timelines.sentences import with_cut_sentences
from verbgraph.loaders.archives import ARCHIVES, members
from verbgraph.loaders.event_jsonl import read_event_jsonl
from verbgraph.loaders.files import JSONL, ending, stem, visible_files
from verbgraph.loaders.text import MAX_TEXT_BYTES, read_bytes
from verbgraph.loaders.timeml import read_timeml

_TIMEML = (".tml", ".xml", ".timeml")
_LEFT_OUT = "file(s) in {} are not named .tml, .xml or .jsonl, and are left out"

RowsByTable = dict[str, list[Row]]


def annotated_files(path: Path) -> list[Path]:
    """Return the path, or the files below it, if named as TimeML or event JSONL.

    An archive counts only if it is given itself, as it may have been unpacked where it lies.
    """
    if path.is_dir():
        return [file for file in visible_files(path) if _is_annotated(file)]
    return [path] if ending(path) in (*_TIMEML, *JSONL, *ARCHIVES) else []


def read_annotated(
    paths: Iterable[Path], reporter: Reporter = SILENT, encoding: str = "utf-8"
) -> Annotations:
    """Documents keep the order in which they were given. XML states its own encoding."""
    return with_cut_sentences(read_as_marked(paths, reporter, encoding))


def read_as_marked(
    paths: Iterable[Path], reporter: Reporter = SILENT, encoding: str = "utf-8"
) -> Annotations:
    """Give only the sentences that the files mark, so that a parser can find the others."""
    tables: RowsByTable = defaultdict(list)
    places: dict[str, str] = {}
    remarks: Counter[str] = Counter()
    for place, rows in _documents(paths, encoding, remarks):
        if (name := rows["documents"][0]["id"]) in places:
            raise InputError(
                f"{place}: the document id {name!r} was already used in {places[name]}.",
                "Give each document once, with an id of its own.",
            )
        places[name] = place
        for table, more in rows.items():
            tables[table] += more
    for remark, count in remarks.items():
        if count:
            reporter.note(f"{count:,} {remark}.")
    return Annotations.of(**tables)


def _documents(
    paths: Iterable[Path], encoding: str, remarks: Counter[str]
) -> Iterator[tuple[str, RowsByTable]]:
    for file, data in (found for path in paths for found in _contents(path, remarks)):
        if ending(file) in _TIMEML:
            yield str(file), read_timeml(str(file), stem(file), data, remarks)
        else:
            lines = read_event_jsonl(str(file), stem(file), data, encoding, remarks)
            yield from ((f"{file}:{number}", rows) for number, rows in lines)


def _contents(path: Path, remarks: Counter[str]) -> Iterator[tuple[Path, bytes]]:
    if not (files := annotated_files(path)):
        raise InputError(
            f"{path} is neither TimeML nor event JSONL, nor a folder of them.",
            "Give files whose names end in .tml, .xml or .jsonl.",
        )
    if path.is_dir():
        remarks[_LEFT_OUT.format(path)] = len(visible_files(path)) - len(files)
    for file in files:
        if ending(file) in ARCHIVES:
            yield from _members(file, remarks)
        else:
            yield file, read_bytes(file)


def _members(file: Path, remarks: Counter[str]) -> list[tuple[Path, bytes]]:
    visible = members(file, MAX_TEXT_BYTES)
    wanted = [member for member in visible if _is_annotated(member.name)]
    remarks[_LEFT_OUT.format(file)] = len(visible) - len(wanted)
    return [(Path(f"{file}/{member.name}"), member.read()) for member in wanted]


def _is_annotated(file: Path) -> bool:
    return ending(file) in (*_TIMEML, *JSONL)
