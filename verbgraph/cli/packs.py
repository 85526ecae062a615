"""`pack new` and `pack check`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.options import Columns, Encoding, Parser
from verbgraph.cli.output import say, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.settings import Settings, command_line

app = typer.Typer(help="Start or check a language pack.", no_args_is_help=True)

_Corpus = Annotated[list[Path] | None, typer.Argument(help="Files or folders, as for `build`.")]


@app.command()
def new(
    lang: Annotated[str, typer.Argument(help="The language's code, such as pl.")],
    corpus: _Corpus = None,
    out: Annotated[
        Path | None, typer.Option(help="The folder to make.", show_default="CODE-pack")
    ] = None,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    parser: Parser = None,
) -> None:
    """Write a commented pack to start from, with the function words of a corpus."""
    settings = Settings(encoding=encoding, columns=columns, parser=parser)
    folder = verbgraph.new_pack(lang, corpus or (), out=out, settings=settings, reporter=CONSOLE)
    show(str(folder))
    check = command_line(["verbgraph", "pack", "check", str(folder), *map(str, corpus or ())])
    say(f"Next: write its patterns, and run {check}")


@app.command()
def check(
    pack: Annotated[str, typer.Argument(help="A pack's folder, or its language's code.")],
    corpus: _Corpus = None,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    parser: Parser = None,
) -> None:
    """Name a pack's mistakes, and the patterns that never match in a corpus."""
    settings = Settings(encoding=encoding, columns=columns, parser=parser)
    found = verbgraph.check_pack(pack, corpus or (), settings=settings, reporter=CONSOLE)
    for finding in found:
        show(f"{finding.kind}: {finding.message}")
    if any(finding.kind == "mistake" for finding in found):
        raise typer.Exit(1)
    show("The pack has no mistakes." + ("" if corpus else " Give a corpus to try its patterns."))
