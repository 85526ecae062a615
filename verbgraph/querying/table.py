"""A query's answer in words, for a page's table and for a spreadsheet."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from verbgraph.kg.schema.rdf_terms import PREFIXES
from verbgraph.kg.schema.verbs import (
    CANDIDATE,
    DECISION,
    REJECT,
    RELATION_OF_EDGE,
    RELATIONS,
    VERB,
    VERDICTS,
)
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


def in_words(answer: Rows) -> Rows:
    """Write each node, edge, list and map as the table does. Other values stay as they are."""
    rows = [tuple(_words(v) if isinstance(v, dict | list) else v for v in r) for r in answer.rows]
    return Rows(answer.columns, rows)


def caption_of(node: NodeValue) -> str:
    names = (node[key] for key in (VERB.key, "word", "name", "id") if key in node)
    return str(next(names, ":".join(node["labels"])))


def status_of(edge: EdgeValue) -> str | None:
    """Say what a candidate or a decision makes of its `relation`. Other edges have no status."""
    if "relation" not in edge or edge["type"] not in (CANDIDATE.edge_type, DECISION.edge_type):
        return None
    if edge["type"] == DECISION.edge_type:
        return status_word(edge.get("verdict"))
    return status_word(REJECT if edge.get("curation") == REJECT else bool(edge.get("dropped")))


def status_word(value: Any) -> str:
    """Put a verdict, or whether a candidate was dropped, into one word."""
    if isinstance(value, bool):
        return "dropped" if value else "kept"
    return f"{value}ed" if value in VERDICTS else str(value)


def _cell(value: Any, prefixes: dict[str, str]) -> Cell:
    if isinstance(value, dict | list):
        parts = value if isinstance(value, list) else [value]
        has_properties = any(isinstance(part, NodeValue | EdgeValue) for part in parts)
        return Cell(_cut(_words(value)), _cut(cell_text(value)) if has_properties else "")
    if not isinstance(value, str):
        return Cell(rounded_text(value))
    if iri := next((iri for iri in prefixes if value.startswith(iri)), None):
        return Cell(_cut(prefixes[iri] + value.removeprefix(iri)))
    return Cell(_cut(value), tone=value if value in RELATIONS else RELATION_OF_EDGE.get(value))


def _words(value: Any) -> str:
    match value:
        case NodeValue():
            return caption_of(value)
        case EdgeValue():
            status = status_of(value)
            return f"{value['type']} {value['relation']}, {status}" if status else value["type"]
        case dict():
            return "; ".join(f"{key}: {_nested(item)}" for key, item in value.items())
        case list() if _is_path(value):
            return f"({_words(value[0])})" + "".join(map(_step, value[1::2], value[2::2]))
        case list():
            return ", ".join(map(_nested, value))
    return cell_text(value)


def _nested(value: Any) -> str:
    return f"[{_words(value)}]" if type(value) in (dict, list) else _words(value)


def _is_path(parts: list[Any]) -> bool:
    """Tell whether nodes and edges alternate, with each edge between its own two ends."""
    nodes, edges = parts[::2], parts[1::2]
    return (
        len(nodes) == len(edges) + 1 > 1
        and all(isinstance(node, NodeValue) for node in nodes)
        and all(
            isinstance(edge, EdgeValue) and set(edge.ends) == {before.id, after.id}
            for edge, (before, after) in zip(edges, pairwise(nodes), strict=True)
        )
    )


def _step(edge: EdgeValue, to: NodeValue) -> str:
    arrow = "-[{}]->" if edge.ends[1] == to.id else "<-[{}]-"
    return f"{arrow.format(_words(edge))}({_words(to)})"


def _cut(text: str) -> str:
    rest = len(text) - _SHOWN_LETTERS
    return text if rest <= 0 else f"{text[:_SHOWN_LETTERS]}… ({rest:,} more in the download)"
