"""`export` and `ontology`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph import BASES, EXPORT_FORMATS, VARIANTS
from verbgraph.cli.options import Force
from verbgraph.cli.output import say
from verbgraph.cli.progress import CONSOLE

app = typer.Typer()


@app.command()
def export(
    name: Annotated[str, typer.Argument(help="A resource, or a stored release as NAME@ID.")],
    format: Annotated[str, typer.Option(help=f"One of: {', '.join(EXPORT_FORMATS)}.")],
    out: Annotated[
        Path,
        typer.Option(help="The file, or a release's or TimeML's folder; - is standard output."),
    ] = Path("-"),
    variant: Annotated[
        str, typer.Option(help="coverage is every relation; precision keeps the surest.")
    ] = VARIANTS[0],
    min_confidence: Annotated[
        float | None, typer.Option(help="Set the threshold exactly, in place of the variant's.")
    ] = None,
    basis: Annotated[
        list[str] | None,
        typer.Option(help=f"Keep only relations of this basis, or of several: {', '.join(BASES)}."),
    ] = None,
    examples: Annotated[
        bool,
        typer.Option("--examples", help="Add an example and its source to each row of a table."),
    ] = False,
    base_iri: Annotated[
        str | None, typer.Option(help="What the IRIs in RDF start with.", show_default="a URN")
    ] = None,
    without_text: Annotated[
        bool, typer.Option("--without-text", help="Leave out all that quotes the corpus.")
    ] = False,
    whole: Annotated[
        bool,
        typer.Option("--whole", help="Write all of the RDF, which `load` restores exactly."),
    ] = False,
    force: Force = False,
) -> None:
    """Write a resource as a release, RDF, VerbOcean text, TSV, WN-LMF, GraphML or TimeML."""
    to_stdout = out == Path("-")
    written = verbgraph.export(
        name,
        format.lower(),
        sys.stdout.buffer if to_stdout else out,
        variant=variant.lower(),
        min_confidence=min_confidence,
        basis=basis,
        examples=examples,
        base_iri=base_iri,
        without_text=without_text,
        whole=whole,
        force=force,
        reporter=CONSOLE,
    )
    if not to_stdout:
        what = "documents" if EXPORT_FORMATS[format.lower()].documents_only else "relations"
        say(f"Wrote {written:,} {what} to {out}." if written else f"Wrote {out}.")


@app.command()
def ontology(
    shapes: Annotated[
        bool, typer.Option("--shapes", help="Print the SHACL shapes instead.")
    ] = False,
) -> None:
    """Print the ontology of the RDF export, as Turtle."""
    print(verbgraph.ontology(shapes=shapes), end="")
