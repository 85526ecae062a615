"""Running a user's Cypher so that it changes nothing and reaches no file or host."""

import re
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from threading import Thread
from typing import Any

import neo4j
from neo4j.exceptions import BrokenRecordError, ClientError, Neo4jError
from neo4j.graph import Node, Path, Relationship

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.limits import Limits
from verbgraph.kg.store.connection import Graph, pinned
from verbgraph.kg.store.stuck_queries import TIMEOUT_KEY

# A procedure that counts as a read may still fetch a URL or end a connection.
_SAFE_PROCEDURES = (
    "db.labels(",
    "db.relationshipTypes(",
    "db.propertyKeys(",
    "db.schema.",
    "db.index.fulltext.query",
    "dbms.components(",
)
_POSITION = re.compile(r" \(line \d+, column \d+ \(offset: \d+\)\)")
_READ_ONLY = "`query` only reads the graph. `verbgraph db status` tells how to connect a driver."
_GRACE_SECONDS = 0.5

Answer = tuple[list[str], list[tuple[Any, ...]]]


class NodeValue(dict[str, Any]):
    """A node's labels and properties. Its element id lets a drawing join it to its edges."""

    id: str


class EdgeValue(dict[str, Any]):
    """An edge's type and properties."""

    id: str
    ends: tuple[str, ...]  # the element ids of its source and its target


def run_read_only(
    graph: Graph, cypher: str, parameters: Mapping[str, Any], limits: Limits, began: float
) -> Answer:
    """Return a query's columns and rows, with nodes, edges and paths as plain values.

    Its time counts from `began`, by the monotonic clock, so that a second attempt gets no more.
    """
    if not cypher.strip():
        raise InputError("The query is empty.", "Try: MATCH (v:Verb) RETURN v.lemma LIMIT 10")
    if cypher.split()[0].upper() in ("EXPLAIN", "PROFILE"):
        raise InputError(
            "`query` shows rows, not plans.", "Use Neo4j Browser: see `verbgraph db status`."
        )
    if (seconds := began + limits.timeout - time.monotonic()) <= 0:
        raise limits.out_of()
    outcome: Future[Answer] = Future()

    def run() -> None:
        try:
            outcome.set_result(_run(graph, cypher, parameters, limits, seconds))
        except Exception as error:
            outcome.set_exception(error)

    # Neo4j ends a query only between rows, so one endless expression would keep its caller waiting.
    Thread(target=run, daemon=True).start()
    try:
        return outcome.result(seconds + _GRACE_SECONDS)
    except TimeoutError:
        raise limits.out_of() from None


def _run(
    graph: Graph, cypher: str, parameters: Mapping[str, Any], limits: Limits, seconds: float
) -> Answer:
    try:
        with (
            graph.session(neo4j.READ_ACCESS) as session,
            session.begin_transaction({TIMEOUT_KEY: seconds * 1000}, seconds) as transaction,
        ):
            _vet(transaction.run(f"EXPLAIN\n{pinned(cypher)}", dict(parameters)).consume())
            result = transaction.run(pinned(cypher), dict(parameters))
            return list(result.keys()), _taken(result, limits)
    except (BrokenRecordError, RecursionError) as error:
        raise InputError(
            "The answer has a value that cannot be read, such as a date after the year 9999 or "
            "lists within hundreds of lists.",
            "Return something flatter, or use toString().",
        ) from error
    except Neo4jError as error:
        code = error.code or ""
        if "TimedOut" in code or "Memory" in code:
            raise limits.out_of("the server's memory" if "Memory" in code else None) from error
        if isinstance(error, ClientError) or ".Statement." in code:
            remedy = "Correct it. `CALL db.labels()` and `CALL db.propertyKeys()` list the names."
            # The position would count our own lines; the excerpt under it shows the place.
            message = _POSITION.sub("", error.message or code)
            raise InputError(f"Neo4j refused the query: {message}", remedy) from error
        raise


def _taken(result: neo4j.Result, limits: Limits) -> list[tuple[Any, ...]]:
    rows: list[tuple[Any, ...]] = []
    size = 0
    for record in result:
        rows.append(tuple(map(_plain, record)))
        size += len(repr(rows[-1]))
        if len(rows) > limits.max_rows:
            raise limits.too_many_rows()
        if size > limits.max_bytes:
            raise limits.too_many_bytes()
    return rows


def _vet(explained: neo4j.ResultSummary) -> None:
    """Judge a query by its plan: its text can hide anything in a string or a comment."""
    if explained.query_type != "r" or explained.plan is None:
        raise InputError("The query would change the graph or administer the server.", _READ_ONLY)
    for step in _steps(explained.plan):
        operator, details = step["operatorType"], step.get("args", {}).get("Details", "")
        if operator.startswith("LoadCSV"):
            raise InputError("The query would read a file or a host with LOAD CSV.", _READ_ONLY)
        if operator.startswith("Terminate") or "@system" in operator:
            raise InputError("The query would administer the server.", _READ_ONLY)
        if operator.startswith("ProcedureCall") and not details.startswith(_SAFE_PROCEDURES):
            raise InputError(f"The query calls {details.partition('(')[0]}.", _READ_ONLY)


def _steps(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from _steps(child)


def _with_properties(key: str, value: Any, entity: Node | Relationship) -> dict[str, Any]:
    """A property named like `key`, such as a temporal link's `type`, becomes `type_property`."""
    renamed = {f"{k}_property" if k == key else k: _plain(v) for k, v in entity.items()}
    return {key: value, **renamed}


def _plain(value: Any) -> Any:
    match value:
        case str() | int() | float() | None:
            return value
        case Node():
            node = NodeValue(_with_properties("labels", sorted(value.labels), value))
            node.id = value.element_id
            return node
        case Relationship():
            edge = EdgeValue(_with_properties("type", value.type, value))
            edge.id = value.element_id
            edge.ends = tuple(end.element_id for end in value.nodes if end is not None)
            return edge
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
        case _:
            return str(value)
