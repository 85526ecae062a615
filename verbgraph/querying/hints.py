"""Why a query that found nothing may be misspelt. Neither language calls that an error."""

import difflib
import re
from collections.abc import Collection, Iterator

from verbgraph.kg.base.errors import use_one_of
from verbgraph.kg.store.connection import Graph
from verbgraph.queries import LOOKUPS

_CYPHER_TEXT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|//.*|/\*(?s:.*?)\*/""")
_CYPHER_NAMES = {
    "label": r"\(\s*\w*\s*:\s*(\w+)",
    "edge type": r"\[\s*\w*\s*:\s*(\w+)",
    # After a variable, unless it is a function's namespace; or in the map of a node or an edge.
    "property": r"(?<![\w.$])[A-Za-z]\w*\.([A-Za-z]\w*)\b(?![.(])|:\s*\w+\s*\{\s*(\w+)\s*:",
}
_TERM = re.compile(r"\bvg:\w+")


def cypher_hints(graph: Graph, cypher: str) -> Iterator[str]:
    (known,) = graph.read(LOOKUPS["names-in-use"].text)
    code = _CYPHER_TEXT.sub("''", cypher)
    for kind, pattern in _CYPHER_NAMES.items():
        for name in sorted({use[use.lastindex or 0] for use in re.finditer(pattern, code)}):
            if name not in known[kind]:
                yield _hint(
                    f"The graph has no {kind} {name}.",
                    name,
                    known[kind],
                    use_one_of(sorted(known[kind])),
                )


def sparql_hints(text: str) -> Iterator[str]:
    if used := set(_TERM.findall(text)):
        from verbgraph.exports.rdf.ontology import ontology

        known = set(_TERM.findall(ontology()))
        for term in sorted(used - known):
            yield _hint(
                f"The ontology has no term {term}.",
                term,
                known,
                "`verbgraph ontology` lists the terms.",
            )


def _hint(fault: str, name: str, known: Collection[str], otherwise: str) -> str:
    spellings = {each.lower(): each for each in sorted(known)}
    near = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.75)
    return f"{fault} Did you mean {spellings[near[0]]}?" if near else f"{fault} {otherwise}"
