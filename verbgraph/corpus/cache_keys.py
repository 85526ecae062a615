"""What a cached result depends on, as a checksum.

The code behind a result is found by following imports, so nobody has to keep a list of it. A
language pack needs no checksum here, because a job holds the pack's contents as fields.
"""

import ast
import functools
import hashlib
import io
import pickle
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from types import FunctionType

import verbgraph


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def code_behind(work: object) -> dict[str, str | None]:
    """Return the version of each module that a job's classes and functions need, by its name."""
    waiting = {name for name in _defining_modules(work) if _source_file(name)}
    needed: set[str] = set()
    while waiting:
        needed |= waiting
        waiting = {name for module in waiting for name in _inspect(module)[1]} - needed
    return versions_of(sorted(needed))


def versions_of(modules: Iterable[str]) -> dict[str, str | None]:
    return {module: _inspect(module)[0] for module in modules}


def _defining_modules(work: object) -> set[str]:
    """Pickling visits every class and function that an object holds, however deeply."""
    modules = set()

    class Visitor(pickle.Pickler):
        def persistent_id(self, value: object) -> str | None:
            if not isinstance(value, type | FunctionType):
                return None
            modules.add(value.__module__)
            return value.__name__

    Visitor(io.BytesIO()).dump(work)
    return modules


@functools.cache
def _inspect(module: str) -> tuple[str | None, set[str]]:
    """Return a module's version, and what it imports.

    Our own module's version is a checksum of its source and of the data files that it names.
    """
    if not (path := _source_file(module)):
        # Libraries count too: samples are drawn by Polars' hash, which may change with its version.
        return next((found.version for found in metadata.distributions(name=module)), None), set()
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    strings = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
    named = {Path(string).name for string in strings if "." in string}
    beside = (file for file in sorted(path.parent.rglob("*.*")) if file.name in named)
    data = [file for file in beside if not file.with_name("pack.toml").exists()]
    # Git on Windows may check files out with CRLF.
    contents = (file.read_bytes().replace(b"\r\n", b"\n") for file in (path, *data))
    return key_of(*(hashlib.sha256(content).digest() for content in contents)), set(_imports(nodes))


def _imports(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            parent = [node.module or ""] if isinstance(node, ast.ImportFrom) else []
            for alias in node.names:
                name = ".".join([*parent, alias.name])
                if (package := name.partition(".")[0]) == verbgraph.__name__:
                    # The imported name is either a module or something that a module defines.
                    yield name if _source_file(name) else name.rpartition(".")[0]
                elif package not in sys.stdlib_module_names:
                    yield package


@functools.cache
def _source_file(module: str) -> Path | None:
    package, *parts = module.split(".")
    stems = [Path(root, *parts) for root in verbgraph.__path__ if package == verbgraph.__name__]
    files = (file for stem in stems for file in (stem / "__init__.py", stem.with_suffix(".py")))
    # Where the disk ignores letter case, the class `Labels` must not pass for labels.py.
    return next((file for file in files if module.islower() and file.is_file()), None)
