"""Timing and reporting."""

import signal
import statistics
import subprocess
import sys
import time

import psutil


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def capped(work, seconds=4):
    """Time work, but give up on it after some seconds."""

    def give_up(*_):
        raise KeyboardInterrupt  # libraries swallow ordinary exceptions

    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(seconds)
    try:
        return timed(work)
    except KeyboardInterrupt:
        return seconds
    finally:
        signal.alarm(0)


def medians(jobs, runs):
    """Run the jobs in turn, so that a drift in the machine's speed hits them all alike."""
    rounds = [[timed(work) for work in jobs.values()] for _ in range(runs)]
    return dict(zip(jobs, map(statistics.median, zip(*rounds, strict=True)), strict=True))


def report(what, seconds, items=None, unit=""):
    rate = f"{items / seconds:12,.0f} {unit}/s" if items else ""
    print(f"{what:58} {seconds:9.4f} s {rate}", flush=True)


def command(*arguments, watch=False, stdin=None, quiet=True):
    """Run the command line. With `watch`, return its peak memory in MB."""
    streams = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL if quiet else None)
    process = psutil.Popen([sys.executable, "-m", "verbgraph", *arguments], stdin=stdin, **streams)
    peak = 0
    while watch and process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.wait():
        raise SystemExit(f"verbgraph {arguments} failed")
    return peak >> 20
