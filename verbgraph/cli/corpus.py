"""`corpus list` and `corpus get`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.options import Format, RowFormat
from verbgraph.cli.output import print_records, say, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import OpenCorpus
from verbgraph.settings import command_line

app = typer.Typer(help="Download open corpora.", no_args_is_help=True)


@app.command("list")
def list_corpora(format: Format = RowFormat.TABLE) -> None:
    """List the corpora that can be downloaded."""
    print_records(OpenCorpus, verbgraph.corpora(), format)


@app.command()
def get(
    name: Annotated[str, typer.Argument(help="A corpus, as `verbgraph corpus list` names it.")],
    out: Annotated[
        Path | None, typer.Option(help="The folder to put it in.", show_default="in the home")
    ] = None,
) -> None:
    """Download a corpus, check it, and print its folder."""
    folder = verbgraph.get_corpus(name, out, reporter=CONSOLE)
    show(str(folder))
    (corpus,) = (corpus for corpus in verbgraph.corpora() if corpus.name == name.lower())
    say(f"Terms: {corpus.licence}.")
    say(f"Next: {command_line(['verbgraph', 'build', str(folder), '--lang', corpus.lang])}")
