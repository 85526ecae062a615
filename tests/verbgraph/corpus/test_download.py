"""`corpus list` and `corpus get`, against a server on loopback."""

import hashlib
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.corpora import AS_PAPER, DEMO_TEXT, facts, write
from verbgraph.corpus import download
from verbgraph.kg.lang import languages_with_vectors

TEXT = DEMO_TEXT.encode()


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Offer the demo as the corpus `small`, and return the file that is served."""
    checksum = hashlib.sha256(TEXT).hexdigest()
    files = [["a.conllu", len(TEXT), checksum]]
    corpus = {"lang": "hr", "licence": "CC0", "folder": "x/r1", "files": files}
    monkeypatch.setitem(download.CATALOGUE["corpora"], "small", corpus)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv(download.MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}/")
        yield write(tmp_path / "site" / "x" / "r1" / "a.conllu", TEXT)
        server.shutdown()


def listed(cli):
    return {row["name"]: row for row in json.loads(cli("corpus", "list", "--format=json").out)}


def test_every_language_has_a_corpus(cli):
    assert {row["lang"] for row in listed(cli).values()} == set(languages_with_vectors())


def test_a_corpus_is_downloaded_once_and_builds(demo, cli, served):
    assert not listed(cli)["small"]["downloaded"]
    folder = cli("corpus", "get", "Small").out.strip()
    assert listed(cli)["small"]["downloaded"]
    served.unlink()
    assert cli("corpus", "get", "small").out.strip() == folder
    assert cli("build", folder, "--lang", "hr", *AS_PAPER).code == 0
    assert facts("hr") == facts("demo")


def test_a_failed_download_leaves_nothing(cli, served, tmp_path):
    get = ("corpus", "get", "small", "--out", tmp_path / "out")
    served.write_bytes(TEXT[:-1])
    assert "checksum is wrong" in cli(*get).refusal()
    served.unlink()
    assert "answered 404" in cli(*get).refusal()
    assert not list((tmp_path / "out").iterdir())
    assert "ud-croatian-set" in cli("corpus", "get", "none").refusal()


def test_a_users_file_of_the_same_name_is_not_replaced(cli, served, tmp_path):
    own = write(tmp_path / "out" / "a.conllu", "mine")
    assert "exists" in cli("corpus", "get", "small", "--out", own.parent).refusal()
    assert own.read_text() == "mine"
