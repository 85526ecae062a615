"""Real Dask processes on loopback, with the TLS settings that docker-compose.yml gives them."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time

import dask.config
import pytest
import yaml
from polars.testing import assert_frame_equal

from tests.support.corpora import (
    DEMO,
    DEMO_SENTENCES,
    DEMO_TEXT,
    PACK,
    ROOT,
    assert_same_counts,
    counted,
    needs_model,
    write,
)
from verbgraph import Settings
from verbgraph.corpus import cluster
from verbgraph.corpus.words import listed_words, table_of_uses, use_counter

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def dask_cluster(tmp_path_factory):
    """Yield a scheduler's address, and a function that starts a worker."""
    folder = tmp_path_factory.mktemp("keys")
    script = SERVICES["keys"]["command"][-1].replace("/keys", str(folder))
    subprocess.run(["sh", "-c", script], check=True, capture_output=True)
    settings = {
        name: value.replace("/keys", str(folder))
        for name, value in SERVICES["worker"]["environment"].items()
    }
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        command.append("--dashboard-address=127.0.0.1:0")
        process = subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.DEVNULL)
        processes.append(process)
        return process

    address = f"tls://127.0.0.1:{(port := free_port())}"
    start("scheduler", "--protocol=tls", f"--port={port}", f"--scheduler-file={folder / 'up'}")

    def worker():
        return start("worker", address, "--nthreads=1", "--no-nanny", "--protocol=tls")

    worker()
    try:
        while not (folder / "up").exists() and processes[0].poll() is None:
            time.sleep(0.1)
        with dask.config.set(flattened(dask.config.collect_env(settings))):
            yield address, worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


def flattened(tree, prefix=""):
    if not isinstance(tree, dict):
        return {prefix[1:]: tree}
    return {k: v for key in tree for k, v in flattened(tree[key], f"{prefix}.{key}").items()}


def test_a_worker_that_is_killed_midway_changes_nothing(dask_cluster, tmp_path, home):
    from distributed import Client

    address, start_worker = dask_cluster
    victim, stored_at_death = start_worker(), []
    path = write(tmp_path / "a.conllu", DEMO_TEXT * 20)
    shutil.rmtree(home / "cache", ignore_errors=True)
    uses = use_counter(PACK, Settings())

    def sample_of(corpus):
        lexicon = listed_words(corpus, PACK, Settings())
        ((lines, dependents),) = table_of_uses(corpus, lexicon, {}).samples()
        # These two depend on where a file that marks no documents is cut.
        return lines.drop("place", "document"), dependents

    def stored():
        return len(list((home / "cache").glob("counts/*/[!.]*/")))

    def kill_when_both_are_busy(client):
        while not (stored() and all(client.processing().values())):
            time.sleep(0.005)
        victim.kill()
        stored_at_death.append(stored())

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=90)
        threading.Thread(target=kill_when_both_are_busy, args=(client,), daemon=True).start()
        corpus = counted(path, more=uses, scheduler=address, shard_bytes=40_000)
    assert 0 < stored_at_death[0] < stored()
    expected = counted(path, more=uses)
    assert_same_counts(corpus, expected, but=())
    for found, wanted in zip(sample_of(corpus), sample_of(expected), strict=True):
        assert_frame_equal(found, wanted)


@needs_model("hr")
def test_text_is_parsed_there_as_it_is_here(dask_cluster, tmp_path, monkeypatch):
    path = write(tmp_path / "a.jsonl", json.dumps({"text": " ".join(DEMO_SENTENCES)}))
    there = counted(path, scheduler=dask_cluster[0])
    monkeypatch.setenv("VERBGRAPH_HOME", str(tmp_path / "new"))
    assert_same_counts(there, counted(path), but=())


def test_bad_input_and_another_version_are_explained(dask_cluster, tmp_path, cli, monkeypatch):
    build = ("--lang", "hr", "--scheduler", dask_cluster[0])
    path = write(tmp_path / "a.conllu", DEMO_TEXT.encode("cp1250"))
    assert "--encoding" in cli("build", path, *build).refusal()
    monkeypatch.setattr(cluster, "code_behind", lambda work: {"verbgraph.corpus.job": "older"})
    assert "another version of verbgraph" in cli("build", path, *build).refusal()


def test_a_client_without_the_key_is_turned_away(dask_cluster, tmp_path, cli, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 1)
    path = shutil.copy(DEMO, tmp_path / "keyless.conllu")
    with dask.config.set({f"distributed.comm.tls.client.{part}": None for part in ("cert", "key")}):
        outcome = cli("build", path, "--lang", "hr", "--scheduler", dask_cluster[0])
    assert "No Dask scheduler answers" in outcome.refusal()


def test_a_paused_worker_does_not_hang_the_build(dask_cluster, tmp_path, cli, monkeypatch):
    from distributed import Client

    def pause_at(share, dask_worker):
        dask_worker.memory_manager.memory_pause_fraction = share

    monkeypatch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 0.5)
    path = shutil.copy(DEMO, tmp_path / "paused.conllu")
    with Client(dask_cluster[0], set_as_default=False) as client:
        client.wait_for_workers(1, timeout=90)
        client.run(pause_at, 1e-9)
        try:
            while client.sync(client.scheduler.ncores_running):
                time.sleep(0.05)
            outcome = cli("build", path, "--lang", "hr", "--scheduler", dask_cluster[0])
        finally:
            client.run(pause_at, 0.8)
    assert "no running worker" in outcome.refusal()
