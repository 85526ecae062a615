"""Open corpora, fetched by name and checked against their checksums."""

import os
import tomllib
from importlib.resources import files
from pathlib import Path

from verbgraph.kg.base.errors import InputError, require_one_of
from verbgraph.kg.base.files import AnyPath, explaining_writes, sha256
from verbgraph.kg.base.home import home
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.notebook.tables import shown_as_table
from verbgraph.results import OpenCorpus

MIRROR_VARIABLE = "VERBGRAPH_CORPUS_MIRROR"
_REMEDY = f"Or set {MIRROR_VARIABLE} to a mirror."
CATALOGUE = tomllib.loads((files("verbgraph") / "data" / "corpora.toml").read_text("utf-8"))


@shown_as_table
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
    from verbgraph.kg.base.downloads import download  # `corpus list` need not wait for requests

    name = name.lower()
    require_one_of("corpus", name, CATALOGUE["corpora"])
    corpus = CATALOGUE["corpora"][name]
    folder = _folder(name) if out is None else Path(out)
    site = (os.environ.get(MIRROR_VARIABLE) or CATALOGUE["site"]).rstrip("/")
    if not site.startswith(("http://", "https://")):
        raise InputError(f"{MIRROR_VARIABLE} is not an address.", "Start it with https://.")
    with explaining_writes(folder):
        folder.mkdir(parents=True, exist_ok=True)
    done, total = 0, sum(size for _, size, _ in corpus["files"])
    with reporter.step(f"Downloading {name}", total) as advance:
        for file, size, checksum in corpus["files"]:
            path = folder / file
            if not path.exists() or sha256(path) != checksum:
                if out is not None and path.exists():
                    raise InputError(
                        f"{path} exists, and is not the file of {name}.",
                        "Move it away, or give `out=` another folder.",
                    )
                download(f"{site}/{corpus['folder']}/{file}", path, checksum, reporter, _REMEDY)
            done += size
            advance(done)
    return folder


def _folder(name: str) -> Path:
    return home() / "corpora" / name
