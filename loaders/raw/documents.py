"""Reading whole documents, plain or annotated, for a parser."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import polars as pl
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.loaders.annotated import annotated_files, read_as_marked
from verbgraph.loaders.files import ending, stem, visible_files
from verbgraph.loaders.text import read_text

_TEXT = ".txt"


def read_documents(paths: Sequence[Path], encoding: str, reporter: Reporter) -> Annotations:
    """Read TimeML, event JSONL and .txt files, or folders of them. A .txt file is one document."""
    files = [file for path in paths for file in _readable_files(path, reporter)]
    plain = [file for file in files if ending(file) == _TEXT]
    annotated = [file for file in files if ending(file) != _TEXT]
    stems = Counter(map(stem, plain))
    documents = [
        {"id": stem(file) if stems[stem(file)] == 1 else str(file), "text": _text(file, encoding)}
        for file in plain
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
    if not (readable := [file for file in files if ending(file) == _TEXT or file in annotated]):
        raise InputError(
            f"{path} is not plain text, event JSONL or TimeML, nor a folder of them.",
            "Give .txt, .jsonl or .tml files. For a parsed corpus, use `verbgraph build`.",
        )
    if others := len(files) - len(readable):
        reporter.note(
            f"{others:,} file(s) in {path} are not named .txt, .tml, .xml or .jsonl, and are "
            "left out."
        )
    return readable


def _text(file: Path, encoding: str) -> str:
    text = re.sub(r"\r\n?", "\n", read_text(file, encoding))
    if "\0" in text:
        raise InputError(f"{file} is not {encoding} text.", "Name its `encoding=`, such as utf-16.")
    return text
