"""Answers a JSON request on each line of stdin with a line of JSON and the bytes that it counts.

Run as a script, it imports only Oxigraph.
"""

import faulthandler
import io
import json
import re
import sys
from bisect import bisect_left
from itertools import accumulate, islice
from typing import Any

import pyoxigraph as ox

_MEMORY_BYTES = 4 << 30
_XSD = "http://www.w3.org/2001/XMLSchema#"
_NUMBERS = {_XSD + "integer": int, _XSD + "decimal": float, _XSD + "double": float}
_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([46][1-9a-fA-F]|[57][0-9aA])")
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
_SERVICE = re.compile(r"""(?i)(?<![\w?$:/"'])service(?![\w:])""")
_TOKEN = re.compile(
    r"""\#.*|[{}(),;]|(?:'{3}(?s:.*?)'{3}|"{3}(?s:.*?)"{3}|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"
    |<[^<>"{}\s]*>|\\.|[^\s{}(),;\#])+""",
    re.VERBOSE,
)
_TOKEN_GAP = " " * 20 + "\n"  # wider than the longest keyword

Request = dict[str, Any]
Results = ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples


class RefusalError(Exception):
    """Holds the name of a fault, which the engine puts into words, and a detail that JSON holds."""


class Capped(io.BytesIO):
    """Stops its writer at a number of bytes, or of lines."""

    def __init__(self, most_bytes: int, most_lines: float = float("inf")) -> None:
        super().__init__()
        self._most_bytes, self._lines_left = most_bytes, most_lines

    def write(self, data: Any) -> int:
        self._lines_left -= data.count(b"\n")
        if self._lines_left < 0:
            raise RefusalError("rows", "")
        if self.tell() + len(data) > self._most_bytes:
            raise RefusalError("bytes", "")
        return super().write(data)


def evaluated(store: ox.Store, request: Request) -> Results:
    """Run the query, unless it uses SERVICE, or FROM with a graph that is not the store's.

    The real parser decides whether either word is a keyword. Misspelt, a word still parses in a
    string, an IRI, a comment or a name, but not as a keyword.
    """
    text = request["text"]
    names = {"prefixes": request["prefixes"], "base_iri": request["graph"]}
    probe = without_service(text)
    if probe != text and syntax_fault(probe, names):
        raise RefusalError("syntax", first_wrong_token(text, names))
    try:
        results = store.query(text, default_graph=ox.DefaultGraph(), **names)
    except SyntaxError:
        raise RefusalError("syntax", first_wrong_token(text, names)) from None
    probe = re.sub(rf"(?i:from)\s*<{re.escape(request['graph'])}?>", " ", unescaped(probe))
    probe, found = re.subn("(?i)(?<=fro)(?<![:?$]fro)m", "q", probe)
    if found and not request.get("ignore_from") and syntax_fault(probe, names):
        raise RefusalError("from", "")
    return results


def unescaped(text: str) -> str:
    return _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), text)


def without_service(text: str) -> str:
    """Misspell each SERVICE. A text that has none stays as it is, escapes and all."""
    probe, found = re.subn("(?i)(?<=servic)e", "q", unescaped(text))
    return probe if found else text


def first_wrong_token(text: str, names: dict[str, Any]) -> dict[str, Any]:
    """Find where a query goes wrong, and whether a full stop before that place would mend it.

    The parser reports the furthest letter that it read while it tried keywords, which can be some
    tokens too far. With each token on a wide line of its own, that letter is on the right line.
    """
    tokens = [token for token in _TOKEN.finditer(text) if not token[0].startswith("#")]
    words = [token[0] for token in tokens]

    def attempt(words: list[str]) -> tuple[float, str]:
        message = syntax_fault(without_service("".join(w + _TOKEN_GAP for w in words)), names)
        if not (position := re.match(r"error at (\d+)", message or "")):
            return float("inf"), message or ""
        last_lines = list(accumulate(word.count("\n") + 1 for word in words))
        return bisect_left(last_lines, int(position[1])), position.string

    reached, message = attempt(words)
    at = int(min(reached, len(words)))
    return {
        "message": message,
        "span": tokens[at].span() if at < len(words) else None,
        "service": any(_SERVICE.search(unescaped(word)) for word in words[at : at + 1]),
        "lacks_stop": attempt([*words[:at], ".", *words[at:]])[0] > at + 2,
    }


