"""Starting, stopping and describing the Neo4j server."""

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store.connection import (
    Address,
    connect,
    connect_to,
    local_address,
    outside_address,
)
from verbgraph.kg.store.server import LocalServer
from verbgraph.kg.store.settings import LOOPBACK, URI_VARIABLE
from verbgraph.results import ServerStatus

_VERSION = (
    "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' "
    "RETURN versions[0] AS version"
)


def db_start(*, reporter: Reporter = SILENT) -> ServerStatus:
    """Start the local server, fetching it if need be. An outside server is only tried."""
    with connect(reporter):
        return db_status()


def db_stop() -> bool:
    """Stop the local server, and return whether it was running."""
    if outside_address():
        raise InputError(
            f"{URI_VARIABLE} names an outside server, which verbgraph does not stop.",
            f"Stop it where it runs, or unset {URI_VARIABLE} to stop the local server.",
        )
    return LocalServer().stop()


def db_status() -> ServerStatus:
    """Tell whether the server runs and how to connect to it. This starts nothing."""
    if address := outside_address():
        return ServerStatus(True, False, _version(address), address.uri, address.user)
    server = LocalServer()
    running = server.running()
    if running is None:
        return ServerStatus(running=False, local=True, folder=server.folder)
    process, ports = running
    server.wait_until_up(process, ports, SILENT)
    address = local_address(server, ports)
    return ServerStatus(
        running=True,
        local=True,
        version=_version(address),
        uri=address.uri,
        user=address.user,
        password_file=server.password_file,
        browser=f"http://{LOOPBACK}:{ports.http}/browser/",
        folder=server.folder,
        pid=process.pid,
    )


def _version(address: Address) -> str:
    with connect_to(address) as graph:
        return str(graph.read(_VERSION)[0]["version"])
