"""The command line. A command only parses its options, calls the public API and prints."""

from typing import Annotated

import typer

# Importing `aspect` and `relations` adds their commands to `train` and `eval`.
from verbgraph.cli import (  # noqa: F401
    aspect,
    build,
    corpus,
    counterparts,
    curate,
    db,
    demo,
    events,
    export,
    lookup,
    options,
    packs,
    queries,
    relations,
    releases,
    resources,
    senses,
    serve,
    usage,
)
from verbgraph.cli.output import show
from verbgraph.cli.process import Commands, as_a_process

app = typer.Typer(
    cls=Commands,
    help="Turn a corpus into a knowledge graph of verbs in Neo4j. Start with `demo --lang en`.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.add_typer(demo.app)
for commands in (build, events, lookup, senses, usage, queries, export, releases, resources, serve):
    app.add_typer(commands.app)
app.add_typer(counterparts.app)
app.add_typer(corpus.app, name="corpus")
app.add_typer(curate.app, name="curate")
app.add_typer(packs.app, name="pack")
app.add_typer(options.train, name="train")
app.add_typer(options.evaluate, name="eval")
app.add_typer(db.app, name="db")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        show(f"verbgraph {version('verbgraph')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Typer takes the options that precede a command from this signature."""


def main() -> None:
    with as_a_process():
        app(prog_name="verbgraph")
