"""`curate accept`, `reject`, `add`, `undo`, `import` and `list`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph import RELATIONS
from verbgraph.cli.options import Encoding, Format, ResourceName, RowFormat
from verbgraph.cli.output import print_records, say, show_published
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import Decision, Resource

app = typer.Typer(
    help="Correct relations. Decisions survive every rebuild and drop.", no_args_is_help=True
)

_DECISIONS = {
    "accept": "Keep a relation, whatever the rules say.",
    "reject": "Keep a relation out.",
    "add": "Add a relation that the corpus did not give.",
    "undo": "Withdraw a decision.",
}


def _show(resource: Resource) -> None:
    show_published(resource)
    say(f"To keep or cite this state: verbgraph export {resource.name} --format release --out DIR")


def _register(decision: str, summary: str) -> None:
    @app.command(decision, help=summary)
    def decide(
        name: ResourceName,
        verb1: Annotated[str, typer.Argument(help="The first verb: the weaker or earlier one.")],
        relation: Annotated[str, typer.Argument(help=f"One of: {', '.join(RELATIONS)}.")],
        verb2: Annotated[str, typer.Argument(help="The second verb.")],
        note: Annotated[str | None, typer.Option(help="Why.")] = None,
    ) -> None:
        _show(verbgraph.curate(name, decision, verb1, relation, verb2, note=note, reporter=CONSOLE))


for _decision in _DECISIONS.items():
    _register(*_decision)


@app.command("import")
def import_sheet(
    name: ResourceName,
    sheet: Annotated[
        Path, typer.Argument(help="A TSV or CSV with verb1, relation, verb2, decision and note.")
    ],
    encoding: Encoding = "utf-8",
) -> None:
    """Record the decisions of a spreadsheet. Rows with no decision are passed over."""
    _show(verbgraph.curate_from(name, sheet, encoding=encoding, reporter=CONSOLE))


@app.command("list")
def list_decisions(name: ResourceName, format: Format = RowFormat.TABLE) -> None:
    """List a resource's decisions. As TSV, `curate import` reads them back."""
    print_records(Decision, verbgraph.decisions(name, reporter=CONSOLE), format)
