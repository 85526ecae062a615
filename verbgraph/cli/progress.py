"""Progress on stderr: a live bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from verbgraph import Advance, Reporter
from verbgraph.cli.output import say

_SECONDS_BETWEEN_LINES = 5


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
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    columns = SpinnerColumn(), TextColumn(title), BarColumn(20), TextColumn("{task.description}")
    began = time.monotonic()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("", total=total)
        yield lambda done, tokens=0: progress.update(
            task, completed=done, description=_pace(done, total, tokens, began)
        )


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
