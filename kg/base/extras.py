"""The optional parts of an install, and the commands that add what is missing."""

import sys
from importlib.util import find_spec

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.shell import command_line

# Each extra of pyproject.toml, with the modules that show it is installed.
EXTRAS = {
    "text": ("spacy", "loky"),
    "cluster": ("distributed",),
    "web": ("fastapi", "jinja2", "mimeparse", "python_multipart", "uvicorn"),
}


def require_extra(extra: str, needed_by: str) -> None:
    if all(map(find_spec, EXTRAS[extra])):
        return
    from importlib.metadata import requires

    # The command names the extra's own packages: verbgraph is in no package index.
    listed = (line.partition("; extra == ") for line in requires("verbgraph") or ())
    packages = [package for package, _, owner in listed if owner.strip("'\"") == extra]
    raise InputError(
        f"{needed_by} needs the extra `{extra}`, which is not installed.",
        f"Install it with: {install_command(packages)}",
    )


def install_command(packages: list[str]) -> str:
    """Return the command that installs packages beside verbgraph."""
    if find_spec("pip"):
        return command_line([sys.executable, "-m", "pip", "install", *packages])
    # uv makes environments without pip, and left to itself installs into the current folder's.
    return command_line(["uv", "pip", "install", "--python", sys.executable, *packages])
