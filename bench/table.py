"""The table of timings, as Markdown."""

import os
import platform
import time
from dataclasses import dataclass
from typing import NamedTuple

import psutil

_COLUMNS = ("job", "what", "through", "input", "time", "notes", "beside", "ratio")


class Beside(NamedTuple):
    title: str
    seconds: float


def peer(title, seconds):
    """Another program that does the same job."""
    return Beside(f"peer: {title}", seconds)


def floor(title, seconds):
    """A part of the job that any program would have to do."""
    return Beside(f"floor: {title}", seconds)


def goal(seconds):
    return Beside("goal", seconds)


@dataclass(frozen=True)
class Row:
    what: str
    through: str = ""
    input: str = ""
    seconds: float | None = None
    beside: Beside | None = None
    done: tuple[int, str] | None = None  # how many, and of what: for a rate
    peak: int | None = None  # bytes
    note: str | None = None

    def cells(self):
        if self.seconds is None:
            return [self.what, *[""] * 6]
        rate = self.done and f"{_three_digits(self.done[0] / self.seconds)} {self.done[1]}/s"
        peak = self.peak and f"peak {self.peak / 1e9:.2f} GB"
        notes = "; ".join(filter(None, (rate, peak, self.note)))
        beside = ["no peer" if self.through else "", ""]
        if self.beside:
            title, seconds = self.beside
            beside = [f"{title}: {duration(seconds)}", f"{seconds / self.seconds:,.2f}"]
        return [self.what, self.through, self.input, duration(self.seconds), notes, *beside]


class Table:
    """Each row is written at once, so a run that is killed loses nothing."""

    def __init__(self, *streams):
        self._streams = streams
        self._began = time.perf_counter()
        self._write_row(_COLUMNS)
        self._write("|" + "---|" * len(_COLUMNS))

    def add(self, job, row):
        self._write_row([job, *row.cells()])

    def close(self, corpus):
        self._write(
            f"\nThe run took {(time.perf_counter() - self._began) / 60:.1f} minutes, with "
            f"{corpus}, on {os.cpu_count()} cores ({platform.machine()}) and "
            f"{psutil.virtual_memory().total / 1e9:.0f} GB, in Python {platform.python_version()}."
        )

    def _write_row(self, cells):
        self._write("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")

    def _write(self, line):
        for stream in self._streams:
            print(line, file=stream, flush=True)


def duration(seconds):
    return f"{_three_digits(seconds)} s" if seconds >= 1 else f"{_three_digits(seconds * 1000)} ms"


def _three_digits(number):
    return f"{float(f'{number:.3g}'):,.10g}"
