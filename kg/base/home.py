"""The folder that holds a user's database, releases and curation."""

import os
from pathlib import Path

import platformdirs

from verbgraph.kg.base.errors import InputError

HOME_VARIABLE = "VERBGRAPH_HOME"


def home() -> Path:
    folder = os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir("verbgraph")
    return Path(folder).expanduser().resolve()


def private_folder(name: str) -> Path:
    """Make a folder of the home that only its owner can open: evidence quotes the corpus."""
    folder = home() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise InputError(
            f"The home {home()} cannot be used: {error.strerror}.",
            f"Set {HOME_VARIABLE} to a folder that is yours to write.",
        ) from error
    return folder
