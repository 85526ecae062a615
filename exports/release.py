"""A release as a folder: Parquet tables, exports, and a manifest of them."""

import io
import json
from dataclasses import asdict
from pathlib import Path

from verbgraph.exports import rdf, verbocean
from verbgraph.exports.options import Options
from verbgraph.exports.rdf.ontology import ontology, shapes
from verbgraph.kg.base.files import replacing_folder, sha256
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.release.manifest import MANIFEST, table_file
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import RELEASE_FORMAT, kinds

_RDF = "graph.ttl"
_EXPORTS = {_RDF: rdf.write_turtle, "verbocean.txt": verbocean.write}
_DEFINITIONS = {"ontology.ttl": ontology, "shapes.ttl": shapes}


def write(release: Release, path: Path, options: Options, with_rdf: bool = True) -> None:
    """Write a folder of the home, in place of whatever is there."""
    with replacing_folder(path) as folder:
        write_files(release, folder, options, with_rdf)


def write_copy(release: Release, output: Output) -> None:
    """Write a folder that the user named."""
    with output.folder(release.about.release) as folder:
        write_files(release, folder, Options())


def write_files(release: Release, folder: Path, options: Options, with_rdf: bool = True) -> None:
    """Fill an empty folder. The RDF is optional: it repeats the tables in ten times the bytes."""
    for kind in kinds():
        # The bytes must not depend on the batches that the table was read in.
        release.table(kind).rechunk().write_parquet(table := io.BytesIO())
        (folder / table_file(kind.name)).write_bytes(table.getvalue())
    for name, write_export in _EXPORTS.items():
        if with_rdf or name != _RDF:
            with (folder / name).open("wb") as stream:
                write_export(release, stream, options)
    for name, text in _DEFINITIONS.items():
        (folder / name).write_bytes(text().encode())
    about = release.about
    manifest = {
        "format": RELEASE_FORMAT,
        **asdict(about),
        "terms": about.terms,
        "how_to_cite": about.how_to_cite,
        "caveat": about.caveat,
        "counts": release.counts(),
        "files": {file.name: sha256(file) for file in folder.iterdir()},
    }
    text_of_manifest = json.dumps(manifest, ensure_ascii=False, indent=2, sort_keys=True)
    (folder / MANIFEST).write_bytes(f"{text_of_manifest}\n".encode())
