"""The Oxigraph store of each resource's published release, made on first use."""

import shutil
from pathlib import Path
from typing import Any

from kg.files import replacing_folder
from kg.home import home, private_folder
from kg.progress import Reporter
from kg.store.connection import Graph

_FOLDER = "sparql"


def store_of(graph: Graph, resource: dict[str, Any], reporter: Reporter) -> Path:
    # Each publication has its own store, so none can be stale.
    folder: Path = home() / _FOLDER / resource["name"] / "{build}-{release}".format(**resource)
    if folder.exists():
        return folder
    from filelock import FileLock

    with FileLock(private_folder(_FOLDER) / ".lock"):
        if not folder.exists():
            discard(resource["name"])
            with (
                reporter.step("Indexing the release for SPARQL"),
                replacing_folder(folder) as draft,
            ):
                _fill(draft, graph, resource)
    return folder


def discard(name: str) -> None:
    shutil.rmtree(home() / _FOLDER / name, ignore_errors=True)


def _fill(folder: Path, graph: Graph, resource: dict[str, Any]) -> None:
    import pyoxigraph as ox

    from exports.options import Options
    from exports.rdf import write_ntriples
    from kg.store.reads import about_of, read_release

    triples = folder / "graph.nt"
    with triples.open("wb") as stream:
        write_ntriples(
            read_release(graph, resource["build"], about_of(resource)), stream, Options()
        )
    store = ox.Store(folder / "store")
    store.bulk_load(path=triples, format=ox.RdfFormat.N_TRIPLES)
    store.optimize()
    triples.unlink()
