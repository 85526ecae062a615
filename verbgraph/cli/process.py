"""How a command starts and ends: its encoding, Ctrl-C, closed pipes and exit codes."""

import errno
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from typing import Any

from typer.core import TyperGroup

from verbgraph import CheckError, VerbgraphError
from verbgraph.cli.output import say
from verbgraph.cli.saving import offer_out

_SECONDS_TO_TIDY_UP = 2
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class Commands(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        offer_out(self)

    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except VerbgraphError as error:
            say(f"Error: {error}")
            sys.exit(1 if isinstance(error, CheckError) else 2)
        except UnicodeEncodeError:
            say("Error: An argument is not valid text.\nSet your terminal to UTF-8.")
            sys.exit(2)
        except OSError as error:
            # What is left in stdout's buffer must not fail again at exit.
            sys.stdout = io.StringIO()
            if _is_closed_pipe(error):
                sys.exit(_PIPE_CLOSED)
            say(f"Error: {error}\nCheck that the path is yours to use and that its disk has space.")
            sys.exit(2)


def _is_closed_pipe(error: OSError) -> bool:
    # Windows calls it an invalid argument. When a path is the invalid argument, it is named.
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


@contextmanager
def as_a_process() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    earlier = signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


def _interrupt(*_: object) -> None:
    # Threads that wait on a network can hold up the exit. Dying at any point is safe.
    deadline = Timer(_SECONDS_TO_TIDY_UP, _leave)
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


def _leave() -> None:
    if sys.stderr.isatty():
        os.write(2, b"\x1b[?25h\n")  # a progress bar hides the cursor
    os._exit(_INTERRUPTED)
