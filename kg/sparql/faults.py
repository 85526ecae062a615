"""Turning the faults that a worker reports into errors with a cause and a remedy."""

import re
from pathlib import Path
from typing import Any

from verbgraph.kg.base.errors import InputError, MediaTypeError
from verbgraph.kg.base.limits import Limits
from verbgraph.kg.sparql.formats import GRAPH_TYPES, RESULT_TYPES

_UPDATES = ("INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH")
# Among the signs and keywords that it expected, the parser names some broken rules in a sentence.
_RULE = re.compile(r"(?:of|,|expected) ([A-Z]\w* [\w *()]{15,})")
_QUOTED_LETTERS = 40  # on each side of the mark


def explained(fault: str, detail: Any, text: str, limits: Limits, store: Path | None) -> InputError:
    match fault:
        case "rows":
            return limits.too_many_rows()
        case "bytes":
            return limits.too_many_bytes()
        case "syntax":
            return _syntax_error(text, **detail)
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
    otherwise = f" If no query works, delete {store.parent}; it is made again." if store else ""
    return InputError(f"The query failed: {detail}", f"Correct the query.{otherwise}")


def _syntax_error(
    text: str, message: str, span: list[int] | None, lacks_stop: bool, service: bool
) -> InputError:
    start, end = span or (len(text.rstrip()),) * 2
    word = text[start:end]
    # The parser expects CONSTRUCT where a query's first keyword belongs.
    at_start = "CONSTRUCT" in message
    if at_start and word.upper() in _UPDATES:
        return InputError(
            f"The query would change the graph with {word.upper()}, and SPARQL here only reads.",
            "To change a relation, use `verbgraph curate`.",
        )
    if service:
        return InputError(
            "The query uses SERVICE, which would reach another host.",
            "Leave it out. A query reads one resource.",
        )
    if at_start:
        advice = "Start the query with SELECT, ASK, CONSTRUCT or DESCRIBE."
    elif "Prefix not found" in message and ":" in word:
        advice = "Declare this prefix with PREFIX, or use one of the export's, such as vg:."
    elif lacks_stop:
        advice = "A full stop is missing before the mark. It must stand between two triples."
    elif rule := _RULE.search(message):
        advice = f"{rule[1].strip()}."
    elif not span:
        advice = "The query ends too early. Check that each bracket is closed."
    elif word.count('"') % 2 or word.count("'") % 2:
        advice = "A quotation mark is not closed."
    else:
        advice = (
            "The marked part cannot stand there. A variable starts with ?, text has straight "
            "quotation marks, and `verbgraph ontology` lists the terms."
        )
    line = text.count("\n", 0, start) + 1
    excerpt = _marked_line(text, start, end)
    return InputError(f"The query is not valid SPARQL, in line {line}:\n{excerpt}", advice)


def _marked_line(text: str, start: int, end: int) -> str:
    before = text[:start].rpartition("\n")[2].replace("\t", " ")
    if len(before) > _QUOTED_LETTERS:
        before = "…" + before[-_QUOTED_LETTERS:]
    after = text[start:].partition("\n")[0].rstrip()[:_QUOTED_LETTERS]
    return f"{before}{after}\n{' ' * len(before)}{'^' * max(1, len(after[: end - start]))}"
