"""Fetching the server, from a mirror on loopback that can misbehave."""

import shutil
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import platformdirs
import pytest
from urllib3.util import retry

from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.store import jars, settings


@pytest.fixture
def originals():
    """Three small jars stand for the whole lock."""
    paths = sorted(jars.classpath(SILENT), key=lambda path: path.stat().st_size)[:3]
    return {path.name: path.read_bytes() for path in paths}


@pytest.fixture
def mirror(originals, tmp_path, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if server.refusals:
                status, retry_after = server.refusals.pop()
                self.send_response(status)
                if retry_after:
                    self.send_header("Retry-After", retry_after)
                return self.end_headers()
            name = self.path.rpartition("/")[2]
            if name not in originals or server.fault == "missing":
                return self.send_error(404)
            server.served.append(name)
            body = originals[name]
            self.send_response(200)
            if server.fault != "short, no length":
                self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return self.wfile.write(body[:100] if server.fault else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.served, server.refusals = None, [], []
        monkeypatch.setattr(jars, "JARS", [jar for jar in jars.JARS if jar.filename in originals])
        monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / name)
        monkeypatch.setenv(settings.MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.delenv(settings.FOLDER_VARIABLE, raising=False)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fetched():
    return {path.name: path.read_bytes() for path in jars.classpath(SILENT)}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("missing", "answered 404"), ("short", "broke off"), ("short, no length", "cut short")],
)
def test_a_failed_download_is_named_and_the_next_run_mends_it(mirror, originals, fault, cause):
    mirror.fault = fault
    with pytest.raises(ServerError, match=cause):
        fetched()
    mirror.fault = None
    assert fetched() == originals


def test_a_download_that_runs_meanwhile_is_waited_for_and_not_repeated(mirror, originals):
    assert jars.fetch_meanwhile()
    assert fetched() == originals
    assert sorted(mirror.served) == sorted(originals)
    assert not jars.fetch_meanwhile()


def test_an_outside_server_needs_no_download(mirror, monkeypatch):
    monkeypatch.setenv(settings.URI_VARIABLE, "bolt://127.0.0.1:1")
    assert not jars.fetch_meanwhile()


def test_only_a_damaged_jar_is_fetched_again(mirror, originals):
    damaged = jars.classpath(SILENT)[0]
    damaged.write_bytes(b"short")
    mirror.served.clear()
    assert fetched() == originals
    assert mirror.served == [damaged.name]


def test_a_folder_of_jars_needs_no_download_and_is_checked(
    mirror, originals, tmp_path, monkeypatch
):
    folder = shutil.move(jars.classpath(SILENT)[0].parent, tmp_path / "carried")
    monkeypatch.setenv(settings.FOLDER_VARIABLE, str(folder))
    mirror.fault = "missing"
    assert fetched() == originals
    (folder / next(iter(originals))).write_bytes(b"short")
    with pytest.raises(ServerError, match="lacks 1 of the jars"):
        fetched()


@pytest.mark.parametrize(
    ("status", "retry_after", "waits"),
    [
        (503, None, [2, 4, 8]),
        (429, "7", [7] * 4),
        (429, "Fri, 31 Dec 2100 23:59:59 GMT", [120] * 4),
    ],
)
def test_a_busy_mirror_is_waited_for_aloud(mirror, monkeypatch, status, retry_after, waits):
    slept, notes, reporter = [], [], Reporter()
    reporter.note = notes.append
    monkeypatch.setattr(retry, "time", SimpleNamespace(time=time.time, sleep=slept.append))
    monkeypatch.setattr(jars, "JARS", jars.JARS[:1])
    mirror.refusals = [(status, retry_after)] * 4
    assert jars.classpath(reporter)[0].is_file()
    assert slept == waits
    assert notes == [f"The server answered {status}. Waiting {wait} s." for wait in waits]
