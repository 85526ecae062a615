"""Timing a function or a command."""

import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

VERBGRAPH = (sys.executable, "-m", "verbgraph")


def timed(work, *arguments, **options):
    began = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - began


def capped(work, seconds):
    """Time work, but give up on it after some seconds."""

    def give_up(*_):
        raise KeyboardInterrupt  # libraries swallow ordinary exceptions

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(seconds)
    try:
        return timed(work)
    except KeyboardInterrupt:
        if signal.alarm(0):  # time was left, so it was the user
            raise
        return seconds
    finally:
        signal.alarm(0)


def medians(*works, runs=3):
    """Run the works in turn, so that a drift in the machine's speed hits them all alike."""
    rounds = [[timed(work) for work in works] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def warm(work, runs=5):
    """Return the median, after Neo4j has planned the work's queries and read its pages."""
    medians(work, runs=2)
    return medians(work, runs=runs)[0]


def command(*arguments):
    """Run the command line, and return its `seconds` and `peak` of memory for a row."""
    with tempfile.TemporaryFile("w+") as errors:
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [*VERBGRAPH, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=errors
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        errors.seek(0)
        if process.returncode:
            raise RuntimeError(f"verbgraph {arguments[0]} failed: {errors.read()[-2000:]}")
    return {"seconds": seconds, "peak": peak}
