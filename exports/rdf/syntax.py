"""Turtle, N-Triples and JSON-LD.

Text is put together by Polars a batch at a time: quickly, in flat memory and in a fixed order.
RDF libraries take a Python object for each triple, which costs more than all the rest.
"""

import io
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import BinaryIO

import polars as pl

from verbgraph.exports.rdf.terms import Description, Literal, Local, Term
from verbgraph.kg.schema.rdf_terms import DATATYPES, PREFIXES, full

TURTLE_PREFIXES = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())

Pieces = list[str | pl.Expr]


class Syntax(ABC):
    opening = closing = ""

    def __init__(self, base: str) -> None:
        self._base = base

    def write(self, descriptions: Iterable[Description], stream: BinaryIO) -> None:
        stream.write(self.opening.encode())
        for description in descriptions:
            if description.rows.is_empty():
                continue
            rows = description.rows.with_columns(subject=description.subject.path)
            columns = [
                _joined(pieces).alias(str(n)) for n, pieces in enumerate(self._render(description))
            ]
            text = rows.select("subject", *columns).drop("subject")
            whole = text.select(pl.concat_str(pl.all(), ignore_nulls=True))
            # With no quoting or line ends, the CSV writer just runs the rows together.
            whole.write_csv(
                batch := io.BytesIO(), include_header=False, quote_style="never", line_terminator=""
            )
            stream.write(batch.getbuffer())
        stream.write(self.closing.encode())

    @abstractmethod
    def _render(self, description: Description) -> list[Pieces]:
        """Return runs of text in order. A run with a null in it is left out."""

    def _iri(self, path: pl.Expr) -> Pieces:
        return [f"<{self._base}", path, ">"]


class NTriples(Syntax):
    def _render(self, description: Description) -> list[Pieces]:
        subject = self._iri(pl.col("subject"))
        return [
            [*subject, f" <{full(predicate)}> ", *self._term(term), " .\n"]
            for predicate, term in description.statements
        ]

    def _term(self, term: Term) -> Pieces:
        if isinstance(term, Literal):
            datatype = f"^^<{full(name)}>" if (name := _datatype(term)) else ""
            return ['"', term.lexical, '"' + (f"@{term.lang}" if term.lang else datatype)]
        return self._iri(term.path) if isinstance(term, Local) else [f"<{full(term)}>"]


class Turtle(Syntax):
    opening = TURTLE_PREFIXES

    def _render(self, description: Description) -> list[Pieces]:
        # The first statement of a description is never null, so each other one follows a `;`.
        statements: list[Pieces] = [
            [
                " ;\n    " if number else " ",
                "a" if predicate == "rdf:type" else predicate,
                " ",
                *self._term(term),
            ]
            for number, (predicate, term) in enumerate(description.statements)
        ]
        return [["\n", *self._iri(pl.col("subject"))], *statements, [" .\n"]]

    def _term(self, term: Term) -> Pieces:
        if isinstance(term, Literal):
            if term.datatype:
                return ['"', term.lexical, f'"^^{term.datatype}']
            tag = f"@{term.lang}" if term.lang else ""
            return ['"', term.lexical, f'"{tag}'] if term.kind is str else [term.lexical]
        return self._iri(term.path) if isinstance(term, Local) else [term]


class JsonLd(Syntax):
    # A node with no statements says nothing, and lets every real one start with a comma.
    opening = f'{{"@context": {json.dumps(PREFIXES)},\n"@graph": [\n{{"@id": "vg:"}}'
    closing = "\n]}\n"

    def _render(self, description: Description) -> list[Pieces]:
        by_predicate: dict[str, list[Term]] = {}
        for predicate, term in description.statements:
            by_predicate.setdefault(predicate, []).append(term)
        members: list[Pieces] = []
        for predicate, terms in by_predicate.items():
            values = [piece for term in terms for piece in (", ", *self._term(term))][1:]
            if predicate == "rdf:type":
                members.append([f', "@type": {json.dumps(terms)}'])
            else:
                members.append(
                    [f', "{predicate}": ', *(values if len(terms) == 1 else ["[", *values, "]"])]
                )
        return [[f',\n{{"@id": "{self._base}', pl.col("subject"), '"'], *members, ["}"]]

    def _term(self, term: Term) -> Pieces:
        if isinstance(term, str):
            return [f'{{"@id": "{term}"}}']
        if isinstance(term, Local):
            return [f'{{"@id": "{self._base}', term.path, '"}']
        if not (term.lang or _datatype(term)):
            return ['"', term.lexical, '"']
        about = f'"@language": "{term.lang}"' if term.lang else f'"@type": "{_datatype(term)}"'
        return ['{"@value": "', term.lexical, f'", {about}}}']


def _datatype(literal: Literal) -> str | None:
    return literal.datatype or (None if literal.kind is str else DATATYPES[literal.kind])


def _joined(pieces: Pieces) -> pl.Expr:
    return pl.concat_str(pl.lit(piece) if isinstance(piece, str) else piece for piece in pieces)
