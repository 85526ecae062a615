"""What differs on Windows, as far as another system can play its part."""

import ctypes
import errno
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import verbgraph
from verbgraph.cli import process as cli_process
from verbgraph.kg.base import processes, shell
from verbgraph.kg.base.errors import ServerError
from verbgraph.kg.store import java_paths


@pytest.fixture
def windows(monkeypatch):
    """Only our own modules are told so: libraries would go and call Windows."""
    system = SimpleNamespace(**vars(sys) | {"platform": "win32"})
    for module in (processes, shell, java_paths, cli_process):
        monkeypatch.setattr(module, "sys", system)


def test_printed_commands_have_double_quotes(windows):
    words = ["C:\\Users\\Perić\\python.exe", "spacy>=3,<4", "My corpus\\", "hr@1a", 'a "b"', ""]
    assert shell.command_line(words) == (
        'C:\\Users\\Perić\\python.exe "spacy>=3,<4" "My corpus\\\\" hr@1a "a ""b""" ""'
    )


@pytest.mark.parametrize(("filename", "code"), [(None, 141), ("a?.tsv", 2)])
def test_a_closed_pipe_is_an_invalid_argument(windows, cli, monkeypatch, filename, code):
    def fail(**_):
        raise OSError(errno.EINVAL, "Invalid argument", filename)

    monkeypatch.setattr(verbgraph, "ontology", fail)
    outcome = cli("ontology")
    assert (outcome.code, "Error" in outcome.err) == (code, code == 2)


def test_java_gets_short_names_for_letters_outside_the_code_page(windows, monkeypatch):
    def shorten(path, buffer, size):
        buffer.value = path.replace("Perić", "PERI~1")

    kernel = SimpleNamespace(kernel32=SimpleNamespace(GetShortPathNameW=shorten))
    monkeypatch.setattr(ctypes, "windll", kernel, raising=False)
    monkeypatch.setattr(java_paths, "_CODE_PAGE", "cp1252")
    assert java_paths.for_java(Path("Perić")) == "PERI~1"
    assert java_paths.for_java(Path("Müller")) == "Müller"
    java_paths.require_readable([Path("Perić")])
    with pytest.raises(ServerError, match="VERBGRAPH_HOME"):
        java_paths.require_readable([Path("Čavić")])


def test_the_server_has_its_own_console_and_is_stopped_by_ctrl_c_there(windows, monkeypatch):
    calls = []

    class Kernel:
        attachable = True

        def __getattr__(self, name):
            return lambda *arguments: calls.append((name, *arguments)) or self.attachable

    def run_helper(command, creationflags):
        assert creationflags == 0x08000000  # CREATE_NO_WINDOW, and no new process group
        monkeypatch.setattr(sys, "argv", ["-c", *command[3:]])
        with pytest.raises(SystemExit) as ended:
            exec(command[2], {})
        return ended.value.code

    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=Kernel()), raising=False)
    monkeypatch.setattr(subprocess, "call", run_helper)
    server = SimpleNamespace(pid=7, terminate=lambda: calls.append("killed"))
    processes.ask_to_stop(server)
    assert calls == [
        ("FreeConsole",),
        ("AttachConsole", 7),
        ("SetConsoleCtrlHandler", None, True),
        ("GenerateConsoleCtrlEvent", 0, 0),
    ]
    Kernel.attachable = False
    processes.ask_to_stop(server)
    assert calls[-1] == "killed"


def test_a_parser_ends_with_a_build_that_is_not_its_parent():
    """So it cannot be relying on `getppid`, which never changes on Windows."""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as build:
        parser = (
            "from verbgraph.corpus.workers import _exit_with_parent; import time; "
            f"_exit_with_parent({build.pid}); time.sleep(0.6); print('alive', flush=True); "
            "time.sleep(60)"
        )
        with psutil.Popen([sys.executable, "-c", parser], stdout=subprocess.PIPE) as watching:
            assert watching.stdout.readline() == b"alive" + os.linesep.encode()
            build.kill()
            assert watching.wait(30) == 1
