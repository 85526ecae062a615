"""What was counted is never counted again, and never changes a result."""

import inspect
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest

import verbgraph
from tests.support.corpora import (
    AS_PAPER,
    DEMO_TEXT,
    ROOT,
    assert_same_counts,
    counted,
    totals,
    write,
)
from verbgraph.corpus import cache_keys
from verbgraph.corpus.words import job_with_words
from verbgraph.kg.lang import load_pack

SENTENCES = [block + "\n\n" for block in DEMO_TEXT.rstrip("\n").split("\n\n")]
SMALL = {"shard_bytes": 20_000}


@pytest.fixture
def forget(home):
    def forget():
        shutil.rmtree(home / "cache", ignore_errors=True)

    forget()
    return forget


def tokens(corpus):
    return totals(corpus)["tokens"].item()


def test_adding_a_file_counts_only_that_file(tmp_path, forget):
    for number in range(10):
        write(tmp_path / f"{number}.conllu", "".join(SENTENCES[number::10]))
    first = counted(tmp_path)
    assert (first.cached_tokens, counted(tmp_path).cached_tokens) == (0, tokens(first))
    write(tmp_path / "55.conllu", SENTENCES[0])
    assert counted(tmp_path).cached_tokens == tokens(first)


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_gives_what_a_first_build_gives(tmp_path, forget, monkeypatch, seed):
    rng, folder = random.Random(seed), tmp_path / "corpus"
    write(folder / "kept.conllu", DEMO_TEXT)
    for edit in range(8):
        path = folder / f"{rng.randrange(4)}.conllu"
        if path.exists() and rng.random() < 0.3:
            path.unlink()
        else:
            write(path, "".join(rng.choices(SENTENCES, k=rng.choice([0, 5, 9, 70]))))
            os.utime(path, (0, 0))
        corpus = counted(folder, **SMALL)
        assert bool(corpus.cached_tokens) == bool(edit)
    monkeypatch.setenv("VERBGRAPH_HOME", str(tmp_path / "new"))
    assert_same_counts(corpus, counted(folder), but=())


def test_other_settings_or_an_edited_pack_count_again(tmp_path, forget):
    path = write(tmp_path / "a.conllu", DEMO_TEXT)
    folder = shutil.copytree(load_pack("hr").folder, tmp_path / "hr")
    counted(path, pack=load_pack(folder))
    assert counted(path, pack=load_pack(folder)).cached_tokens
    patterns = folder / "patterns.toml"
    write(patterns, patterns.read_text("utf-8").replace("X pa Y", "X a Y"))
    assert not counted(path, pack=load_pack(folder)).cached_tokens


@pytest.mark.parametrize("name", ["relations.hits", "shard.json"])
def test_a_damaged_shard_is_counted_again(tmp_path, home, forget, name):
    path = write(tmp_path / "a.conllu", DEMO_TEXT)
    counted(path, **SMALL)
    damaged = next((home / "cache").rglob(name))
    damaged.write_bytes(bytes(damaged.stat().st_size))
    corpus = counted(path, **SMALL)
    assert 0 < corpus.cached_tokens < tokens(corpus)
    assert_same_counts(corpus, counted(path), but=())


def test_counts_that_went_unused_for_a_month_are_deleted(tmp_path, home, forget):
    counted(write(tmp_path / "a.conllu", DEMO_TEXT))
    (old,) = (home / "cache").rglob("shard.json")
    os.utime(old.parent, (0, 0))
    counted(write(tmp_path / "b.conllu", DEMO_TEXT))
    assert not old.exists()


def test_a_killed_build_resumes(graph, tmp_path, home):
    text = DEMO_TEXT.encode() * 900  # three shards and more
    command = [sys.executable, "-m", "verbgraph", "build", "-", "--lang=hr", *AS_PAPER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as build:
        while not list((home / "cache").glob("counts/*/[!.]*/shard.json")):
            build.stdin.write(text)
            time.sleep(0.1)
        build.send_signal(signal.SIGKILL)
    assert not verbgraph.resources()
    resumed = subprocess.run(command, input=text, capture_output=True, check=True)
    assert b"the rest from the cache" in resumed.stdout
    assert verbgraph.resources()[0].tokens == 900 * tokens(
        counted(write(tmp_path / "a", DEMO_TEXT))
    )


def test_the_key_follows_the_code_that_counts_and_no_other(tmp_path, monkeypatch):
    for folder in ("verbgraph", "kg", "loaders"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.npz"))
    monkeypatch.setattr(verbgraph, "__path__", [str(tmp_path / "verbgraph"), str(tmp_path)])
    job = job_with_words(load_pack("hr"), {})

    def changes_key(file, text):
        keys = []
        for added in ("", text):
            with (tmp_path / file).open("a") as stream:
                stream.write(added)
            keys.append(key())
        return keys[0] != keys[1]

    def key():
        try:
            return cache_keys.code_behind(job)
        finally:
            cache_keys._inspect.cache_clear()
            cache_keys._source_file.cache_clear()

    before = key()
    assert before["polars"] == pl.__version__
    for path in tmp_path.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert key() == before
    others = ("kg/store/server.py", "loaders/timeml.py", "kg/lang/de/patterns.toml")
    for other in (*others, "kg/words/new.py", "kg/words/new.txt"):
        assert not changes_key(other, "limit = 1\n")
    assert changes_key("loaders/corpus/columns.py", "limit = 1\n")
    (counter,) = job.counters.values()
    assert changes_key(Path(inspect.getfile(type(counter))).relative_to(ROOT), "limit = 1\n")
    assert changes_key("kg/words/tokens.py", "def later():\n from verbgraph.kg.words import new\n")
    assert changes_key("kg/words/new.py", "table = 'new.txt'\n")
    assert changes_key("kg/words/new.txt", "a word\n")
