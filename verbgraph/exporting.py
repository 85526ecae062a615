"""A resource as a table, a graph object or a file."""

import io
import os
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import polars as pl

from exports import (
    DOCUMENTS_ONLY,
    FACTS_ONLY,
    FORMATS,
    RELEASE,
    SCORES_ONLY,
    TIMEML,
    VARIANTS,
    WRITERS,
    timeml,
)
from exports import release as release_folder
from exports.options import Options
from exports.ranking import at_least, precision_threshold, ranked
from exports.rdf import ontology as definitions
from kg.errors import InputError
from kg.files import replacing_file
from kg.progress import SILENT, Reporter
from kg.release import Release
from kg.schema import EDGE_TYPES, NODE_TYPES, events, relation_total
from kg.schema.events import DOCUMENT
from kg.timelines.tables import annotations_of
from loaders.files import COMPRESSED
from loaders.release import read_release_folder
from verbgraph.archive import locate
from verbgraph.reading import current_release
from verbgraph.results import AnyPath
from verbgraph.settings import require_one_of, require_within

if TYPE_CHECKING:
    import networkx as nx
    import rdflib


def relations(
    name: str,
    *,
    variant: str = "coverage",
    min_confidence: float | None = None,
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Return `verb1, relation, verb2, confidence, frequency, pmi, lmi, curation, note`, best first.

    `min_confidence` sets the threshold exactly, in place of the variant's own.
    """
    return ranked(_selected(name, variant, min_confidence, reporter, "tsv"))


def export(
    name: str,
    format: str,
    out: AnyPath | BinaryIO,
    *,
    variant: str = "coverage",
    min_confidence: float | None = None,
    base_iri: str | None = None,
    reporter: Reporter = SILENT,
) -> int:
    """Write a resource, or a stored release named as `NAME@ID`, to a path or a binary stream.

    Return its number of relations, or for TimeML and event JSONL its number of documents.
    """
    require_one_of("format", format, FORMATS)
    selection = (
        f"{variant} variant" if min_confidence is None else f"confidence {min_confidence:g}+"
    )
    options = Options(selection, base_iri)
    path = Path(out) if isinstance(out, str | os.PathLike) else None
    if format == RELEASE and (path is None or selection != Options.selection):
        raise InputError(
            "A release is a folder that holds a whole resource.",
            "Give --out a folder, and leave out --variant and --min-confidence.",
        )
    if path and path.suffix.lower() in COMPRESSED:
        raise InputError(
            f"{path} would not be compressed.", "Export to a plain file and compress that."
        )
    release = _selected(name, variant, min_confidence, reporter, format)
    counts = release.counts()
    if format in DOCUMENTS_ONLY and not counts[DOCUMENT.name]:
        raise InputError(
            f"{name} has no annotated document to write as {format}.",
            "Build it with the events step, or `load` TimeML or event JSONL.",
        )
    if not isinstance(out, str | os.PathLike):
        _write(release, format, out, options)
    elif format == RELEASE:
        release_folder.write(release, Path(out), options)
    elif format == TIMEML and not _names_a_file(Path(out)):
        timeml.write_annotations(annotations_of(release), Path(out))
    else:
        with replacing_file(Path(out)) as stream:
            _write(release, format, stream, options)
    return counts[DOCUMENT.name] if format in DOCUMENTS_ONLY else relation_total(counts)


def to_networkx(name: str, *, reporter: Reporter = SILENT) -> "nx.MultiDiGraph[str]":
    """Return a resource as a graph of lemmas. An edge's key is its relation."""
    from exports import graphml

    return graphml.to_networkx(_release(name, reporter, "graphml"))


def to_rdflib(
    name: str, *, base_iri: str | None = None, reporter: Reporter = SILENT
) -> "rdflib.Graph":
    """Return a resource's RDF as an rdflib graph."""
    import rdflib

    export(name, "turtle", turtle := io.BytesIO(), base_iri=base_iri, reporter=reporter)
    return rdflib.Graph().parse(data=turtle.getvalue(), format="turtle")


def ontology(*, shapes: bool = False) -> str:
    """Return, as Turtle, the ontology of the RDF export or its SHACL shapes."""
    return definitions.shapes() if shapes else definitions.ontology()


def _selected(
    name: str, variant: str, min_confidence: float | None, reporter: Reporter, format: str
) -> Release:
    require_one_of("variant", variant, VARIANTS)
    require_within("min-confidence", min_confidence, -(10**12), 10**12)
    release = _release(name, reporter, format)
    if min_confidence is None and variant == "precision":
        min_confidence = precision_threshold(release)
    return release if min_confidence is None else at_least(release, min_confidence)


def _release(name: str, reporter: Reporter, format: str) -> Release:
    """Reading takes longer than writing, so only what the format states is read."""
    if "@" in name:
        with reporter.step("Reading"):
            return read_release_folder(locate(name))
    tables = None
    if format in DOCUMENTS_ONLY:
        tables = [kind.name for kind in events.KINDS]
    elif format in FACTS_ONLY:
        tables = [*NODE_TYPES, *(name for name, edge in EDGE_TYPES.items() if edge.forward)]
    return current_release(name, reporter, format in SCORES_ONLY, tables)


def _names_a_file(path: Path) -> bool:
    return not path.is_dir() and (path.exists() or path.suffix.lower() in (".tml", ".xml"))


def _write(release: Release, format: str, stream: BinaryIO, options: Options) -> None:
    module, function = WRITERS[format].split(":")
    getattr(import_module(f"exports.{module}"), function)(release, stream, options)