def syntax_fault(text: str, names: dict[str, Any]) -> str | None:
    try:
        ox.Store().query(text, **names)
    except SyntaxError as error:
        return error.msg
    return None


def as_rows(results: Results, request: Request) -> tuple[dict[str, Any], bytes]:
    if isinstance(results, ox.QueryBoolean):
        return {"columns": ["answer"]}, json.dumps([[bool(results)]]).encode()
    columns = ["subject", "predicate", "object"]
    if isinstance(results, ox.QuerySolutions):
        columns = [variable.value for variable in results.variables]
    rows = [[plain(term) for term in row] for row in taken(results, request["max_rows"])]
    (body := Capped(request["max_bytes"])).write(json.dumps(rows, ensure_ascii=False).encode())
    return {"columns": columns}, body.getvalue()


def as_document(results: Results, request: Request) -> tuple[dict[str, Any], bytes]:
    form = "graph" if isinstance(results, ox.QueryTriples) else "results"
    if not request["offers"][form]:
        raise RefusalError("form", form)
    media_type, syntax = request["offers"][form]
    body = Capped(request["max_bytes"])
    if isinstance(results, ox.QueryTriples):
        triples = taken(results, request["max_rows"])
        ox.serialize(triples, body, getattr(ox.RdfFormat, syntax), prefixes=request["prefixes"])
    else:
        if isinstance(results, ox.QuerySolutions):
            # Solutions can be read only once, so they are counted as lines of lossless TSV.
            lines = Capped(request["max_bytes"], request["max_rows"] + 1)
            results.serialize(lines, ox.QueryResultsFormat.TSV)
            results = ox.parse_query_results(lines.getvalue(), ox.QueryResultsFormat.TSV)
        results.serialize(body, getattr(ox.QueryResultsFormat, syntax))
    if syntax.endswith("XML") and _NOT_XML.search(body.getvalue()):
        raise RefusalError("xml", "")
    return {"media_type": media_type}, body.getvalue()


def taken(results: ox.QuerySolutions | ox.QueryTriples, max_rows: int) -> list[Any]:
    if len(rows := list(islice(results, max_rows + 1))) > max_rows:
        raise RefusalError("rows", "")
    return rows


def plain(term: Any) -> Any:
    if not isinstance(term, ox.Literal):
        return None if term is None else getattr(term, "value", str(term))
    datatype = term.datatype.value
    if datatype == _XSD + "boolean":
        return term.value in ("true", "1")
    try:
        return _NUMBERS.get(datatype, str)(term.value)
    except ValueError:
        return term.value


def serve() -> None:
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (min(_MEMORY_BYTES, hard % 2**64), hard))
    folder, store = None, ox.Store()
    for line in sys.stdin:
        request, body = json.loads(line), b""
        # This watchdog needs no interpreter lock, and works even if our parent has died.
        faulthandler.dump_traceback_later(request["timeout"], exit=True)
        try:
            if (asked := request["store"]) != folder:
                folder, store = asked, ox.Store.read_only(asked) if asked else ox.Store()
            write = as_document if "offers" in request else as_rows
            results = evaluated(store, request)
            head, body = ({}, b"") if "check_only" in request else write(results, request)
            del results  # it would keep a replaced store open
        except RefusalError as refusal:
            head = {"fault": refusal.args[0], "detail": refusal.args[1]}
        except (OSError, RuntimeError, ValueError) as error:
            head = {"fault": "failure", "detail": str(error)}
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.writelines(
            [json.dumps(head | {"bytes": len(body)}).encode(), b"\n", body]
        )
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
