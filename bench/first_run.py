"""Time a newcomer's first command, from a fresh clone and empty caches to the demo's answer.

python -m bench.first_run COMMIT [OPTIONS OF demo]

It downloads every package and Neo4j, so the figure depends on the network. Linux only.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
_NOT_A_NEWCOMERS = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "UV_NO_SYNC", "VIRTUAL_ENV")
_MILESTONE = re.compile(
    r"Installed|Bytecode|The server|Downloading Neo4j.*\.\.\.|Counting\.|Start|Publish"
)


def first_run(commit, options, folder):
    clone = folder / "verbgraph"
    environment = {k: v for k, v in os.environ.items() if k not in _NOT_A_NEWCOMERS} | {
        "UV_CACHE_DIR": str(folder / "uv"),
        "XDG_CACHE_HOME": str(folder / "cache"),
        "VERBGRAPH_HOME": str(folder / "home"),
    }
    there = {"cwd": clone, "env": environment, "text": True}
    began = time.perf_counter()
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], check=True, **there)
    command = ["uv", "run", "verbgraph", "demo", *options]
    try:
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **there
        ) as demo:
            for line in demo.stderr:
                if _MILESTONE.match(line):
                    print(f"{time.perf_counter() - began:6.1f} s  {line}", end="", flush=True)
        seconds = time.perf_counter() - began
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
    finally:
        subprocess.run(["uv", "run", "--no-sync", "verbgraph", "db", "stop"], **there)
    if demo.returncode:
        sys.exit(f"The demo failed: {line}")
    processor = used.ru_utime + used.ru_stime
    print(f"{seconds:6.1f} s  to the answer, with {processor:.0f} s of CPU beside the server's")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        first_run(sys.argv[1], sys.argv[2:], Path(scratch))
