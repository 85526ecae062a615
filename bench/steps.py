"""The time and the memory of a long call, and of each step that it reports."""

import multiprocessing
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

import verbgraph
from bench.table import Row

_WORTH_A_ROW = 0.02  # of the whole


@dataclass(eq=False)
class Span:
    title: str
    seconds: float = 0
    peak: int = 0


class Watch(verbgraph.Reporter):
    def __init__(self):
        self.spans, self._open = [], []
        threading.Thread(target=self._sample, daemon=True).start()

    @contextmanager
    def step(self, title, total=None):
        span, began = Span(title), time.perf_counter()
        self.spans.append(span)
        self._open.append(span)
        yield lambda done, tokens=0: None
        self._open.remove(span)
        span.seconds = time.perf_counter() - began

    def _sample(self):
        process = psutil.Process()
        while True:
            for span in tuple(self._open):
                span.peak = max(span.peak, process.memory_info().rss)
            time.sleep(0.02)


def watched(work, *arguments):
    """Return `work(*arguments, reporter=...)` and its spans, the first of which is the whole.

    It runs in a new process, so that the memory is its own and its imports count.
    """
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_watch, work, arguments).result()


def step_rows(spans):
    whole, *steps = spans
    for step in steps:
        if step.seconds >= _WORTH_A_ROW * whole.seconds or step.peak == whole.peak:
            yield Row(f"… {step.title}", seconds=step.seconds, peak=step.peak)


def _watch(work, arguments):
    watch = Watch()
    with watch.step("all"):
        try:
            result = work(*arguments, reporter=watch)
        except verbgraph.VerbgraphError as error:
            raise RuntimeError(str(error)) from None  # ours cannot be sent between processes
    return result, watch.spans
