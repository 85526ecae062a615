"""`curate` and its commands."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph import RELATIONS
from verbgraph.cli.options import Encoding, Format, ResourceName, RowFormat
from verbgraph.cli.output import print_records, say, show_published
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import Decision, Disagreement

app = typer.Typer(
    help="Correct relations. Decisions survive every rebuild and drop.", no_args_is_help=True
)

Curator = Annotated[
    str | None, typer.Option(help="Who decides, for the history.", show_default="VERBGRAPH_CURATOR")
]
Reverse = Annotated[bool, typer.Option("--force", help="Reverse a decision that stands.")]

_DECISIONS = {
    "accept": "Keep a relation, whatever the rules say.",
    "reject": "Keep a relation out.",
    "add": "Add a relation that the corpus did not give.",
    "undo": "Take back the last decision on a relation. The one before it stands again.",
}


def _register(decision: str, summary: str) -> None:
    @app.command(decision, help=summary)
    def decide(
        name: ResourceName,
        verb1: Annotated[str, typer.Argument(help="The first verb: the weaker or earlier one.")],
        relation: Annotated[str, typer.Argument(help=f"One of: {', '.join(RELATIONS)}.")],
        verb2: Annotated[str, typer.Argument(help="The second verb.")],
        note: Annotated[str | None, typer.Option(help="Why.")] = None,
        curator: Curator = None,
        force: Reverse = False,
    ) -> None:
        claim = name, decision, verb1, relation, verb2
        show_published(
            verbgraph.curate(*claim, note=note, curator=curator, force=force, reporter=CONSOLE)
        )


for _decision in _DECISIONS.items():
    _register(*_decision)


@app.command("import")
def import_sheet(
    name: ResourceName,
    sheet: Annotated[
        Path, typer.Argument(help="A TSV or CSV with verb1, relation, verb2, decision and note.")
    ],
    encoding: Encoding = "utf-8",
    curator: Curator = None,
    force: Reverse = False,
) -> None:
    """Record the decisions of a spreadsheet. Rows with no decision are passed over."""
    show_published(
        verbgraph.curate_from(
            name, sheet, encoding=encoding, curator=curator, force=force, reporter=CONSOLE
        )
    )


@app.command("list")
def list_decisions(name: ResourceName, format: Format = RowFormat.TABLE) -> None:
    """List your decisions that stand. As TSV, `curate import` reads them back."""
    print_records(Decision, verbgraph.decisions(name, reporter=CONSOLE), format)


@app.command()
def history(name: ResourceName, format: Format = RowFormat.TABLE) -> None:
    """List every decision that was ever made, in order, with its time and curator."""
    print_records(Decision, verbgraph.decision_history(name, reporter=CONSOLE), format)


@app.command()
def adopt(
    name: ResourceName,
    release: Annotated[
        str | None,
        typer.Argument(help="A release's folder or archive, or NAME@ID.", show_default="loaded"),
    ] = None,
    curator: Curator = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Take over a release's decisions, and list those on which you have decided otherwise."""
    found = verbgraph.adopt_decisions(name, release, curator=curator, reporter=CONSOLE)
    if found.disagreements or format is not RowFormat.TABLE:
        print_records(Disagreement, found.disagreements, format)
    say(f"Took over {found.adopted:,} decision(s). {name} is release {found.resource.release}.")
    if found.disagreements:
        say(
            f"Yours stand against {len(found.disagreements):,}. To take some of those too, save "
            "this list with --format tsv, keep their rows, and `curate import` it with --force."
        )


@app.command()
def sync(name: ResourceName) -> None:
    """Give a loaded release your decisions and no others, without a rebuild."""
    show_published(verbgraph.sync_decisions(name, reporter=CONSOLE))
