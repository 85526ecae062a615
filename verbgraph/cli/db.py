"""`db start`, `db stop` and `db status`."""

import typer

import verbgraph
from verbgraph.cli.options import Format, RowFormat
from verbgraph.cli.output import print_records, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import ServerStatus
from verbgraph.settings import PASSWORD_VARIABLE

app = typer.Typer(help="Start, stop or connect to the Neo4j server.", no_args_is_help=True)


@app.command()
def start(format: Format = RowFormat.TABLE) -> None:
    """Start the local server and tell how to connect. Other commands start it too."""
    _show_status(verbgraph.db_start(reporter=CONSOLE), format)


@app.command()
def stop() -> None:
    """Stop the local server. The graph is kept."""
    show("Stopped Neo4j." if verbgraph.db_stop() else "Neo4j was not running.")


@app.command()
def status(format: Format = RowFormat.TABLE) -> None:
    """Tell whether the server runs, and how to connect with Neo4j Browser or a driver."""
    _show_status(verbgraph.db_status(), format)


def _show_status(status: ServerStatus, format: RowFormat) -> None:
    if format is not RowFormat.TABLE:
        print_records(ServerStatus, [status], format)
        return
    if not status.running:
        show(f"Neo4j is stopped. Its folder is {status.folder}.\nStart it: verbgraph db start")
        return
    if status.local:
        show(f"Neo4j {status.version} is running in {status.folder} (process {status.pid}).")
        show(f"  Neo4j Browser  {status.browser}")
        kept_in = f"the file {status.password_file}"
        reading = f"open({str(status.password_file)!r}).read().strip()"
    else:
        show(f"Neo4j {status.version} is running as an outside server.")
        kept_in = PASSWORD_VARIABLE
        reading = f"os.environ[{PASSWORD_VARIABLE!r}]"
    show(f"""\
  address        {status.uri}
  user           {status.user}
  password       in {kept_in}

With the Python driver:
  import {"neo4j" if status.local else "os, neo4j"}
  password = {reading}
  driver = neo4j.GraphDatabase.driver({status.uri!r}, auth=({status.user!r}, password))""")
