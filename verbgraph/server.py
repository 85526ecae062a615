"""Starting the web explorer. This lies outside `web/`, which needs its extra to be imported."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.extras import require_extra
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store.connection import kept_open
from verbgraph.release.resources import resources
from verbgraph.settings import LOOPBACK, SERVED_ROWS, SERVED_SECONDS

TOKEN_VARIABLE = "VERBGRAPH_TOKEN"
_TOKEN = re.compile(r"[A-Za-z0-9._~-]{8,256}")


@dataclass(frozen=True)
class WebServer:
    """A running explorer."""

    port: int
    token: str = field(repr=False)

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def url(self) -> str:
        """The link that lets a browser in."""
        return f"{self.address}/?token={self.token}"


@contextmanager
def serve(
    port: int | None = None,
    *,
    token: str | None = None,
    timeout: float = SERVED_SECONDS,
    max_rows: int = SERVED_ROWS,
    reporter: Reporter = SILENT,
) -> Iterator[WebServer]:
    """Serve the explorer on loopback, from a thread, until the block ends.

    Without a `port` it takes the first free one from 8470; with 0, any free one. `timeout` and
    `max_rows` limit each query that a user writes.
    """
    require_extra("web", "The explorer")
    from verbgraph.web.app import create_app
    from verbgraph.web.listener import listen, running
    from verbgraph.web.query_runner import Queries

    token = token or os.environ.get(TOKEN_VARIABLE) or secrets.token_hex(24)
    if not _TOKEN.fullmatch(token):
        raise InputError(
            "The token must be 8 to 256 characters long, of A-Z, a-z, 0-9 and . _ ~ -",
            f"Choose another, or unset {TOKEN_VARIABLE} to get a random one.",
        )
    with (
        listen(port) as listener,
        kept_open(),
        closing(Queries(timeout, max_rows, reporter)) as queries,
    ):
        resources(reporter=reporter)  # Neo4j starts, or fails, here and not under a first page
        server = WebServer(listener.getsockname()[1], token)
        with running(create_app(server.port, token, queries), listener):
            yield server
