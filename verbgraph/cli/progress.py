"""Progress on stderr: a live bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING

from verbgraph import Advance, Reporter
from verbgraph.cli.output import say

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 5
_CHANGING_BARS = Lock()


class ConsoleReporter(Reporter):
    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Advance]:
        with (_bar if sys.stderr.isatty() else _lines)(title, total) as advance:
            yield advance

    def note(self, message: str) -> None:
        say(message)


CONSOLE = ConsoleReporter()


@contextmanager
def _bar(title: str, total: int | None) -> Iterator[Advance]:
    """Add a bar for one step. Steps that run side by side share the display."""
    began = time.monotonic()
    with _CHANGING_BARS:
        bars = _bars()
        task = bars.add_task(title, total=total, pace="")
        bars.start()
    try:
        yield lambda done, tokens=0: bars.update(
            task, completed=done, pace=_pace(done, total, tokens, began)
        )
    finally:
        with _CHANGING_BARS:
            if len(bars.tasks) == 1:
                bars.stop()
                _bars.cache_clear()
            bars.remove_task(task)


@cache
def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    title, pace = TextColumn("{task.description}"), TextColumn("{task.fields[pace]}")
    columns = SpinnerColumn(), title, BarColumn(20), pace
    return Progress(*columns, console=Console(stderr=True), transient=True)


@contextmanager
def _lines(title: str, total: int | None) -> Iterator[Advance]:
    began = time.monotonic()
    due = began + 0.5

    def advance(done: int, tokens: int = 0) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_LINES
            say(f"{title}: {_pace(done, total, tokens, began)}")

    say(f"{title}...")
    yield advance


def _pace(done: int, total: int | None, tokens: int, began: float) -> str:
    seconds = max(time.monotonic() - began, 1e-3)
    rate = f", {tokens / seconds:,.0f} tokens/s" if tokens else ""
    if not (done and total):
        return f"{tokens:,} tokens{rate}" if tokens else ""
    left = timedelta(seconds=round(seconds * max(total - done, 0) / done))
    return f"{done / total:.0%}{rate}, {left} left"
