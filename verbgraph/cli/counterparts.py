"""`counterparts` and `mappings`."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.options import Force, Format, ResourceName, RowFormat
from verbgraph.cli.output import print_records, say, show, table
from verbgraph.cli.progress import CONSOLE

app = typer.Typer()

_BaseIri = Annotated[str | None, typer.Option(help="As given to that resource's `export`.")]


@app.command()
def counterparts(
    lemma: Annotated[str, typer.Argument(help="A verb or a headword.")],
    name: Annotated[str, typer.Option(help="The verb's resource.")],
    other: Annotated[str, typer.Option(help="A resource of another language.")],
    limit: Annotated[int, typer.Option(help="The most for the verb, and for each sense.")] = 3,
    format: Format = RowFormat.TABLE,
) -> None:
    """Show a verb's counterparts in another language, sense by sense."""
    found = verbgraph.counterparts(lemma, name, other, limit=limit, reporter=CONSOLE)
    if format is RowFormat.TABLE:
        rows = [
            (sense or "all", headword, words, ", ".join(each.counterpart for each in group))
            for (sense, headword, words), group in groupby(
                found, lambda each: (each.sense, each.headword, each.words)
            )
        ]
        show("\n".join(table(("sense", "headword", "words", f"in {other}"), rows)))
    else:
        print_records(verbgraph.Counterpart, found, format)
    say(verbgraph.COUNTERPART_BASIS)


@app.command()
def mappings(
    name: ResourceName,
    other: Annotated[str, typer.Argument(help="A resource of another language.")],
    out: Annotated[Path, typer.Option(help="The Turtle file to write.")],
    base_iri: _BaseIri = None,
    other_base_iri: _BaseIri = None,
    force: Force = False,
) -> None:
    """Export every verb's counterparts as SKOS mappings."""
    count = verbgraph.export_mappings(
        name,
        other,
        out,
        base_iri=base_iri,
        other_base_iri=other_base_iri,
        force=force,
        reporter=CONSOLE,
    )
    say(f"Wrote {count:,} mappings to {out}.")
