"""Whole documents, plain or annotated, parsed so that their words keep their offsets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from kg.errors import InputError
from kg.events.texts import Texts
from kg.lang import LanguagePack
from kg.progress import Reporter
from kg.timelines.annotations import Annotations
from loaders.annotated import annotated_files, ending, read_annotated, stem, visible_files
from loaders.raw.parsing import parse_texts
from loaders.raw.passages import is_wrapped
from loaders.text import read_text

_TEXT = ".txt"
_LINE = re.compile(r"\S[^\n]*")
_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_ENDS_A_SENTENCE = r"""[.!?…"'”“»«)]$"""
_PARAGRAPHS_AT_ONCE = 2_000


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
        [Annotations.of(documents=documents), read_annotated(annotated, reporter, encoding)]
    )
    if len(twice := found.documents.filter(pl.col("id").is_duplicated())):
        raise InputError(f"Two documents are named {twice['id'][0]!r}.", "Give each one once.")
    return found


def parse_documents(
    documents: pl.DataFrame, pack: LanguagePack, parser: str | None, reporter: Reporter
) -> Texts:
    paragraphs = pl.DataFrame(
        [
            (number, found.start(), found[0])
            for number, text in enumerate(documents["text"])
            for found in _paragraphs(text)
        ],
        {"text": pl.UInt32, "offset": pl.Int64, "paragraph": pl.String},
        orient="row",
    )
    parts, words = [], 0
    with reporter.step("Parsing", len(paragraphs)) as advance:
        for first in range(0, max(len(paragraphs), 1), _PARAGRAPHS_AT_ONCE):
            batch = paragraphs.slice(first, _PARAGRAPHS_AT_ONCE)
            tokens = parse_texts(batch["paragraph"].to_list(), pack, parser).tokens
            parts.append(_in_documents(tokens, batch).with_columns(pl.col("head") + words))
            words += len(tokens)
            advance(first + len(batch), words)
    tokens = pl.concat(parts).with_columns(sentence=pl.col("opens").cum_sum()).drop("opens")
    return Texts(documents, tokens)


def _paragraphs(text: str) -> Iterator[re.Match[str]]:
    """A line is a paragraph, unless the text was wrapped. A headline alone is no sign of that."""
    lines = _LINE.findall(text)
    wrapped = is_wrapped(lines) and any(line[0].islower() for line in lines)
    return (_PARAGRAPH if wrapped else _LINE).finditer(text)


def _in_documents(tokens: pl.DataFrame, paragraphs: pl.DataFrame) -> pl.DataFrame:
    """A parser may end a sentence at a comma or a dash, which would part its events."""
    start = pl.col("start") + paragraphs["offset"].gather(tokens["text"])
    after_a_stop = pl.col("form").shift().str.contains(_ENDS_A_SENTENCE)
    return tokens.with_columns(
        opens=pl.col("text").is_first_distinct()
        | (pl.col("sentence").is_first_distinct() & after_a_stop),
        text=paragraphs["text"].gather(tokens["text"]),
        start=start,
        end=start + pl.col("form").str.len_chars(),
    )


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
        raise InputError(f"{file} is not {encoding} text.", "Name its --encoding, such as utf-16.")
    return text
