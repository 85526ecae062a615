"""A query's answer as the cells of a page's table."""

from dataclasses import dataclass
from typing import Any

from verbgraph.kg.schema.rdf_terms import PREFIXES
from verbgraph.kg.schema.verbs import RELATION_OF_EDGE, RELATIONS, VERB
from verbgraph.kg.store.readonly import EdgeValue, NodeValue
from verbgraph.querying.sparql import graph_iri
from verbgraph.results import Rows
from verbgraph.row_text import cell_text, is_numeric, rounded_text

SHOWN_ROWS = 500
_SHOWN_LETTERS = 1000


@dataclass(frozen=True)
class Cell:
    text: str
    details: str = ""  # a node's, an edge's or a path's properties
    tone: str | None = None


@dataclass(frozen=True)
class Table:
    columns: list[tuple[str, bool]]  # each name, and whether it heads numbers
    rows: list[list[Cell]]


def table_of(answer: Rows, resource: str) -> Table:
    rows = answer.rows[:SHOWN_ROWS]
    numeric = [is_numeric(row[place] for row in rows) for place in range(len(answer.columns))]
    prefixes = {iri: f"{name}:" for name, iri in PREFIXES.items()} | {graph_iri(resource): "…/"}
    return Table(
        list(zip(answer.columns, numeric, strict=True)),
        [[_cell(value, prefixes) for value in row] for row in rows],
    )


def caption_of(node: NodeValue) -> str:
    names = (node[key] for key in (VERB.key, "word", "name", "id") if key in node)
    return str(next(names, ":".join(node["labels"])))


def relation_named(name: Any) -> str | None:
    """Return the relation that a cell names, by its own name or by its edge type."""
    if not isinstance(name, str):
        return None
    return name if name in RELATIONS else RELATION_OF_EDGE.get(name)


def _cell(value: Any, prefixes: dict[str, str]) -> Cell:
    if isinstance(value, str) and value.startswith(tuple(prefixes)):
        iri = next(iri for iri in prefixes if value.startswith(iri))
        return Cell(_cut(prefixes[iri] + value.removeprefix(iri)))
    parts = value if isinstance(value, list) else [value]
    if parts and all(isinstance(part, NodeValue | EdgeValue) for part in parts):
        names = (f"({caption_of(p)})" if isinstance(p, NodeValue) else f"[{p.type}]" for p in parts)
        return Cell(_cut(" ".join(names)), _cut(cell_text(value)))
    return Cell(_cut(rounded_text(value)), tone=relation_named(value))


def _cut(text: str) -> str:
    rest = len(text) - _SHOWN_LETTERS
    return text if rest <= 0 else f"{text[:_SHOWN_LETTERS]}… ({rest:,} more in the download)"
