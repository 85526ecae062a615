"""`events`, `train events` and `eval events`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import verbgraph
from verbgraph.cli.options import (
    Encoding,
    Force,
    Format,
    Lang,
    Method,
    Parser,
    RowFormat,
    evaluate,
    train,
)
from verbgraph.cli.output import print_frame, print_rows, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.settings import EVENT_CLASSIFIERS

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()

_TITLES = {
    "events": "Table 3: event extraction (% F1)",
    "relations": "Table 4: temporal relations between the gold events of a sentence (% F1)",
    "matres": "MATRES: the order of start points (% F1)",
    "date": "Events on the right side of the document's date (% right)",
}


class EventFormat(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSON = "json"
    XLSX = "xlsx"
    JSONL = "jsonl"


_ANNOTATED = "TimeML or event JSONL: files or folders."
_Model = Annotated[
    Path | None, typer.Option(help="A file from `train events`.", show_default="the pack's")
]
_Classifier = Annotated[
    str | None,
    typer.Option(help=f"With --method paper, one of: {', '.join(EVENT_CLASSIFIERS['paper'])}."),
]
_Silver = Annotated[
    list[Path] | None,
    typer.Option(help="Machine-labelled documents whose events are learnt from, but count less."),
]
_Matres = Annotated[
    list[Path] | None, typer.Option(help="A MATRES file for these documents. May be repeated.")
]
_Valence = Annotated[
    Path | None, typer.Option(help="A valence lexicon: a table with the columns lemma and class.")
]


@app.command()
def events(
    files: Annotated[list[Path], typer.Argument(help=f"Plain text (.txt), {_ANNOTATED}")],
    lang: Lang,
    method: Method = "best",
    model: _Model = None,
    keep_events: Annotated[
        bool, typer.Option("--keep-events", help="Take the given events, and only relate them.")
    ] = False,
    neighbours: Annotated[
        bool, typer.Option("--neighbours", help="Also relate the events of adjacent sentences.")
    ] = False,
    date: Annotated[
        str | None, typer.Option(help="When undated documents were written, as 2012-10-08.")
    ] = None,
    parser: Parser = None,
    encoding: Encoding = "utf-8",
    format: Annotated[
        EventFormat, typer.Option(case_sensitive=False, help="Rows, or event JSONL for `load`.")
    ] = EventFormat.TABLE,
) -> None:
    """Find events, times and their relations in texts, without the database."""

    found = verbgraph.events(
        files,
        lang,
        method=method,
        model=model,
        keep_events=keep_events,
        neighbours=neighbours,
        date=date,
        parser=parser,
        encoding=encoding,
        reporter=CONSOLE,
    )
    if format is EventFormat.JSONL:
        verbgraph.write_event_jsonl(found, sys.stdout.buffer)
    else:
        print_frame(verbgraph.event_rows(found), RowFormat(format))


@train.command("events")
def train_events(
    data: Annotated[list[Path], typer.Argument(help=_ANNOTATED)],
    lang: Lang,
    out: Annotated[
        Path | None, typer.Option(help="The file to write.", show_default="in the home")
    ] = None,
    force: Force = False,
    method: Method = "best",
    classifier: _Classifier = None,
    silver: _Silver = None,
    matres: _Matres = None,
    valence: _Valence = None,
    encoding: Encoding = "utf-8",
    parser: Parser = None,
) -> None:
    """Learn to find events, their classes and their relations."""
    path = verbgraph.train_events(
        data,
        lang,
        out=out,
        force=force,
        method=method,
        classifier=classifier,
        silver=silver or (),
        matres=matres or (),
        valence=valence,
        encoding=encoding,
        parser=parser,
        reporter=CONSOLE,
    )
    show(f"Wrote {path}. Give it to `events` as --model, or to `build` as --event-model.")


@evaluate.command("events")
def evaluate_events(
    lang: Lang,
    data: Annotated[list[Path] | None, typer.Argument(help=_ANNOTATED)] = None,
    test: Annotated[
        list[Path] | None,
        typer.Option(help="Score on these, not in folds. Without DATA, score a trained model."),
    ] = None,
    folds: Annotated[int, typer.Option(help="How many folds of whole documents.")] = 10,
    model: _Model = None,
    method: Method = "best",
    classifier: _Classifier = None,
    silver: _Silver = None,
    matres: _Matres = None,
    valence: _Valence = None,
    encoding: Encoding = "utf-8",
    parser: Parser = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Print the F1 of events, classes and relations, as in the paper's Tables 3 and 4."""
    scores = verbgraph.evaluate_events(
        data or (),
        lang,
        test=test or (),
        folds=folds,
        model=model,
        method=method,
        classifier=classifier,
        silver=silver or (),
        matres=matres or (),
        valence=valence,
        encoding=encoding,
        parser=parser,
        reporter=CONSOLE,
    )
    if format is RowFormat.TABLE:
        show_tables(scores)
    else:
        print_frame(scores, format)


def show_tables(scores: "pl.DataFrame") -> None:
    """Give each classifier a column, as the paper does."""
    for (name,), table in scores.group_by("table", maintain_order=True):
        cells = table.rows_by_key(["row", "count"], named=True)
        rows = [
            (*row, *(_percent(c["f1"], c["sd"]) for c in found)) for row, found in cells.items()
        ]
        show(_TITLES[str(name)])
        classifiers = table["classifier"].unique(maintain_order=True)
        print_rows(["", "count", *classifiers], rows, RowFormat.TABLE)
        show()


def _percent(mean: float, deviation: float | None) -> str:
    return f"{100 * mean:6.2f}" + ("" if deviation is None else f" ± {100 * deviation:5.2f}")
