"""Fetching a missing parser, from a mirror on loopback that can misbehave."""

import hashlib
import io
import json
import socket
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import platformdirs
import pytest
import spacy
from urllib3 import Retry

import verbgraph
from tests.support.corpora import DEMO_TEXT, needs_model, write
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.store import jars, settings
from verbgraph.loaders.raw import model_downloads
from verbgraph.loaders.raw.models import find_model, load_model

# No environment of the tests has this model.
NAME, TITLE = "hr_core_news_lg", "hr_core_news_lg-3.8.0"
PACK = load_pack("hr")


def wheel_of(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as wheel:
        wheel.writestr(f"{NAME}/__init__.py", "raise SystemExit('this code must not run')")
        for name, content in files.items():
            wheel.writestr(f"{NAME}/{TITLE}/{name}", content)
    return stream.getvalue()


def meta(**more):
    return json.dumps({"lang": "hr", "name": "core_news_lg", "version": "3.8.0", **more})


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            if self.path != f"/{TITLE}/{TITLE}-py3-none-any.whl" or server.fault == "missing":
                return self.send_error(404)
            self.send_response(200)
            if server.fault != "short, no length":
                self.send_header("Content-Length", str(len(server.wheel)))
            self.end_headers()
            return self.wfile.write(server.wheel[:100] if server.fault else server.wheel)

        def log_message(self, *_):
            pass

    monkeypatch.setenv(settings.FOLDER_VARIABLE, str(jars.classpath(SILENT)[0].parent))
    # The variable is for the processes that parse.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache" / name)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.requests, server.wheel = None, 0, wheel_of({"meta.json": meta()})
        address = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setenv(model_downloads.MIRROR_VARIABLE, address)
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def stored(tmp_path):
    return {path.name for path in (tmp_path / "cache/verbgraph/parsers").iterdir()} - {".lock"}


@needs_model("hr")
def test_one_command_goes_from_texts_to_a_graph(graph, mirror, cli, tmp_path):
    real = next(spacy.util.get_package_path(PACK.parser).glob(f"{PACK.parser}-*"))
    files = {f.relative_to(real).as_posix(): f.read_bytes() for f in real.rglob("*") if f.is_file()}
    renamed = json.loads(files["meta.json"]) | {"name": "core_news_lg"}
    mirror.wheel = wheel_of(files | {"meta.json": json.dumps(renamed)})
    lines = (line for line in DEMO_TEXT.splitlines() if line.startswith("# text = "))
    text = write(tmp_path / "a.txt", "\n".join(line[9:] for line in lines))

    outcome = cli("build", text, "--lang", "hr", "--parser", NAME, "--method", "paper")
    assert f"Downloading the parser {TITLE}" in outcome.err
    assert "prodati" in {edge.verb2 for edge in verbgraph.verb("kupiti")[0].edges}
    assert (mirror.requests, stored(tmp_path)) == (1, {TITLE})


@needs_model("hr")
def test_an_installed_model_is_not_fetched(mirror):
    assert find_model(PACK, None).title.startswith(PACK.parser)
    assert mirror.requests == 0


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("missing", "answered 404"), ("short", "broke off"), ("short, no length", "cut short")],
)
def test_a_failed_download_leaves_nothing_and_the_next_is_the_last(mirror, tmp_path, fault, cause):
    mirror.fault = fault
    with pytest.raises(verbgraph.ServerError, match=cause):
        find_model(PACK, NAME)
    assert not stored(tmp_path)
    mirror.fault, mirror.requests = None, 0
    assert find_model(PACK, NAME) == find_model(PACK, NAME)
    assert (mirror.requests, stored(tmp_path)) == (1, {TITLE})


def test_a_known_checksum_must_fit(mirror, tmp_path, monkeypatch):
    genuine = mirror.wheel
    monkeypatch.setitem(model_downloads.CHECKSUMS, TITLE, hashlib.sha256(genuine).hexdigest())
    mirror.wheel = wheel_of({"meta.json": meta(author="someone else")})
    with pytest.raises(verbgraph.ServerError, match="checksum is wrong"):
        find_model(PACK, NAME)
    assert not stored(tmp_path)
    mirror.wheel = genuine
    assert find_model(PACK, NAME).title == TITLE


def test_without_a_network_there_is_one_message(mirror, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(Retry, "get_backoff_time", lambda _: 0)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv(model_downloads.MIRROR_VARIABLE, address)
        outcome = cli("build", write(tmp_path / "a.txt", "Poika syö leipää."), "--lang", "fi")
    cause, remedy = outcome.err.partition("Error: ")[2].splitlines()
    assert outcome.code
    assert "fi_core_news_md" in cause
    assert "could not be reached" in cause
    assert model_downloads.MIRROR_VARIABLE in remedy
    assert "--parser" in remedy


def test_a_model_that_does_not_load_names_the_packages_that_it_needs(mirror):
    mirror.wheel = wheel_of({"meta.json": meta(requirements=["pymorphy3"])})
    with pytest.raises(verbgraph.InputError, match=r"install .*pymorphy3"):
        load_model(find_model(PACK, NAME))
