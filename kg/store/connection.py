"""Reaching Neo4j: an outside server named by the environment, or else the local one."""

import logging
import os
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import neo4j
import psutil
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.home import home
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store.server import LocalServer, Ports
from verbgraph.kg.store.settings import (
    CYPHER_VERSION,
    HEAP_VARIABLE,
    LOOPBACK,
    PASSWORD_VARIABLE,
    URI_VARIABLE,
    USER_VARIABLE,
)

_DEFAULT_USER = "neo4j"
_CONNECT_SECONDS = 10
_RETRY_SECONDS = 10
_NAMES_A_VERSION = re.compile(r"(?is)(?>\s|//[^\n]*|/\*.*?\*/)*+CYPHER\s+\d")

# The driver logs each retry. Whatever matters is raised afterwards as one error.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Address:
    uri: str
    user: str
    password: str = field(repr=False)
    local: LocalServer | None


def outside_address() -> Address | None:
    uri = os.environ.get(URI_VARIABLE)
    if not uri:
        return None
    user = os.environ.get(USER_VARIABLE) or _DEFAULT_USER
    return Address(uri, user, os.environ.get(PASSWORD_VARIABLE, ""), None)


def local_address(server: LocalServer, ports: Ports) -> Address:
    return Address(f"bolt://{LOOPBACK}:{ports.bolt}", _DEFAULT_USER, server.password(), server)


def pinned(cypher: str) -> str:
    """Name the Cypher version if the statement does not: an outside server may have another.

    The version gets a line of its own, so that an error quotes only the statement.
    """
    return cypher if _NAMES_A_VERSION.match(cypher) else f"CYPHER {CYPHER_VERSION}\n{cypher}"


