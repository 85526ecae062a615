"""A resource's verb relations, as a table or a file."""

import os
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

import polars as pl

from exports import FORMATS, VARIANTS
from exports.files import replacing_file
from exports.variants import at_least, precision_threshold
from kg.progress import SILENT, Reporter
from kg.schema import SCORES
from kg.store.connection import connect
from kg.store.reads import read_relations
from kg.store.releases import Published, read_whole
from verbgraph.names import find_resource
from verbgraph.settings import require_one_of


def relations(
    name: str,
    *,
    variant: str = "coverage",
    min_confidence: float | None = None,
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Return `verb1, relation, verb2, confidence, frequency, pmi, lmi`, best first.

    `min_confidence` sets the threshold exactly, in place of the variant's own.
    """
    require_one_of("variant", variant, VARIANTS)

    def read(now: Published) -> pl.DataFrame:
        return read_relations(graph, find_resource(now, name)["build"], ("confidence", *SCORES))

    with connect(reporter) as graph, reporter.step("Reading from Neo4j"):
        table = read_whole(graph, read)
    if min_confidence is None and variant == "precision":
        min_confidence = precision_threshold(table)
    if min_confidence is not None:
        table = at_least(table, min_confidence)
    return table.with_columns(pl.col("frequency").cast(pl.Int64)).sort(
        -pl.col("confidence"), -pl.col("pmi"), "verb1", "relation", "verb2"
    )


def export(
    name: str,
    format: str,
    out: str | os.PathLike[str] | BinaryIO,
    *,
    variant: str = "coverage",
    min_confidence: float | None = None,
    reporter: Reporter = SILENT,
) -> int:
    """Write a resource's verb relations to a path or a binary stream; return how many."""
    require_one_of("format", format, FORMATS)
    table = relations(name, variant=variant, min_confidence=min_confidence, reporter=reporter)
    write = import_module(f"exports.{format}").write
    selection = (
        f"{variant} variant" if min_confidence is None else f"confidence {min_confidence:g}+"
    )
    title = f"verbgraph resource {name}, {selection}, {len(table)} relations"
    if isinstance(out, str | os.PathLike):
        with replacing_file(Path(out)) as stream:
            write(table, title, stream)
    else:
        write(table, title, out)
    return len(table)
