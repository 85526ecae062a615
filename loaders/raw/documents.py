"""Reading whole documents, plain or annotated, for a parser."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.timelines.annotations import Annotations, Row
from verbgraph.loaders.annotated import annotated_files, read_as_marked
from verbgraph.loaders.files import (
    describe_left_out,
    ending,
    how_to_convert,
    is_tei_file,
    stem,
    visible_files,
)
from verbgraph.loaders.raw.tei import read_tei
from verbgraph.loaders.text import read_bytes, read_text

_TEXT = ".txt"


def read_documents(paths: Sequence[Path], encoding: str, reporter: Reporter) -> Annotations:
    """Read TimeML, event JSONL, TEI and .txt files, or folders of them."""
    files = [file for path in paths for file in _readable_files(path, reporter)]
    plain = [file for file in files if ending(file) == _TEXT or is_tei_file(file)]
    taken = set(plain)
    annotated = [file for file in files if file not in taken]
    stems = Counter(map(stem, plain))
    documents = [
        document
        for file in plain
        for document in _documents(
            file, stem(file) if stems[stem(file)] == 1 else str(file), encoding
        )
    ]
    found = Annotations.joined(
        [Annotations.of(documents=documents), read_as_marked(annotated, reporter, encoding)]
    )
    if len(twice := found.documents.filter(pl.col("id").is_duplicated())):
        raise InputError(f"Two documents are named {twice['id'][0]!r}.", "Give each one once.")
    return found


def _readable_files(path: Path, reporter: Reporter) -> list[Path]:
    if not path.exists():
        raise InputError(f"{path} does not exist.", "Check its path.")
    files, annotated = visible_files(path) if path.is_dir() else [path], {*annotated_files(path)}
    readable = [f for f in files if ending(f) == _TEXT or f in annotated or is_tei_file(f)]
    others = [Path(file.name) for file in sorted({*files} - {*readable})]
    if not readable:
        raise InputError(
            f"{path} is not plain text, TEI, event JSONL or TimeML, nor a folder of them.",
            how_to_convert(others)
            or "Give .txt, .xml, .jsonl or .tml files. For a parsed corpus, use `verbgraph build`.",
        )
    if others:
        cause = (
            f"{path}: left out {describe_left_out(others)}, not named .txt, .tml, .xml or .jsonl."
        )
        reporter.note(f"{cause} {how_to_convert(others)}".strip())
    return readable


def _documents(file: Path, name: str, encoding: str) -> Iterator[Row]:
    """A .txt file is one document, and so is each text of a TEI file."""
    if ending(file) == _TEXT:
        yield {"id": name, "text": re.sub(r"\r\n?", "\n", read_text(file, encoding))}
        return
    for number, text in enumerate(read_tei(str(file), read_bytes(file)), 1):
        yield {
            "id": text.id or (name if number == 1 else f"{name}-{number}"),
            "text": "\n\n".join(paragraph.text for paragraph in text.paragraphs),
            **{key: text.header.get(key) for key in ("title", "date")},
        }
