"""What collocations add in the terms of OntoLex-FrAC, the module for corpus observations."""

from collections.abc import Iterator

import polars as pl

from verbgraph.exports.rdf.terms import ONE_ROW, Description, Literal, Local, constant, fixed
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.types import EdgeType
from verbgraph.kg.schema.usage import COLLOCATE, COLLOCATION

SUPERCLASSES = {COLLOCATE.name: "frac:Observable", COLLOCATION.name: "frac:Collocation"}
_CORPUS = fixed("corpus")


def corpus(release: Release) -> Iterator[Description]:
    if release.counts()[COLLOCATION.name] and (tokens := release.about.tokens):
        total = ("frac:total", constant(tokens))
        yield Description(ONE_ROW, _CORPUS, [("rdf:type", "dcmitype:Collection"), total])


def edges(kind: EdgeType, rows: pl.DataFrame) -> Iterator[Description]:
    """Describe a batch of edges, which has IRIs in `path`, `source` and `target`."""
    if kind is not COLLOCATION:
        return
    own, verb, word = (Local(pl.col(name)) for name in ("path", "source", "target"))
    yield Description(
        rows,
        own,
        [
            ("rdf:type", SUPERCLASSES[kind.name]),
            ("frac:head", verb),
            ("rdfs:member", verb),
            ("rdfs:member", word),
            ("frac:cScore", Literal(pl.col("logdice"), float)),
            ("frac:observedIn", _CORPUS),
        ],
    )
    quoted, example = rows.drop_nulls("example"), Local(pl.col("path") + "/example")
    yield Description(quoted, own, [("frac:attestation", example)])
    yield Description(
        quoted,
        example,
        [
            ("rdf:type", "frac:Attestation"),
            ("rdf:value", Literal(pl.col("example"))),
            ("frac:observedIn", _CORPUS),
        ],
    )
