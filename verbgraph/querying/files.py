"""Reading a query that was saved in a file."""

import sys
from pathlib import Path

from verbgraph.loaders.text import decode, read_bytes


def read_query(file: Path) -> str:
    stored = sys.stdin.buffer.read() if str(file) == "-" else read_bytes(file)
    return decode(stored, file, "utf-8", option="")
