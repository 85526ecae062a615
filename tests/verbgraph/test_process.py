"""The command line as a process among others."""

import os
import signal
import subprocess
import sys
import time

import pytest

VERBGRAPH = [sys.executable, "-m", "verbgraph"]
ENDLESS = "UNWIND range(1, 999999) AS a UNWIND range(1, 999999) AS b RETURN sum(a % b) AS endless"


@pytest.mark.parametrize(
    "command", ["export demo --format tsv", "export demo --format turtle", "list"]
)
def test_a_closed_pipe_ends_a_command_quietly(demo, command):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*VERBGRAPH, *command.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, b"Error" in ended.stderr) == (141, False)


def test_output_is_utf_8_in_any_locale(demo):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run([*VERBGRAPH, "verb", "pisati"], capture_output=True, env=environment)
    assert "čitati" in ended.stdout.decode()


def test_an_argument_that_is_not_text_is_refused(demo, cli):
    assert "not valid text" in cli("verb", "\udce8itati").refusal()
    assert "not valid text" in cli("query", "--cypher", "RETURN '\udce8'").refusal()


def test_a_redirected_stdout_is_added_to_and_not_replaced(demo, tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stdout:
        command = [*VERBGRAPH, "export", "demo", "--format", "tsv", "--out", "/dev/stdout"]
        subprocess.run(command, stdout=stdout, check=True)
    assert log.read_text().startswith("earlier\nverb1\t")


@pytest.mark.parametrize(
    "command",
    [
        [*VERBGRAPH, "query", "--cypher", ENDLESS],
        [sys.executable, "-c", f"import verbgraph; verbgraph.query(cypher={ENDLESS!r})"],
    ],
)
def test_ctrl_c_ends_a_running_query_on_the_server_too(graph, command):
    def running():
        return graph.read("SHOW TRANSACTIONS WHERE currentQuery ENDS WITH $text", text=ENDLESS)

    def eventually(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        eventually(running)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) in (130, -signal.SIGINT)
    eventually(lambda: not running())
