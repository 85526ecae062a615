"""Answers a JSON request on each line of stdin. Run as a script, it imports only Oxigraph."""

import faulthandler
import json
import re
import sys
from itertools import islice
from typing import Any

import pyoxigraph as ox

_MEMORY_BYTES = 4 << 30
_XSD = "http://www.w3.org/2001/XMLSchema#"
_NUMBERS = {_XSD + "integer": int, _XSD + "decimal": float, _XSD + "double": float}
_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([46][1-9a-fA-F]|[57][0-9aA])")


def answer(store: ox.Store, text: str, prefixes: dict[str, str], max_rows: int) -> dict[str, Any]:
    if fault := fault_without_service(text, prefixes):
        return {
            "error": f"The query is not valid SPARQL, or uses SERVICE: {fault[:300]}",
            "remedy": "Correct it there. SERVICE is refused, since it would reach another host.",
        }
    results = store.query(text, prefixes=prefixes)
    if isinstance(results, ox.QueryBoolean):
        return {"columns": ["answer"], "rows": [[bool(results)]]}
    columns = ["subject", "predicate", "object"]
    if isinstance(results, ox.QuerySolutions):
        columns = [variable.value for variable in results.variables]
    rows = [[plain(term) for term in row] for row in islice(results, max_rows + 1)]
    if len(rows) > max_rows:
        return {
            "error": f"The query returns more than {max_rows:,} rows.",
            "remedy": "Add a LIMIT, or raise --max-rows.",
        }
    return {"columns": columns, "rows": rows}


def fault_without_service(text: str, prefixes: dict[str, str]) -> str | None:
    """Let the real parser decide whether any "service" in the text is the keyword.

    Misspelt, it still parses in a string, an IRI, a comment or a name, but not as a keyword.
    """
    unescaped = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), text)
    misspelt, found = re.subn("(?i)(?<=servic)e", "q", unescaped)
    if found:
        try:
            ox.Store().query(misspelt, prefixes=prefixes)
        except SyntaxError as error:
            return error.msg
    return None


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


def serve(folder: str) -> None:
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (min(_MEMORY_BYTES, hard % 2**64), hard))
    store = None
    for line in sys.stdin:
        request = json.loads(line)
        # This watchdog needs no interpreter lock, and works even if our parent has died.
        faulthandler.dump_traceback_later(request.pop("timeout"), exit=True)
        try:
            store = store if store is not None else ox.Store.read_only(folder)
            reply = answer(store, **request)
        except SyntaxError as error:
            reply = {"error": f"The query is not valid SPARQL: {error.msg[:300]}"}
        except (OSError, RuntimeError, ValueError) as error:
            remedy = f"If the query is sound, delete the folder above {folder}; it is made again."
            reply = {"error": f"The query failed: {error}", "remedy": remedy}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
