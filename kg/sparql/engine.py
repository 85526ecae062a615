"""The worker processes of one store. Each query has one to itself, so none waits for another."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from queue import Empty, LifoQueue
from typing import Any, Protocol

from verbgraph.kg.base.errors import InputError, LimitError
from verbgraph.kg.base.limits import Limits
from verbgraph.kg.schema.rdf_terms import PREFIXES
from verbgraph.kg.sparql.faults import explained
from verbgraph.kg.sparql.formats import GRAPH_TYPES, RESULT_TYPES
from verbgraph.kg.sparql.needs import Needs, needs_of

_MOST_IDLE = 4
# Most queries end sooner than a process starts, so a busy worker is worth a short wait.
_PATIENCE_SECONDS = 0.25
_SCRIPT = Path(__file__).with_name("worker.py")

Worker = subprocess.Popen[bytes]


class GrowingStore(Protocol):
    def newest(self) -> tuple[Path | None, Needs]: ...

    def grow(self, needs: Needs) -> None: ...


class Engine:
    """Threads may share it. `graph` is the IRI by which a query's FROM may name the store."""

    def __init__(self, store: GrowingStore, graph: str) -> None:
        self._store, self._graph = store, graph
        self._idle: LifoQueue[Worker] = LifoQueue()
        self._workers: set[Worker] = set()

    def rows(self, text: str, limits: Limits) -> tuple[list[str], list[tuple[Any, ...]]]:
        """Return the columns and the rows, with each term as a plain value."""
        head, body = self._run({"text": text}, limits)
        return head["columns"], list(map(tuple, json.loads(body)))

    def document(
        self, text: str, media_types: Sequence[str], limits: Limits, ignore_from: bool
    ) -> tuple[str, bytes]:
        """Return the answer in the first of `media_types` that suits the query's form."""
        offers = {
            form: next(((name, known[name]) for name in media_types if name in known), None)
            for form, known in (("results", RESULT_TYPES), ("graph", GRAPH_TYPES))
        }
        request = {"text": text, "offers": offers, "ignore_from": ignore_from}
        head, body = self._run(request, limits)
        return head["media_type"], body

    def close(self) -> None:
        for worker in list(self._workers):
            self._end(worker)

    def _run(self, request: dict[str, Any], limits: Limits) -> tuple[dict[str, Any], bytes]:
        request |= {"prefixes": PREFIXES, "graph": self._graph, **asdict(limits)}
        needs = needs_of(request["text"])
        while True:
            path, held = self._store.newest()
            if not held.covers(needs):
                # A query with a mistake is refused before anything is indexed for it.
                self._answer(request | {"check_only": True}, None, limits)
                self._store.grow(needs)
                continue
            try:
                return self._answer(request, path, limits)
            except LimitError:
                raise
            except InputError:
                # Another query may have replaced the store before the worker could open it.
                if path is None or path.exists():
                    raise

    def _answer(
        self, request: dict[str, Any], store: Path | None, limits: Limits
    ) -> tuple[dict[str, Any], bytes]:
        request = request | {"store": store and str(store)}
        worker, began = self._worker(), time.monotonic()
        reply = None
        try:
            reply = _ask(worker, request)
        finally:
            if reply and self._idle.qsize() < _MOST_IDLE:
                self._idle.put(worker)
            else:
                self._end(worker)
        if reply is None:
            late = time.monotonic() - began >= limits.timeout
            raise limits.out_of(None if late else "memory or nesting depth")
        if "fault" in reply[0]:
            raise explained(reply[0]["fault"], reply[0]["detail"], request["text"], limits, store)
        return reply

    def _worker(self) -> Worker:
        with suppress(Empty):
            while (worker := self._idle.get(bool(self._workers), _PATIENCE_SECONDS)).poll():
                self._end(worker)
            return worker
        command, pipe = [sys.executable, "-P", str(_SCRIPT)], subprocess.PIPE
        worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._workers.add(worker)
        return worker

    def _end(self, worker: Worker) -> None:
        self._workers.discard(worker)
        with suppress(BrokenPipeError), worker:
            worker.kill()


def _ask(worker: Worker, request: dict[str, Any]) -> tuple[dict[str, Any], bytes] | None:
    """Return the reply's head and body, or None if the worker died."""
    assert worker.stdin and worker.stdout
    with suppress(BrokenPipeError):
        worker.stdin.write(json.dumps(request).encode() + b"\n")
        worker.stdin.flush()
    if not (line := worker.stdout.readline()).endswith(b"\n"):
        return None
    head = json.loads(line)
    body = worker.stdout.read(head["bytes"])
    return (head, body) if len(body) == head["bytes"] else None