class Graph:
    """An open connection. It may be shared between threads."""

    def __init__(self, driver: neo4j.Driver) -> None:
        self._driver = driver

    def session(self, access: str = neo4j.WRITE_ACCESS) -> neo4j.Session:
        # Shared bookmarks make each statement see all earlier ones, on a cluster too.
        bookmarks = self._driver.execute_query_bookmark_manager
        return self._driver.session(default_access_mode=access, bookmark_manager=bookmarks)

    @contextmanager
    def transaction(self, access: str, timeout: float) -> Iterator[neo4j.Transaction]:
        """Open a transaction that may wait long. A timeout of 0 is none."""
        with self.session(access) as session, session.begin_transaction(timeout=timeout) as opened:
            try:
                yield opened
            except KeyboardInterrupt:
                # A rollback would wait for the running statement. Hanging up ends it.
                self._driver.close()
                raise

    def read(self, cypher: str, **parameters: Any) -> list[dict[str, Any]]:
        return self._execute(cypher, parameters, neo4j.RoutingControl.READ)

    def write(self, cypher: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run one statement in one transaction, again if it meets a deadlock."""
        return self._execute(cypher, parameters, neo4j.RoutingControl.WRITE)

    def bookmark(self) -> str:
        """Return a text that names the database and the last transaction that wrote to it."""
        with self._driver.session() as session:
            session.execute_read(lambda transaction: transaction.run("RETURN 1").consume())
            return " ".join(sorted(session.last_bookmarks().raw_values))

    def write_in_batches(self, cypher: str, **parameters: Any) -> None:
        """Run a statement that commits by itself, with `IN TRANSACTIONS`."""
        with self.session() as session:
            session.run(pinned(cypher), parameters).consume()

    def _execute(
        self, cypher: str, parameters: Mapping[str, Any], routing: neo4j.RoutingControl
    ) -> list[dict[str, Any]]:
        result = self._driver.execute_query(pinned(cypher), dict(parameters), routing)
        return [dict(zip(result.keys, record, strict=True)) for record in result.records]


def warm_up(reporter: Reporter) -> None:
    """Before long work: let the local server start meanwhile, or try the outside one."""
    if outside_address():
        with connect():
            return
    LocalServer().launch(reporter)


@contextmanager
def connect(reporter: Reporter = SILENT) -> Iterator[Graph]:
    """Connect to the configured server, starting the local one if it is not running."""
    if _KEPT:
        address, driver = _KEPT[-1].driver(reporter)
        with _explained(address):
            yield Graph(driver)
    else:
        with connect_to(outside_address() or _started(reporter)) as graph:
            yield graph


def _started(reporter: Reporter) -> Address:
    server = LocalServer()
    return local_address(server, server.start(reporter))


class _KeptDriver:
    """One driver for many calls. It is renewed when the server is another, or was restarted."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._wanted: Address | Path | None = None
        self._process: psutil.Process | None = None
        self._opened: tuple[Address, neo4j.Driver] | None = None

    def driver(self, reporter: Reporter) -> tuple[Address, neo4j.Driver]:
        with self._lock:
            outside = outside_address()
            if self._wanted != (outside or home()) or not (outside or self._still_runs()):
                self.close()
            if self._opened is None:
                address = outside or _started(reporter)
                with _explained(address):
                    self._opened = address, _open(address)
                self._wanted = outside or home()
                self._process = address.local.process() if address.local else None
            return self._opened

    def _still_runs(self) -> bool:
        with suppress(psutil.Error):
            return self._process is not None and self._process.status() != psutil.STATUS_ZOMBIE
        return False

    def close(self) -> None:
        if self._opened:
            self._opened[1].close()
        self._opened = None


_KEPT: list[_KeptDriver] = []


@contextmanager
def kept_open() -> Iterator[None]:
    """Let every `connect` within the block, on any thread, share one driver.

    Finding the server and logging in take longer than most lookups.
    """
    with closing(_KeptDriver()) as kept:
        _KEPT.append(kept)
        try:
            yield
        finally:
            _KEPT.remove(kept)


@contextmanager
def connect_to(address: Address) -> Iterator[Graph]:
    """Connect, and turn the driver's errors within the block into ours."""
    with _explained(address), _open(address) as driver:
        yield Graph(driver)


@contextmanager
def _explained(address: Address) -> Iterator[None]:
    try:
        yield
    except (DriverError, Neo4jError) as error:
        raise _explain(error, address) from error


def _open(address: Address) -> neo4j.Driver:
    try:
        if address.uri.startswith("http"):
            raise ValueError("that is Neo4j Browser's address")
        driver = neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.user, address.password),
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=_CONNECT_SECONDS,
            max_transaction_retry_time=_RETRY_SECONDS,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        # The address is not repeated: a malformed one may hold a password.
        raise ServerError(
            f"{URI_VARIABLE} is not a Neo4j address.",
            f"Write it as bolt://HOST:7687, with the account in {USER_VARIABLE} and "
            f"{PASSWORD_VARIABLE}.",
        ) from error
    try:
        driver.verify_connectivity()
    except BaseException:
        driver.close()
        raise
    return driver


def _explain(error: DriverError | Neo4jError, address: Address) -> ServerError:
    server = f"Neo4j at {address.uri}"
    code = (error.code or "") if isinstance(error, Neo4jError) else ""
    if isinstance(error, AuthError) or code.endswith("AuthenticationRateLimit"):
        return ServerError(
            f"{server} refused the password of user '{address.user}'.",
            f"Put its password in {address.local.password_file}, or delete that to get a new one."
            if address.local
            else f"Set {USER_VARIABLE} and {PASSWORD_VARIABLE} to an account on that server.",
        )
    if isinstance(error, DriverError):
        down = isinstance(error, ServiceUnavailable | SessionExpired)
        return ServerError(
            f"{server} is down or cannot be reached." if down else f"{server} failed: {error}",
            "Run the command again: it restarts the local server."
            if address.local
            else f"Start that server, correct {URI_VARIABLE}, or unset it to use the local server.",
        )
    if not address.local:
        remedy = "See that server's log, and check that the account may write."
    elif "Memory" in code:
        remedy = f"Set {HEAP_VARIABLE}=4g, run `verbgraph db stop`, and try again."
    else:
        remedy = f"Check the free disk space, and see the logs in {address.local.folder}."
    return ServerError(f"{server} failed: {error.message}", remedy)
