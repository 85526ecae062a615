"""Turning the faults that a worker reports into errors with a cause and a remedy."""

import re
from pathlib import Path

from verbgraph.kg.base.errors import InputError, MediaTypeError
from verbgraph.kg.base.limits import Limits
from verbgraph.kg.sparql.formats import GRAPH_TYPES, RESULT_TYPES

_POSITION = re.compile(r"error at (\d+):(\d+)")
_LETTER_RANGES = re.compile(r",? \['.*", re.DOTALL)
_QUOTED_LETTERS = 40


def explained(fault: str, detail: str, text: str, limits: Limits, store: Path) -> InputError:
    match fault:
        case "rows":
            return limits.too_many_rows()
        case "bytes":
            return limits.too_many_bytes()
        case "syntax":
            return InputError(
                f"The query is not valid SPARQL: {_located(detail, text)}",
                "Correct it; `verbgraph ontology` lists the terms. Only reading queries run.",
            )
        case "service":
            return InputError(
                f"The query is not valid SPARQL, or uses SERVICE: {_located(detail, text)}",
                "Correct it there. SERVICE is refused, since it would reach another host.",
            )
        case "from":
            return InputError(
                "The query names a graph that is not its resource's, or a named graph.",
                "Leave out FROM and FROM NAMED. A query reads one resource, as its default graph.",
            )
        case "form":
            types = RESULT_TYPES if detail == "results" else GRAPH_TYPES
            return MediaTypeError(
                "This query's answer cannot be written in any format that was asked for.",
                f"Accept one of: {', '.join(types)}.",
            )
        case "xml":
            return MediaTypeError(
                "The answer has a control character, which XML cannot hold.",
                "Accept another format, such as application/json.",
            )
    return InputError(
        f"The query failed: {detail}",
        f"Correct the query. If no query works, delete {store.parent}; it is made again.",
    )


def _located(message: str, text: str) -> str:
    """Drop the parser's list of every letter it would take, and quote what it had just read."""
    message = _LETTER_RANGES.sub(" …", message)
    if not (position := _POSITION.match(message)):
        return message
    line, column = map(int, position.groups())
    before = "".join(text.split("\n")[line - 1 : line])[: column - 1][-_QUOTED_LETTERS:].strip()
    return f"{message}, after `{before}`" if before else message
