"""Annotating texts with events, times and their relations, without the database."""

import datetime
from dataclasses import replace

import polars as pl

from verbgraph.corpus.language import refuse_foreign_text
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.events.texts import Texts
from verbgraph.kg.lang import LanguagePack, load_pack
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.kg.timelines.dates import written_on
from verbgraph.loaders.raw.documents import read_documents
from verbgraph.loaders.raw.texts import opening_prose, parse_documents
from verbgraph.methods.events.model import load_model, make_extractor


def events(
    files: Paths,
    lang: AnyPath,
    *,
    method: str = "best",
    model: AnyPath | None = None,
    keep_events: bool = False,
    neighbours: bool = False,
    date: str | None = None,
    parser: str | None = None,
    encoding: str = "utf-8",
    reporter: Reporter = SILENT,
) -> Annotations:
    """Annotate plain text, event JSONL or TimeML. The result is five Polars tables.

    `model` is a file from `train_events`, which then settles the method. `keep_events` takes the
    files' own events. `neighbours` also relates the events of adjacent sentences. `date`, such as
    2012-10-08, dates the documents that have no date of their own.
    """
    pack = load_pack(lang)
    chosen = load_model(pack, method, model)
    extractor = make_extractor(pack, chosen, neighbours=neighbours)
    given = read_documents(as_paths(files), encoding, reporter)
    if keep_events and given.events.is_empty():
        reporter.note(
            "The files have no events to keep. Leave out `keep_events=True` to find some."
        )
    documents = given.documents.with_columns(extras=None)
    if date is not None:
        documents = documents.with_columns(pl.col("date").fill_null(_iso_date(date)))
    if unread := [day for day in documents["date"].drop_nulls() if not written_on(day)]:
        reporter.note(
            f"{len(unread):,} document(s) have a date such as {unread[0]!r}, so only times that "
            "name their year get a value. Write a day as 2012-10-08."
        )
    texts = parse_for_events(replace(given, documents=documents), pack, parser, reporter)
    return extractor.annotate(texts, given.events if keep_events else None)


def parse_for_events(
    given: Annotations, pack: LanguagePack, parser: str | None, reporter: Reporter
) -> Texts:
    opening = map(opening_prose, given.documents["text"].head(200))
    refuse_foreign_text(" ".join(opening), "The text", pack)
    return parse_documents(given, pack, parser, reporter)


def _iso_date(date: str) -> str:
    try:
        return datetime.date.fromisoformat(date).isoformat()
    except ValueError as error:
        raise InputError(f"`date=` cannot be '{date}'.", "Write it as 2012-10-08.") from error
