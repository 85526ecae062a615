import json
import shutil
import socket
import stat
import subprocess
import sys
import urllib.error
import urllib.request

import psutil
import pytest

import verbgraph
from tests.support.corpora import write
from verbgraph.kg.base.home import HOME_VARIABLE
from verbgraph.kg.store import settings
from verbgraph.kg.store.jars import NEO4J_VERSION
from verbgraph.kg.store.server import end

direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def status():
    return verbgraph.db_start()


@pytest.fixture
def pairs(tmp_path):
    return write(tmp_path / "pairs.txt", "a [similar] b :: 1")


@pytest.fixture
def second_home(status, tmp_path, monkeypatch):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "second"))
    yield tmp_path / "second"
    verbgraph.db_stop()


@pytest.fixture
def outside(status, tmp_path, monkeypatch):
    """Reach the shared server as an outside one."""
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "unused"))
    monkeypatch.setenv(settings.URI_VARIABLE, status.uri)
    monkeypatch.setenv(settings.PASSWORD_VARIABLE, status.password_file.read_text())
    return tmp_path / "unused"


def test_status_gives_code_that_connects_and_keeps_the_password_private(status, cli):
    out = cli("db", "status").out
    assert NEO4J_VERSION in out
    code = "\n".join(line.strip() for line in out.split("driver:\n")[1].splitlines())
    subprocess.run([sys.executable, "-c", code + "\ndriver.verify_connectivity()"], check=True)
    password = status.password_file.read_text()
    assert password not in out + " ".join(psutil.Process(status.pid).cmdline())
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (status.folder, status.password_file)]
    assert modes == [0o700, 0o600]


def test_the_server_listens_on_loopback_alone_and_reports_to_no_one(status, graph):
    sockets = psutil.Process(status.pid).net_connections("inet")
    assert {s.laddr.ip.removeprefix("::ffff:") for s in sockets} == {"127.0.0.1"}
    names = ["dbms.usage_report.enabled", "client.allow_telemetry", "dbms.fleet_manager.enabled"]
    names += ["server.fleet_discovery.enabled", "dbms.security.allow_csv_import_from_file_urls"]
    rows = graph.read("SHOW SETTINGS YIELD name, value WHERE name IN $n RETURN value", n=names)
    assert rows == [{"value": "false"}] * len(names)


def test_browser_is_served_and_data_needs_the_password(status):
    with direct.open(status.browser) as page:
        assert b"Neo4j Browser" in page.read()
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
    query = status.browser.replace("browser/", "db/neo4j/query/v2")
    with pytest.raises(urllib.error.HTTPError, match="401"):
        direct.open(query, json.dumps({"statement": "RETURN 1"}).encode())


def test_a_second_home_has_its_own_server_that_survives_stops_and_kills(
    status, second_home, pairs, cli
):
    assert "stopped" in cli("db", "status").out
    command = [sys.executable, "-m", "verbgraph", "load", pairs]
    starters = [subprocess.Popen(command) for _ in range(2)]
    assert [starter.wait(300) for starter in starters] == [0, 0]
    first, built = verbgraph.db_status(), verbgraph.resources()
    assert first.uri != status.uri

    end(psutil.Process(first.pid), patience=0)
    assert verbgraph.resources() == built
    assert verbgraph.db_status().uri == first.uri, "a saved connection goes on working"

    assert cli("db", "stop").out == "Stopped Neo4j.\n"
    assert not verbgraph.db_status().running
    assert psutil.Process(status.pid).status() != psutil.STATUS_ZOMBIE
    first.password_file.unlink()
    with socket.create_server(("127.0.0.1", int(first.uri.rpartition(":")[2]))):
        assert verbgraph.resources() == built, "a lost password and a taken port are replaced"

    (first.folder / "ports.json").write_text("")
    assert not verbgraph.db_status().running, "so the next command starts it anew"
    shutil.rmtree(second_home)
    assert verbgraph.resources() == []


def test_a_server_that_cannot_start_says_where_its_log_is(second_home, cli, monkeypatch):
    monkeypatch.setenv(settings.HEAP_VARIABLE, "plenty")
    message = cli("db", "start").refusal()
    assert "Invalid maximum heap size" in message
    assert "console.log" in message


def test_an_outside_server_works_through_the_environment(graph, outside, pairs, cli):
    assert cli("load", pairs).code == 0
    assert "outside server" in cli("db", "status").out
    assert "does not stop" in cli("db", "stop").refusal()
    assert not (outside / "neo4j").exists()


def test_a_refused_password_is_named(outside, cli, monkeypatch):
    monkeypatch.setenv(settings.PASSWORD_VARIABLE, "not-the-password")
    message = cli("list").refusal()
    assert "refused the password" in message
    assert "not-the-password" not in message


def test_a_server_that_is_down_is_named(outside, cli, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(settings.URI_VARIABLE, f"bolt://127.0.0.1:{closed.getsockname()[1]}")
        assert "is down" in cli("list").refusal()


@pytest.mark.parametrize("uri", ["127.0.0.1", "http://127.0.0.1", "bolt://me:secret@127.0.0.1"])
def test_a_malformed_address_is_named_but_not_repeated(outside, cli, monkeypatch, uri):
    monkeypatch.setenv(settings.URI_VARIABLE, uri)
    message = cli("list").refusal()
    assert "not a Neo4j address" in message
    assert "secret" not in message


def test_a_home_that_cannot_be_used_is_named(status, tmp_path, cli, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "file"))
    assert HOME_VARIABLE in cli("list").refusal()
