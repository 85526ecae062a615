"""`train relations`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.models import train
from verbgraph.cli.options import (
    Columns,
    Corpus,
    Encoding,
    Label,
    Lang,
    Parser,
    Scheduler,
    key_values,
)
from verbgraph.cli.output import show
from verbgraph.cli.progress import CONSOLE
from verbgraph.settings import Settings


@train.command()
def relations(
    corpus: Corpus,
    lang: Lang,
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    gold: Annotated[Path | None, typer.Option(help="A table of verb1, verb2 and relation.")] = None,
    curation: Annotated[
        str | None, typer.Option(help="A resource whose curation to learn from.")
    ] = None,
    label: Label = None,
    with_reserved: Annotated[
        bool,
        typer.Option("--with-reserved", help="Learn also from the 30% of pairs kept for testing."),
    ] = False,
    table_encoding: Annotated[str, typer.Option(help="The table's encoding.")] = Settings.encoding,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    parser: Parser = None,
    scheduler: Scheduler = None,
) -> None:
    """Learn relations from your labels and curation, for `build --relation-model`."""
    model = verbgraph.train_relations(
        corpus,
        lang,
        out,
        gold=gold,
        curation=curation,
        labels=key_values(label or []),
        gold_encoding=table_encoding,
        with_reserved=with_reserved,
        settings=Settings(encoding=encoding, columns=columns, parser=parser),
        scheduler=scheduler,
        reporter=CONSOLE,
    )
    network = f"Its network learnt from the {model.fitted_pairs:,} judged pairs in the corpus."
    if not model.fitted_pairs:
        network = "Few of them are yours, so the pack's network was kept."
    show(f"Wrote {model.path}, with {model.labelled_pairs:,} labelled pairs. {network}")
