"""Running the work on a Dask cluster. Text is sent to the workers, so they need no shared disk."""

import functools
import logging
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from verbgraph.corpus.cache_keys import code_behind, versions_of
from verbgraph.corpus.workers import Workers
from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.extras import require_extra

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_ANSWER = 30
_SECONDS_WITHOUT_WORKERS = 60
_MAX_SHARDS_IN_FLIGHT = 48  # this process and the scheduler hold them all in memory
_RESUME = "Build again when the cluster is up: what was parsed and counted is kept."


@contextmanager
def dask_workers(address: str) -> Iterator[Workers]:
    require_extra("cluster", "`scheduler=`")
    import dask.config
    from distributed import Client, KilledWorker

    # Dask logs tracebacks for the failures that are explained here.
    for logger in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise ServerError(
            f"No Dask scheduler answers at {address}: {error}",
            "Start one with `dask scheduler`, and give its address, such as tcp://127.0.0.1:8786.",
        ) from error
    try:
        with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 GB"}):
            yield _Cluster(client)
    except KilledWorker as error:
        raise ServerError(
            "The same task killed several Dask workers, most likely for want of memory.",
            "Give each worker 2 GB a thread. " + _RESUME,
        ) from error
    except CancelledError as error:
        raise ServerError(f"The Dask scheduler at {address} was lost.", _RESUME) from error


class _Cluster(Workers):
    def __init__(self, client: Any) -> None:
        self._client = client
        threads = max(sum(client.nthreads().values()), 2)
        super().__init__(_VersionCheckingExecutor(client), min(2 * threads, _MAX_SHARDS_IN_FLIGHT))

    def _result(self, future: Any) -> Any:
        """Wait, but not for ever: Dask would, on a cluster that has lost all its workers."""
        last_seen = time.monotonic()
        while time.monotonic() - last_seen < _SECONDS_WITHOUT_WORKERS:
            try:
                return future.result(timeout=1)
            except TimeoutError:
                if self._has_workers():
                    last_seen = time.monotonic()
        raise ServerError(
            f"The Dask cluster has had no running worker for {_SECONDS_WITHOUT_WORKERS} s.",
            "Start some with `dask worker ADDRESS`. If Dask has paused them, give each 2 GB a "
            "thread. " + _RESUME,
        )

    def _has_workers(self) -> bool:
        """A worker that Dask has paused for want of memory may never resume, so it is no help."""
        client = self._client
        try:
            running = client.scheduler.ncores_running
            return bool(client.sync(running, callback_timeout=_SECONDS_TO_ANSWER))
        except (OSError, RuntimeError, AttributeError) as error:
            raise CancelledError from error


class _VersionCheckingExecutor(Executor):
    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **_: Any) -> Any:
        if self._client.status != "running":
            raise CancelledError
        # In a partial, the item is neither searched for Dask's own keys nor hashed.
        task = functools.partial(_run, code_behind(work), work, *arguments)
        return self._client.submit(task, key=f"verbgraph-{uuid.uuid4().hex}")


def _run(code: dict[str, str | None], work: Callable[..., Any], *arguments: Any) -> Any:
    if differing := [name for name, own in versions_of(code).items() if own != code[name]]:
        raise ServerError(
            f"A Dask worker has another version of {differing[0]}, so its results could differ.",
            "Install the same version on every machine, and start the workers again.",
        )
    return work(*arguments)
