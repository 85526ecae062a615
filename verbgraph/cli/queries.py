"""`query`, `sparql`, `communities` and `centrality`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import verbgraph
from verbgraph import InputError
from verbgraph.cli.options import Format, ResourceName, RowFormat, key_values
from verbgraph.cli.output import print_frame, print_records, print_rows
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import NamedQuery
from verbgraph.settings import QUERY_ROWS, QUERY_SECONDS

app = typer.Typer()

Timeout = Annotated[float, typer.Option(help="Give up after so many seconds.")]
MaxRows = Annotated[int, typer.Option(help="Refuse a longer answer.")]
File = Annotated[Path | None, typer.Option(help="Read your own query from this file; - is stdin.")]
Relations = Annotated[
    list[str] | None, typer.Option("--relation", help="A relation that links verbs; repeatable.")
]


@app.command(
    epilog="\n\n".join(f"{each.name}: {each.answers}" for each in verbgraph.named_queries())
)
def query(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAMED] [KEY=VALUE...]", help="A named query and its parameters."),
    ] = None,
    cypher: Annotated[str | None, typer.Option(help="Your own query, in place of a name.")] = None,
    file: File = None,
    timeout: Timeout = QUERY_SECONDS,
    max_rows: MaxRows = QUERY_ROWS,
    format: Format = RowFormat.TABLE,
) -> None:
    """Run a named or your own read-only Cypher query. With neither, list the named ones."""
    cypher = _text_of(cypher, file)
    if not words and cypher is None:
        print_records(NamedQuery, verbgraph.named_queries(), format)
        return
    pairs = list(words or [])
    named = pairs.pop(0) if cypher is None else None
    answer = verbgraph.query(
        named,
        {key: text if named else _typed(text) for key, text in key_values(pairs).items()},
        cypher=cypher,
        timeout=timeout,
        max_rows=max_rows,
        reporter=CONSOLE,
    )
    print_rows(answer.columns, answer.rows, format)


@app.command()
def sparql(
    name: ResourceName,
    text: Annotated[
        str | None, typer.Argument(help="A SPARQL query, or the name of a named query.")
    ] = None,
    pairs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE...]", help="A named query's parameters."),
    ] = None,
    file: File = None,
    timeout: Timeout = QUERY_SECONDS,
    max_rows: MaxRows = QUERY_ROWS,
    format: Format = RowFormat.TABLE,
) -> None:
    """Run a read-only SPARQL query on a resource. The export's prefixes are declared."""
    if (text := _text_of(text, file)) is None:
        raise InputError("No query was given.", "Give its text, a named query or --file.")
    answer = verbgraph.sparql(
        name, text, key_values(pairs or []), timeout=timeout, max_rows=max_rows, reporter=CONSOLE
    )
    print_rows(answer.columns, answer.rows, format)


@app.command()
def communities(
    name: ResourceName, relations: Relations = None, format: Format = RowFormat.TABLE
) -> None:
    """Group a resource's verbs into communities, by default of similar verbs."""
    print_frame(verbgraph.communities(name, relations=relations or (), reporter=CONSOLE), format)


@app.command()
def centrality(
    name: ResourceName, relations: Relations = None, format: Format = RowFormat.TABLE
) -> None:
    """Rank a resource's verbs by PageRank, by default over every relation."""
    print_frame(verbgraph.centrality(name, relations=relations or (), reporter=CONSOLE), format)


def _text_of(typed: str | None, file: Path | None) -> str | None:
    if file is None:
        return typed
    if typed is not None:
        raise InputError("A query was given both as text and as --file.", "Give one of the two.")

    from verbgraph.querying.files import read_query

    return read_query(file)


def _typed(text: str) -> Any:
    """Read a parameter as JSON where it is that: Cypher finds no number equal to a string."""
    try:
        return json.loads(text, parse_constant=str)
    except (RecursionError, ValueError):
        return text
