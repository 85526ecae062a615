"""SPARQL on an Oxigraph store, in a process that can be ended: Oxigraph cannot be interrupted."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

from kg.errors import InputError
from kg.vocabulary import PREFIXES

_REMEDY = "Correct the query; docs/graph.md lists the terms. Only reading queries run."


class Engine:
    """Keeps one worker for a store, and starts another after one has been ended."""

    def __init__(self, store: Path) -> None:
        self._command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("worker.py")),
            str(store),
        ]
        self._worker: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    def query(
        self, text: str, timeout: float, max_rows: int
    ) -> tuple[list[str], list[tuple[Any, ...]]]:
        request = {"text": text, "prefixes": PREFIXES, "timeout": timeout, "max_rows": max_rows}
        with self._turn:
            began = time.monotonic()
            try:
                answer = self._ask(request)
            except BaseException:
                self.close()
                raise
            if answer is None:
                self.close()
                limit = (
                    f"{timeout:g} s"
                    if time.monotonic() - began >= timeout
                    else "memory or nesting depth"
                )
                raise InputError(
                    f"The query ran out of {limit}.",
                    "Narrow it, or raise --timeout if it needs time.",
                )
        if "error" in answer:
            raise InputError(answer["error"], answer.get("remedy", _REMEDY))
        return answer["columns"], list(map(tuple, answer["rows"]))

    def close(self) -> None:
        if self._worker:
            with self._worker:
                self._worker.kill()
        self._worker = None

    def _ask(self, request: dict[str, Any]) -> Any:
        if self._worker is None:
            pipe = subprocess.PIPE
            self._worker = subprocess.Popen(
                self._command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
        assert self._worker.stdin and self._worker.stdout
        self._worker.stdin.write(json.dumps(request).encode() + b"\n")
        self._worker.stdin.flush()
        line = self._worker.stdout.readline()
        return json.loads(line) if line.endswith(b"\n") else None
