"""The command line. A command only parses its options, calls the public API and prints."""

import sys

import typer

from kg.errors import CheckError, VerbgraphError
from verbgraph.cli import building, db, exporting, lookup, resources
from verbgraph.cli.output import say

app = typer.Typer(
    help="Turn a parsed corpus into a knowledge graph of verbs in Neo4j. Start with `demo`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for commands in (building, lookup, exporting, resources):
    app.add_typer(commands.app)
app.add_typer(db.app, name="db")


def main() -> None:
    try:
        app(prog_name="verbgraph")
    except VerbgraphError as error:
        say(f"Error: {error}")
        sys.exit(1 if isinstance(error, CheckError) else 2)
    except OSError as error:
        say(f"Error: {error}\nCheck that the path is yours to use and that its disk has space.")
        sys.exit(2)
