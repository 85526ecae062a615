"""`export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from exports import FORMATS, VARIANTS
from verbgraph.cli.options import ResourceName
from verbgraph.cli.output import say
from verbgraph.cli.progress import CONSOLE

app = typer.Typer()


@app.command()
def export(
    name: ResourceName,
    format: Annotated[str, typer.Option(help=f"One of: {', '.join(FORMATS)}.")],
    out: Annotated[Path, typer.Option(help="The file to write; - is standard output.")] = Path("-"),
    variant: Annotated[
        str, typer.Option(help="coverage is every relation; precision is about the best seventh.")
    ] = VARIANTS[0],
    min_confidence: Annotated[
        float | None, typer.Option(help="Set the threshold exactly, in place of the variant's.")
    ] = None,
) -> None:
    """Write a resource's verb relations to a file."""
    to_stdout = out == Path("-")
    written = verbgraph.export(
        name,
        format.lower(),
        sys.stdout.buffer if to_stdout else out,
        variant=variant.lower(),
        min_confidence=min_confidence,
        reporter=CONSOLE,
    )
    if not to_stdout:
        say(f"Wrote {written:,} relations to {out}.")
