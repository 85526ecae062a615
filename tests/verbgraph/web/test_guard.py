"""Who may ask the explorer, how much, and how it starts and stops."""

import os
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest

import verbgraph

PAGE = {"Accept": "text/html"}
VERDICT = {"resource": "x", "decision": "add", "verb1": "a", "relation": "antonymy", "verb2": "b"}


@pytest.fixture
def stranger(graph, client):
    del client.headers["Authorization"]
    return client


def test_every_route_needs_the_token(stranger, server):
    from verbgraph.web.pages import ROUTERS

    routes = [(method, r.path) for each in ROUTERS for r in each.routes for method in r.methods]
    assert ("POST", "/api/curate") in routes
    for method, path in routes:
        assert stranger.request(method, path).status_code == 401, path
    for wrong in ("Bearer", f"Bearer {server.token}x", "Basic !!", "Basic Og==", server.token):
        assert stranger.get("/", headers={"Authorization": wrong}).status_code == 401
    assert stranger.get("/", params={"token": "č"}).status_code == 401
    for browser in (PAGE, {"Sec-Fetch-Mode": "cors"}):  # which Basic would make open a dialogue
        assert stranger.get("/", headers=browser).headers["www-authenticate"] == "Bearer"
    refusal = stranger.get("/", headers=PAGE).text
    assert "Open the link" in refusal
    assert server.token not in refusal


def test_the_ways_to_send_it(stranger, server):
    token = server.token
    for options in (
        {"headers": {"Authorization": f"Bearer {token}"}},
        {"headers": {"Authorization": f"token {token}"}},
        {"auth": ("anyone", token)},
        {"auth": (token, "")},
        {"params": {"token": token}},
    ):
        assert stranger.get("/", **options).status_code == 200, options
    # rdflib joins its own query to the endpoint's with a second question mark.
    assert "'x'" in stranger.get(f"/api/search?token={token}?resource=x").json()["cause"]


def test_a_browser_trades_it_for_a_cookie(stranger, server):
    entered = stranger.get(f"/review?a=1&token={server.token}&b=2", headers=PAGE)
    assert entered.headers["location"] == f"{server.address}/review?a=1&b=2"
    cookie, *flags = entered.headers["set-cookie"].split("; ")
    assert cookie.startswith(f"verbgraph-{server.port}=")
    assert server.token not in cookie
    assert {"HttpOnly", "SameSite=Strict"} <= set(flags)
    policy = stranger.get("/").raise_for_status().headers["content-security-policy"]
    assert "script-src 'self';" in policy
    assert "unsafe" not in policy

    assert stranger.post("/api/curate", json=VERDICT).status_code == 403
    own = stranger.post("/api/curate", json=VERDICT, headers={"Origin": server.address})
    assert own.json()["cause"] == "There is no resource 'x'."
    assert stranger.get("/api/curate", params=VERDICT).status_code == 405


def test_other_sites_are_refused_even_with_the_token(graph, client, server):
    for headers in (
        {"Host": f"example.test:{server.port}"},
        {"Host": f"127.0.0.1:{server.port + 1}"},
        {"Host": "localhost"},
        {"Origin": "http://example.test"},
        {"Origin": f"http://127.0.0.1:{server.port + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"},
    ):
        assert client.get("/", headers=headers).status_code == 403, headers
        assert client.post("/api/curate", json=VERDICT, headers=headers).status_code == 403
    assert client.get("/", headers={"Host": f"localhost:{server.port}"}).status_code == 200


def test_large_and_malformed_requests_get_a_cause(graph, client):
    answers = {
        413: [client.post("/api/curate", content=iter([b" " * 2**19] * 3))],
        414: [client.get("/search", params={"q": "a" * 62_000})],
        404: [client.get("/nowhere"), client.get("/static/..%2Fapp.py"), client.get("/api/review")],
        400: [
            client.get("/verb"),
            client.get("/api/review?after=[1]"),
            client.get("/review?min_confidence=nan"),
            client.post("/api/curate", content="{", headers={"Content-Type": "application/json"}),
            client.post("/api/curate", data=VERDICT),
        ],
    }
    for status, responses in answers.items():
        for response in responses:
            assert (response.status_code, list(response.json())) == (status, ["cause", "remedy"])


def test_what_keeps_it_from_starting(cli, server, monkeypatch):
    assert f"Port {server.port} is in use" in cli("serve", "--port", server.port).refusal()
    monkeypatch.setenv("VERBGRAPH_TOKEN", "short")
    assert "8 to 256 characters" in cli("serve").refusal()
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert "extra `web`" in cli("serve").refusal()


def test_a_busy_default_port_gives_the_next(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("verbgraph.web.listener._DEFAULT_PORTS", range(port, port + 20))
        with verbgraph.serve() as second:
            assert port < second.port < port + 20


def test_the_command_listens_on_loopback_until_ctrl_c(graph):
    with subprocess.Popen(
        [sys.executable, "-m", "verbgraph", "serve", "--port", "0"],
        env={**os.environ, "VERBGRAPH_TOKEN": "a-chosen-token"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.endswith("/?token=a-chosen-token")
            assert "verbgraph demo" in httpx.get(url, trust_env=False, timeout=60).text
            sockets = psutil.Process(process.pid).net_connections()
            assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
        finally:
            process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, out) == (0, "")
    assert err == "Open that link in a browser. Ctrl-C stops the server.\n"
