"""Where the work on shards and passages runs: on threads, in processes or on a cluster."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import polars as pl
import psutil

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.processes import has_ended

# Each thread holds a shard and its tables, and Polars spreads each step over all cores anyway.
_MAX_THREADS = 6
_PARSER_BYTES = 1 << 30  # a model and its batch
_ONE_THREAD_EACH = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"), "1"
)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Workers:
    def __init__(self, executor: Executor, ahead: int) -> None:
        self._executor = executor
        self._ahead = ahead

    def map(self, work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
        """Yield the results in order, without reading far ahead as `Executor.map` would."""
        running: deque[Future[_Result]] = deque()
        for item in items:
            running.append(self._executor.submit(work, item))
            while running and (len(running) > self._ahead or running[0].done()):
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _result(self, future: Future[Any]) -> Any:
        return future.result()


@contextmanager
def threads() -> Iterator[Workers]:
    count = min(pl.thread_pool_size(), _MAX_THREADS)
    with ThreadPoolExecutor(count) as pool:
        yield Workers(pool, count)


@contextmanager
def processes() -> Iterator[Workers]:
    """Unlike multiprocessing's, loky's processes need no main guard in a user's script."""
    import loky

    count = max(1, min(loky.cpu_count(), psutil.virtual_memory().available // _PARSER_BYTES))
    pool = loky.ProcessPoolExecutor(
        count, initializer=_exit_with_parent, initargs=(os.getpid(),), env=_ONE_THREAD_EACH
    )
    try:
        yield Workers(pool, 4 * count)
    except BrokenExecutor as error:
        raise ServerError(
            "A parser's process died, most likely for want of memory.",
            "Free some memory and build again: what was parsed is kept.",
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _exit_with_parent(build: int) -> None:
    """Leave Ctrl-C to the build, and do not outlive it however it is killed."""

    def watch() -> None:
        # On Windows a process keeps the id of a parent that has ended, so that says nothing.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(build)
            while not has_ended(process):
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
