"""A resource as a table, a graph object or a file."""

import io
import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import polars as pl

from verbgraph.exports import EXPORT_FORMATS, RELEASE, VARIANTS, ExportFormat
from verbgraph.exports.options import Options
from verbgraph.exports.ranking import at_least, named_bases, of_basis, precision_threshold, ranked
from verbgraph.exports.rdf import ontology as definitions
from verbgraph.kg.base.errors import InputError, require_one_of, require_within
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.release.lean import has_drivers
from verbgraph.kg.release.quotations import count_quotations, without_quotations
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES, events, kinds, relation_total, senses
from verbgraph.kg.schema.events import DOCUMENT
from verbgraph.kg.schema.types import Kind
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.loaders.files import COMPRESSED
from verbgraph.loaders.release import read_release_folder
from verbgraph.release.archive import locate
from verbgraph.release.current import current_release

if TYPE_CHECKING:
    import networkx as nx
    import rdflib


def relations(
    name: str,
    *,
    variant: str = "coverage",
    min_confidence: float | None = None,
    basis: str | Collection[str] | None = None,
    examples: bool = False,
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Return `verb1, relation, verb2, confidence, frequency, pmi, lmi, curation, note, basis`.

    The best come first. `min_confidence` sets the threshold exactly, in place of the variant's own.
    `basis` keeps only the relations that rest on it, such as "attested" or "attested,supported".
    `examples` adds the columns `example` and `source`.
    """
    table = replace(EXPORT_FORMATS["tsv"], scores_only=not examples, facts_only=True)
    return ranked(
        _selected(name, variant, min_confidence, named_bases(basis), reporter, table), examples
    )


def export(
    name: str,
    format: str,
    out: AnyPath | BinaryIO,
    *,
    variant: str = "coverage",
    min_confidence: float | None = None,
    basis: str | Collection[str] | None = None,
    examples: bool = False,
    base_iri: str | None = None,
    without_text: bool = False,
    whole: bool = False,
    force: bool = False,
    reporter: Reporter = SILENT,
) -> int:
    """Write a resource, or a stored release named as `NAME@ID`, to a path or a binary stream.

    `without_text` leaves out all that quotes the corpus. RDF has the model's drivers, and the
    candidates that only repeat a relation, only with `whole`. Without `force`, only an unedited
    file that verbgraph wrote is replaced, and never one release by another.

    Return its number of relations, or for TimeML and event JSONL its number of documents.
    """
    require_one_of("format", format, EXPORT_FORMATS)
    chosen = EXPORT_FORMATS[format]
    selection = (
        f"{variant} variant" if min_confidence is None else f"confidence {min_confidence:g}+"
    )
    if bases := named_bases(basis):
        selection += f", {' or '.join(bases)} only"
    if examples:
        if format not in ("tsv", "xlsx"):
            raise InputError("`examples=True` is for tables.", "Give `format='tsv'` or xlsx.")
        chosen = replace(chosen, scores_only=False, facts_only=True)
    if whole and not chosen.is_whole:
        raise InputError(
            f"The format {format} cannot hold a whole release.",
            "Leave out `whole=True`, or export turtle, ntriples, jsonld or a release.",
        )
    options = Options(selection, base_iri, examples=examples, whole=whole)
    path = Path(out) if isinstance(out, str | os.PathLike) else None
    if chosen is RELEASE and (path is None or selection != Options.selection):
        raise InputError(
            "A release is a folder that holds a whole resource.",
            "Give `out=` a folder, and leave out `variant=`, `min_confidence=` and `basis=`.",
        )
    if path and path.suffix.lower() in COMPRESSED:
        raise InputError(
            f"{path} would not be compressed.", "Export to a plain file and compress that."
        )
    if without_text and chosen.documents_only:
        raise InputError(
            f"The format {format} is the documents' text, with marks in it.",
            "Leave out `without_text=True`, or export a release, RDF or GraphML.",
        )
    release = _selected(name, variant, min_confidence, bases, reporter, chosen)
    if without_text:
        release = _without_text(release, chosen)
    counts = release.counts()
    if chosen.documents_only and not counts[DOCUMENT.name]:
        raise InputError(
            f"{name} has no annotated document to write as {format}.",
            "Build it with the events step, or `load` TimeML or event JSONL.",
        )
    if chosen.documents_only and not count_quotations(release, [DOCUMENT])[0]:
        raise InputError(
            f"The documents of {name} have no text, so they cannot be written as {format}.",
            "Export the resource that still has its text.",
        )
    cited = release.about.release if chosen.is_whole else ""
    if cited and chosen is not RELEASE and not whole and has_drivers(release):
        # A lean file must not take the place of a whole one unasked.
        cited += " without its drivers"
        reporter.note("The model's drivers are left out. `whole=True` writes the exact release.")
    if path is None:
        _write(chosen.file_writer, release, out, options)
    elif chosen.folder_writer and not (chosen.file_writer and _names_a_file(path)):
        with Output(path, force).folder(cited) as folder:
            _write(chosen.folder_writer, release, folder, options)
    else:
        with Output(path, force).file(cited) as stream:
            _write(chosen.file_writer, release, stream, options)
    _note_quotations(release, chosen, reporter)
    return counts[DOCUMENT.name] if chosen.documents_only else relation_total(counts)


def to_networkx(name: str, *, reporter: Reporter = SILENT) -> "nx.MultiDiGraph[str]":
    """Return a resource as a graph of lemmas. An edge's key is its relation."""
    from verbgraph.exports import graphml

    return graphml.to_networkx(_release(name, reporter, EXPORT_FORMATS["graphml"]))


def to_rdflib(
    name: str, *, base_iri: str | None = None, whole: bool = False, reporter: Reporter = SILENT
) -> "rdflib.Graph":
    """Return a resource's RDF as an rdflib graph. `whole` is as for `export`."""
    import rdflib

    turtle = io.BytesIO()
    export(name, "turtle", turtle, base_iri=base_iri, whole=whole, reporter=reporter)
    return rdflib.Graph().parse(data=turtle.getvalue(), format="turtle")


def ontology(*, shapes: bool = False) -> str:
    """Return, as Turtle, the ontology of the RDF export or its SHACL shapes."""
    return definitions.shapes() if shapes else definitions.ontology()


def _selected(
    name: str,
    variant: str,
    min_confidence: float | None,
    bases: list[str],
    reporter: Reporter,
    format: ExportFormat,
) -> Release:
    require_one_of("variant", variant, VARIANTS)
    require_within("min_confidence", min_confidence, -(10**12), 10**12)
    release = _release(name, reporter, format)
    if min_confidence is None and variant == "precision":
        min_confidence = precision_threshold(release)
    release = release if min_confidence is None else at_least(release, min_confidence)
    return of_basis(release, bases) if bases else release


def _release(name: str, reporter: Reporter, format: ExportFormat) -> Release:
    """Reading takes longer than writing, so only what the format states is read."""
    if "@" in name:
        with reporter.step("Reading"):
            return read_release_folder(locate(name))
    if format.with_senses:
        return current_release(name, reporter, True, [*RELATIONS, *(k.name for k in senses.KINDS)])
    tables = [kind.name for kind in _kinds_in(format)]
    is_partial = format.documents_only or format.facts_only
    return current_release(name, reporter, format.scores_only, tables if is_partial else None)


def _kinds_in(format: ExportFormat) -> Sequence[Kind]:
    if format.documents_only:
        return events.KINDS
    if format.facts_only:
        return [*NODE_TYPES.values(), *(edge for edge in EDGE_TYPES.values() if edge.forward)]
    return kinds()


def _without_text(release: Release, format: ExportFormat) -> Release:
    emptied = without_quotations(release)
    if format is not RELEASE:
        return emptied
    # A release's id is a checksum of its content, so without its text it is another release.
    return emptied.identified().described(created=release.about.created)


def _note_quotations(release: Release, format: ExportFormat, reporter: Reporter) -> None:
    passages, words = count_quotations(release, [] if format.scores_only else _kinds_in(format))
    if not passages:
        reporter.note("The export quotes no text of the corpus.")
        return
    remedy = "" if format.documents_only else " `without_text=True` leaves them out."
    reporter.note(
        f"The export quotes {words:,} words of the corpus, in {passages:,} passage(s).{remedy}"
    )


def _names_a_file(path: Path) -> bool:
    return not path.is_dir() and (path.exists() or path.suffix.lower() in (".tml", ".xml"))


def _write(writer: str | None, release: Release, place: Any, options: Options) -> None:
    module, function = str(writer).split(":")
    getattr(import_module(f"verbgraph.exports.{module}"), function)(release, place, options)
