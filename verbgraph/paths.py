"""The public functions take one path or several."""

import os
from collections.abc import Iterable
from pathlib import Path

from verbgraph.results import AnyPath

Paths = AnyPath | Iterable[AnyPath]


def as_paths(given: Paths) -> list[Path]:
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given)]
