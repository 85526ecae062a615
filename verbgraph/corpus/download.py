"""Open corpora, fetched by name and checked against their checksums."""

import logging
import os
import tomllib
from importlib.resources import files
from pathlib import Path

from verbgraph.kg.base.errors import InputError, ServerError, require_one_of
from verbgraph.kg.base.files import AnyPath, explaining_writes, sha256
from verbgraph.kg.base.home import home
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.results import OpenCorpus

MIRROR_VARIABLE = "VERBGRAPH_CORPUS_MIRROR"
CATALOGUE = tomllib.loads((files("verbgraph") / "data" / "corpora.toml").read_text("utf-8"))


def corpora() -> list[OpenCorpus]:
    """List the corpora that `get_corpus` can download."""
    return [
        OpenCorpus(
            name,
            corpus["lang"],
            round(sum(size for _, size, _ in corpus["files"]) / 1e6),
            corpus["licence"],
            all((_folder(name) / file).is_file() for file, _, _ in corpus["files"]),
        )
        for name, corpus in CATALOGUE["corpora"].items()
    ]


def get_corpus(name: str, out: AnyPath | None = None, *, reporter: Reporter = SILENT) -> Path:
    """Download a corpus into the home, or into `out`, and return its folder.

    A file that is there already is checked and kept.
    """
    import pooch

    name = name.lower()
    require_one_of("corpus", name, CATALOGUE["corpora"])
    corpus = CATALOGUE["corpora"][name]
    folder = _folder(name) if out is None else Path(out)
    site = (os.environ.get(MIRROR_VARIABLE) or CATALOGUE["site"]).rstrip("/")
    if not site.startswith(("http://", "https://")):
        raise InputError(f"{MIRROR_VARIABLE} is not an address.", "Start it with https://.")
    with explaining_writes(folder):
        folder.mkdir(parents=True, exist_ok=True)
    pooch.get_logger().setLevel(logging.ERROR)
    done, total = 0, sum(size for _, size, _ in corpus["files"])
    with reporter.step(f"Downloading {name}", total) as advance:
        for file, size, checksum in corpus["files"]:
            if out is not None and (folder / file).exists() and sha256(folder / file) != checksum:
                raise InputError(
                    f"{folder / file} exists, and is not the file of {name}.",
                    "Move it away, or give `out=` another folder.",
                )
            try:
                pooch.retrieve(f"{site}/{corpus['folder']}/{file}", checksum, file, folder)
            except (OSError, ValueError) as error:
                raise _failed(file, error) from error
            done += size
            advance(done)
    return folder


def _folder(name: str) -> Path:
    return home() / "corpora" / name


def _failed(file: str, error: Exception) -> ServerError:
    # A request's own message is long and may repeat a mirror's credentials.
    response = getattr(error, "response", None)
    if response is not None:
        reason = f"the server answered {response.status_code}"
    elif isinstance(error, OSError):
        reason = error.strerror or f"the transfer failed ({type(error).__name__})"
    else:
        reason = "it was cut short or altered (its checksum is wrong)"
    return ServerError(
        f"The download of {file} failed: {reason}.",
        f"Check the network and run the command again: finished files are kept. Or set "
        f"{MIRROR_VARIABLE} to a mirror.",
    )
