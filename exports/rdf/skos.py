"""The plain thesaurus view: concepts, labels, links and notes, and nothing else."""

from collections.abc import Iterator

import polars as pl

from verbgraph.exports.rdf.terms import (
    ONE_ROW,
    Description,
    Literal,
    Local,
    constant,
    fixed,
    node_paths,
)
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import EDGE_TYPES, NODE_TYPES
from verbgraph.kg.schema.aspect import Membership
from verbgraph.kg.schema.types import EdgeType, NodeType


def describe(release: Release) -> Iterator[Description]:
    yield from schemes(release)
    for node in NODE_TYPES.values():
        for batch in release.batches(node):
            rows = batch.with_columns(path=node_paths(node, batch[node.key]))
            yield from concepts(node, rows, release.about.lang)
    for edge in EDGE_TYPES.values():
        if edge.forward and "thing" not in (edge.source.role, edge.target.role):
            for batch in release.batches(edge):
                yield from _links(edge, batch)


def concept(kind: NodeType, path: pl.Expr) -> Local:
    """A word is not its meaning, so it has a concept beside it."""
    return Local(path + "/concept" if kind.role == "word" else path)


def schemes(release: Release) -> Iterator[Description]:
    about, counts = release.about, release.counts()
    for kind in (k for k in NODE_TYPES.values() if k.role != "thing" and counts[k.name]):
        yield Description(
            ONE_ROW,
            _scheme(kind),
            [
                ("rdf:type", "skos:ConceptScheme"),
                ("skos:prefLabel", constant(f"{about.name}: {kind.name} concepts", "en")),
                ("dct:rights", constant(about.terms)),
                ("dct:bibliographicCitation", constant(about.how_to_cite)),
            ],
        )


def concepts(kind: NodeType, rows: pl.DataFrame, lang: str) -> Iterator[Description]:
    if kind.role == "thing":
        return
    subject, scheme = concept(kind, pl.col("path")), _scheme(kind)
    label = pl.col("label" if "label" in rows.columns else kind.key)
    yield Description(
        rows,
        subject,
        [
            ("rdf:type", "skos:Concept"),
            ("skos:prefLabel", Literal(label, lang="en" if "definition" in rows.columns else lang)),
            ("skos:inScheme", scheme),
            ("skos:topConceptOf", scheme),
        ],
    )
    yield Description(rows, scheme, [("skos:hasTopConcept", subject)])
    if kind.role == "concept":
        yield Description(rows, subject, [("skos:notation", Literal(pl.col(kind.key)))])
    if "definition" in rows.columns:
        definition = Literal(pl.col("definition"), lang="en")
        yield Description(rows, subject, [("skos:definition", definition)])


def _scheme(kind: NodeType) -> Local:
    return fixed(f"scheme/{kind.name}")


def _links(kind: EdgeType, batch: pl.DataFrame) -> Iterator[Description]:
    rows = batch.with_columns(
        source_path=node_paths(kind.source, batch["source"]),
        target_path=node_paths(kind.target, batch["target"]),
    )
    source = concept(kind.source, pl.col("source_path"))
    target = concept(kind.target, pl.col("target_path"))
    if isinstance(kind, Membership):
        # A word and its group stand in different schemes, which SKOS joins by mapping links.
        yield Description(rows, source, [("skos:broadMatch", target)])
        yield Description(rows, target, [("skos:narrowMatch", source)])
        return
    # No other edge is a hierarchy, so all are skos:related, and a note tells which.
    mark = pl.format(" (curator's {})", "curation") if "curation" in rows.columns else pl.lit("")
    sides = ((source, kind.forward, target, "target"), (target, kind.backward, source, "source"))
    for subject, reading, other, other_key in sides:
        note = pl.concat_str(
            pl.lit(f"{reading or 'related to'} "), other_key, mark, ignore_nulls=True
        )
        yield Description(
            rows, subject, [("skos:related", other), ("skos:note", Literal(note, lang="en"))]
        )
