"""A real server, a client that has its token, and a real browser."""

import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

import verbgraph

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
expect.set_options(timeout=30_000)  # on a busy machine, a few decisions take longer than its 5 s


@pytest.fixture(scope="module")
def server(home):
    with verbgraph.serve(0) as running:
        yield running


@pytest.fixture
def client(server):
    headers = {"Authorization": f"Bearer {server.token}"}
    # Nothing here speaks TLS, and loading the certificates takes longer than most tests.
    with httpx.Client(
        base_url=server.address, headers=headers, timeout=60, trust_env=False, verify=False
    ) as opened:
        yield opened


# Playwright keeps an event loop running in this thread, so it must end before other tests start.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, server):
    """A tab that has been let in. A script's error or a breach of the policy fails the test."""
    faults = []
    with browser.new_context(base_url=server.address) as context:
        context.request.get(f"/static/icon.svg?token={server.token}")
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(str(error)))
        tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield tab
    assert faults == []
