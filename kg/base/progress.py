"""How long work tells its caller what it is doing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Advance(Protocol):
    """Report that `done` of a step's total is finished, after reading `tokens` tokens."""

    def __call__(self, done: int, tokens: int = 0) -> None: ...


class Reporter:
    """Says nothing. Subclass it to show progress. A build may run two steps at once, on threads."""

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Advance]:
        """Span one step of the work; `total` is its size, where that is known."""
        yield lambda done, tokens=0: None

    def note(self, message: str) -> None:
        """Take a message that does not stop the work."""

    def note_progress(self, message: str) -> None:
        """Take a message about this run alone, which says nothing of its input or its result."""
        self.note(message)


SILENT = Reporter()
