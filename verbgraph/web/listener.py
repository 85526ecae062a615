"""The loopback socket, and the thread that serves it."""

import errno
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn
from starlette.types import ASGIApp

from verbgraph import InputError
from verbgraph.settings import LOOPBACK

_DEFAULT_PORTS = range(8470, 8490)
_MOST_HEAD_BYTES = 256 * 1024  # beyond this the guard cannot even say what is too long
_SECONDS_TO_FINISH = 1


def listen(port: int | None) -> socket.socket:
    """Take that port, or the first free one of the default ports."""
    for wanted in _DEFAULT_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((LOOPBACK, wanted))
        except (OSError, OverflowError) as error:
            busy = getattr(error, "errno", None) == errno.EADDRINUSE
            if not busy:
                raise InputError(
                    f"Port {wanted} cannot be used: {error}.", "Choose one from 1024 to 65535."
                ) from error
        else:
            # Connections inherit this. Without it, each answer's body waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(
        f"Port {wanted} is in use, perhaps by another `verbgraph serve`.",
        "Stop that program, or choose another `port=`. With `port=0` any free one is taken.",
    )


@contextmanager
def running(app: ASGIApp, listener: socket.socket) -> Iterator[None]:
    config = uvicorn.Config(
        app,
        http="h11",
        ws="none",
        lifespan="off",
        h11_max_incomplete_event_size=_MOST_HEAD_BYTES,
        access_log=False,  # a URL may hold the token
        log_config=None,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],), name="explorer", daemon=True)
    thread.start()
    try:
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield
    finally:
        server.should_exit = True
        thread.join()
