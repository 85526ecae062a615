"""`list`, `check` and `drop`."""

import re
from collections import Counter
from dataclasses import replace
from textwrap import indent

import typer

import verbgraph
from verbgraph.cli.options import Format, ResourceName, RowFormat
from verbgraph.cli.output import contents, print_records, say, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import Conflict, Resource

app = typer.Typer()


@app.command("list")
def list_resources(format: Format = RowFormat.TABLE) -> None:
    """List the resources in the graph."""
    found = verbgraph.resources(reporter=CONSOLE)
    print_records(Resource, found, format)
    if not found:
        say("The graph has no resource yet. Try: verbgraph demo")


@app.command(epilog="\n\n".join(f"{name}: {text}" for name, text in verbgraph.checks().items()))
def check(name: ResourceName, format: Format = RowFormat.TABLE) -> None:
    """Run the graph checks on a resource; exit 1 on a conflict."""
    conflicts = verbgraph.check(name, reporter=CONSOLE)
    if format is not RowFormat.TABLE:
        lines = (replace(c, explanation=re.sub(r"\n *", " ", c.explanation)) for c in conflicts)
        print_records(Conflict, lines, format)
    elif conflicts:
        for conflict in conflicts:
            place = f" in {conflict.document}" if conflict.document else ""
            show(f"{conflict.check}{place}\n{indent(conflict.explanation, '  ')}\n")
        counts = Counter(conflict.check for conflict in conflicts)
        say(f"{name} has conflicts: {', '.join(f'{n:,} {c}' for c, n in counts.items())}.")
    else:
        show(f"{name} passes all {len(verbgraph.checks())} checks.")
    raise typer.Exit(1 if conflicts else 0)


@app.command()
def drop(name: ResourceName) -> None:
    """Remove a resource from the graph. Its stored releases and curation stay."""
    dropped = verbgraph.drop(name, reporter=CONSOLE)
    show(f"Dropped {dropped.name}: {contents(dropped)}.")
    say(f"To bring it back: verbgraph load {dropped.name}@{dropped.release}")
