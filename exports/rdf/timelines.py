"""What documents add in standard terms: NIF for their text, and OWL-Time for order and dates."""

from collections.abc import Iterator

import polars as pl

from verbgraph.exports.rdf.terms import Description, Literal, Local, Term, node_paths
from verbgraph.kg.schema import rdf_terms as vg
from verbgraph.kg.schema.algebra import LINK_TYPES
from verbgraph.kg.schema.events import DOCUMENT, EVENT, INTERVAL, SENTENCE, TIME, TemporalRelation
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.kg.timelines.dates import with_calendar

SUPERCLASSES = {
    DOCUMENT.name: "nif:Context",
    SENTENCE.name: "nif:Sentence",
    INTERVAL.name: "time:ProperInterval",
}
_SELF = Local(pl.col("path"))
_OWL_TIME = pl.DataFrame(
    {"scheme": scheme, "type": name, "property": link.owl_time}
    for scheme, types in LINK_TYPES.items()
    for name, link in types.items()
    if link.owl_time
)


def nodes(kind: NodeType, rows: pl.DataFrame) -> Iterator[Description]:
    """Describe a batch of nodes, which has their IRIs in `path`."""
    if kind.name in SUPERCLASSES:
        yield Description(rows, _SELF, [("rdf:type", SUPERCLASSES[kind.name])])
    if kind is DOCUMENT:
        whole = rows.with_columns(start=0, end=pl.col("text").str.len_chars()).filter(
            pl.col("end") > 0
        )
        yield Description(whole, _SELF, [("nif:isString", Literal(pl.col("text"))), *_OFFSETS])
    elif kind is SENTENCE:
        yield _anchored(rows, _SELF, "text")
    elif kind is INTERVAL:
        for name in (EVENT, TIME):
            label = vg.sublabel_class(kind, name)
            yield Description(rows.filter(kind=name), _SELF, [("rdf:type", label)])
        # An event is not the words that name it, so those are a node of their own.
        mentioned, phrase = rows.drop_nulls("start"), Local(pl.col("path") + "/phrase")
        yield Description(mentioned, phrase, [("rdf:type", "nif:Phrase"), (vg.MENTIONS, _SELF)])
        yield _anchored(mentioned, phrase, "word")
        yield from _calendar(with_calendar(rows).filter("exact"))


def edges(kind: EdgeType, rows: pl.DataFrame) -> Iterator[Description]:
    """Describe a batch of edges, which has their ends' IRIs in `source` and `target`."""
    if isinstance(kind, TemporalRelation):
        exact = rows.join(_OWL_TIME, on=["scheme", "type"], maintain_order="left")
        source, target = Local(pl.col("source")), Local(pl.col("target"))
        for name in _OWL_TIME["property"].unique(maintain_order=True):
            yield Description(exact.filter(property=name), source, [(f"time:{name}", target)])


_OFFSETS: list[tuple[str, Term]] = [
    (name, Literal(pl.col(column), int, datatype="xsd:nonNegativeInteger"))
    for name, column in (("nif:beginIndex", "start"), ("nif:endIndex", "end"))
]


def _anchored(rows: pl.DataFrame, subject: Local, words: str) -> Description:
    return Description(
        rows.with_columns(context=node_paths(DOCUMENT, rows["document"])),
        subject,
        [
            ("nif:referenceContext", Local(pl.col("context"))),
            ("nif:anchorOf", Literal(pl.col(words).replace("", None))),
            *_OFFSETS,
        ],
    )


def _calendar(dates: pl.DataFrame) -> Iterator[Description]:
    for name, side, column in (
        ("time:hasBeginning", "start", "earliest"),
        ("time:hasEnd", "end", "latest"),
    ):
        instant = Local(pl.col("path") + f"/{side}")
        day = Literal(pl.col(column).str.head(len("YYYY-MM-DD")), datatype="xsd:date")
        yield Description(dates, _SELF, [(name, instant)])
        yield Description(dates, instant, [("rdf:type", "time:Instant"), ("time:inXSDDate", day)])
