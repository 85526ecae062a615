"""SKOS mappings between the verb concepts of two resources."""

from collections.abc import Sequence
from typing import BinaryIO

import polars as pl

from verbgraph.exports.rdf.skos import concept
from verbgraph.exports.rdf.syntax import Turtle
from verbgraph.exports.rdf.terms import ONE_ROW, Description, Term, constant, fixed, node_paths
from verbgraph.kg.schema.verbs import VERB


def write_mappings(
    links: Sequence[tuple[str, str, bool]], base: str, other: str, comment: str, stream: BinaryIO
) -> None:
    """A link has a verb of each resource, and says whether each is the other's best."""
    rows = pl.DataFrame(links, ["verb", "other", "mutual"], orient="row")
    rows = rows.with_columns(
        verb=base + node_paths(VERB, rows["verb"]), other=other + node_paths(VERB, rows["other"])
    )
    source, target = (concept(VERB, pl.col(end)) for end in ("verb", "other"))
    about: list[tuple[str, Term]] = [
        ("rdf:type", "void:Linkset"),
        ("rdfs:comment", constant(comment, "en")),
    ]
    descriptions = (
        Description(ONE_ROW, fixed(f"{base}mappings"), about),
        Description(rows.filter(mutual=True), source, [("skos:closeMatch", target)]),
        Description(rows.filter(mutual=False), source, [("skos:relatedMatch", target)]),
    )
    # The two ends have different bases, so each path is a whole IRI.
    Turtle("").write(descriptions, stream)
