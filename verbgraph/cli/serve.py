"""`serve`."""

import contextlib
import time
from typing import Annotated

import typer

import verbgraph
from verbgraph.cli.output import say, show
from verbgraph.cli.progress import CONSOLE

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default the first free one from 8470. 0: any."),
    ] = None,
) -> None:
    """Explore and curate the graph in a browser, and answer SPARQL at /sparql.

    It listens on this machine only. The printed link holds a random token, or VERBGRAPH_TOKEN.
    """
    with verbgraph.serve(port, reporter=CONSOLE) as server, contextlib.suppress(KeyboardInterrupt):
        show(server.url)
        say("Open that link in a browser. Ctrl-C stops the server.")
        while True:
            time.sleep(3600)
