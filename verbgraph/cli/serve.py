"""`serve`."""

import contextlib
import time
from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.output import say, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.settings import SERVED_ROWS, SERVED_SECONDS

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default the first free one from 8470. 0: any."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(help="End a query after so many seconds.")
    ] = SERVED_SECONDS,
    max_rows: Annotated[int, typer.Option(help="Refuse a query's longer answer.")] = SERVED_ROWS,
) -> None:
    """Explore and curate the graph in a browser, and answer SPARQL at /sparql.

    It listens on this machine only. The printed link holds a random token, or VERBGRAPH_TOKEN.
    """
    serving = verbgraph.serve(port, timeout=timeout, max_rows=max_rows, reporter=CONSOLE)
    with serving as server, contextlib.suppress(KeyboardInterrupt):
        show(server.url)
        say("Open that link in a browser. Ctrl-C stops the server.")
        while True:
            time.sleep(3600)
