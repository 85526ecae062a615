"""RDF terms for a whole column of rows at once."""

from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import quote

import polars as pl

from verbgraph.kg.schema.types import NodeType

# These escapes mean the same in Turtle, N-Triples and JSON.
_ESCAPES = {chr(code): f"\\u{code:04X}" for code in (*range(0x20), 0x85, 0x2028, 0x2029)}
_ESCAPES |= {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}


@dataclass(frozen=True)
class Local:
    """An IRI under the base."""

    path: pl.Expr


@dataclass(frozen=True)
class Literal:
    value: pl.Expr
    kind: type = str
    lang: str | None = None
    datatype: str | None = None  # where a vocabulary asks for another than its kind's

    @property
    def lexical(self) -> pl.Expr:
        if self.kind is str:
            return self.value.str.replace_many(_ESCAPES)
        text = self.value.cast(pl.String)
        return text.map_batches(_without_exponents, pl.String) if self.kind is float else text


# A plain string is a prefixed name, such as `skos:Concept`.
Term = Local | Literal | str


@dataclass(frozen=True)
class Description:
    """Statements about one subject for each row. One whose object is null is left out."""

    rows: pl.DataFrame
    subject: Local
    statements: list[tuple[str, Term]]


ONE_ROW = pl.DataFrame({"row": [0]})


def fixed(path: str) -> Local:
    return Local(pl.lit(path))


def constant(value: str | int, lang: str | None = None) -> Literal:
    return Literal(pl.lit(value), type(value), lang)


def node_paths(kind: NodeType, keys: pl.Series) -> pl.Series:
    """Return the nodes' IRIs under the base."""
    return f"{kind.name}/" + segments(keys)


def segments(keys: pl.Series) -> pl.Series:
    """Make each key one segment of an IRI. Letters of any script stay readable."""
    odd = keys.filter(~keys.str.contains(r"^[\p{L}\p{N}_-]+$|^[A-Za-z0-9_.#-]+$")).unique()
    escaped = pl.Series([quote(key, safe="") for key in odd], dtype=pl.String)
    quoted = keys.replace(odd, escaped) if len(odd) else keys
    # The keys of events and sentences have these two, and are too many to quote one by one.
    return quoted.str.replace_many([".", "#"], ["%2E", "%23"])


def _without_exponents(numbers: pl.Series) -> pl.Series:
    """xsd:decimal has no exponent. Only very large or small scores need this."""
    odd = numbers.filter(numbers.str.contains("e", literal=True)).unique()
    plain = [f"{Decimal(number):f}" for number in odd]
    pointed = [number if "." in number else f"{number}.0" for number in plain]
    return numbers.replace(odd, pl.Series(pointed, dtype=pl.String)) if plain else numbers
