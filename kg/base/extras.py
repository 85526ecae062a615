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
    installer = [sys.executable, "-m", "pip"] if find_spec("pip") else ["uv", "pip"]
    raise InputError(
        f"{needed_by} needs the extra `{extra}`, which is not installed.",
        f"Install it with: {command_line([*installer, 'install', *_uv_target(), *packages])}",
    )


def model_download(name: str) -> str:
    """Return the command that installs one of spaCy's models beside verbgraph."""
    return command_line([sys.executable, "-m", "spacy", "download", name, *_uv_target()])


def _uv_target() -> list[str]:
    # uv makes environments without pip, and left to itself installs into the current folder's.
    return [] if find_spec("pip") else ["--python", sys.executable]
