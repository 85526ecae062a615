"""Typed relations and counterparts in a language without labels, and fetching their encoder."""

import hashlib
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import platformdirs
import pytest

import verbgraph
from tests.support.corpora import facts, sentence, write
from tests.support.tiny_encoder import POLISH, encoder_files
from verbgraph.kg.lang import encoder_files as files
from verbgraph.kg.lang.wordpieces import WordPieces

RELATIONS = ("--steps", "relations")


@pytest.fixture(scope="module")
def originals():
    return encoder_files()


@pytest.fixture
def hub(graph, home, originals, tmp_path, monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.rpartition("/")[2]
            server.served.append(name)
            fault, body = name == files.WEIGHTS and server.fault, originals[name]
            if fault == "missing":
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return self.wfile.write({"cut": body[:100], "altered": body[::-1]}.get(fault, body))

        def log_message(self, *_):
            pass

    shutil.rmtree(home / "cache" / "vectors", ignore_errors=True)
    for name, body in originals.items():
        monkeypatch.setitem(files.CHECKSUMS, name, hashlib.sha256(body).hexdigest())
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / name)
    for variable in (files.FOLDER_VARIABLE, "HF_HUB_OFFLINE"):
        monkeypatch.delenv(variable, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.served, server.cache = None, [], tmp_path / "verbgraph" / "labse"
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def corpus(tmp_path):
    uses = [f"on:nsubj {verb}/{verb} {noun}:obj" for verb, (_, noun) in POLISH.items()]
    return write(tmp_path / "a.conllu", "".join(map(sentence, uses * 3)))


def test_a_language_without_labels_gets_typed_relations(hub, cli, corpus):
    assert "other languages stand in" in cli("build", corpus, "--lang", "pl", *RELATIONS).out
    found = facts("pl")
    assert ("otworzyć", "antonymy", "zamknąć") in found
    assert ("rozpocząć", "similarity", "zacząć") in found
    assert not any({"jeść", "otworzyć"} <= set(fact) for fact in found)
    assert "translations" in cli("why", "otworzyć", "zamknąć").out

    # The vectors are kept, so a later build needs neither the hub nor the encoder.
    shutil.rmtree(hub.cache)
    cli("build", corpus, "--lang", "pl", "--name", "again", *RELATIONS)
    assert (facts("again"), hub.served) == (found, [files.VOCABULARY, files.WEIGHTS])


def test_any_language_has_counterparts(demo, hub, corpus):
    verbgraph.build(corpus, "pl", settings=verbgraph.Settings(steps="usage"))
    assert verbgraph.counterparts("sprzedać", "pl", "demo")[0].counterpart.startswith("proda")
    assert verbgraph.counterparts("otvoriti", "demo", "pl")[0].counterpart == "otworzyć"


def test_a_few_labels_correct_the_multilingual_model(hub, corpus, tmp_path):
    gold = write(tmp_path / "a.tsv", "verb1\tverb2\trelation\notworzyć\tzamknąć\tnone\n")
    verbgraph.train_relations(corpus, "pl", tmp_path / "a.npz", gold=gold, with_reserved=True)
    settings = verbgraph.Settings(steps="relations", relation_model=tmp_path / "a.npz")
    verbgraph.build(corpus, "pl", settings=settings)
    assert ("otworzyć", "antonymy", "zamknąć") not in facts("pl")
    assert ("rozpocząć", "similarity", "zacząć") in facts("pl")


@pytest.mark.parametrize(
    ("fault", "cause"), [("missing", "404"), ("cut", "broke off"), ("altered", "altered (")]
)
def test_after_a_failed_download_the_corpus_alone_serves(hub, cli, corpus, fault, cause):
    hub.fault = fault
    built = cli("build", corpus, "--lang", "pl", *RELATIONS)
    assert (built.code, built.err.count(cause)) == (0, 1)
    assert "Going by the corpus alone" in built.err
    assert "build again when" in built.out
    assert {path.name for path in hub.cache.iterdir()} <= {files.VOCABULARY, "lock"}
    assert not any(relation == "antonymy" for _, relation, _ in facts("pl"))


@pytest.mark.parametrize(
    ("lang", "variable", "value", "said"),
    [
        ("got", "HF_HUB_OFFLINE", "0", "does not know Gothic"),
        ("pl", "HF_HUB_OFFLINE", "1", "HF_HUB_OFFLINE forbids"),
        ("pl", files.FOLDER_VARIABLE, "no-such-folder", "vocab.txt is missing"),
    ],
)
def test_nothing_is_fetched_in_vain(hub, cli, corpus, monkeypatch, lang, variable, value, said):
    monkeypatch.setenv(variable, value)
    built = cli("build", corpus, "--lang", lang, *RELATIONS)
    assert (built.code, hub.served) == (0, [])
    assert said in built.out + built.err


def test_a_lemma_is_split_into_its_longest_pieces(tmp_path):
    pieces = ["[UNK]", "[CLS]", "[SEP]", "ku", "kup", "##ić", "##pić", "'", "読", "む"]
    split = WordPieces(write(tmp_path / "vocab.txt", "\n".join(pieces)))
    found = [pieces[number] for number in split.of("kup\u200cić ku'x 読む")]
    assert found == ["[CLS]", "kup", "##ić", "ku", "'", "[UNK]", "読", "む", "[SEP]"]
