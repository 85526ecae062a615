"""A named query as an example: its texts, and values for which a resource has rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.kg.schema.verbs import CANDIDATE, RELATIONS
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, resource_names
from verbgraph.queries import LIBRARY, LOOKUPS, SPARQL, Parameter, Query, Value
from verbgraph.querying.catalogue import RESOURCE, named_queries
from verbgraph.querying.named import bind, find_query, inlined
from verbgraph.release.reading import read_whole
from verbgraph.results import NamedQuery

# The kinds of parameter whose values a named query lists, in a column of the kind's name.
_LISTED_BY = {"cluster": "clusters", "noun": "nouns", "document": "documents", "word": "collocates"}
_TRIES = 20


@dataclass(frozen=True)
class QueryExample:
    name: str
    answers: str
    parameters: list[Parameter]  # all but the resource
    values: dict[str, Value]
    cypher: str  # with the values written in, so that it runs as it is
    sparql: str | None

    @property
    def cypher_for_any_resource(self) -> str:
        """Like `cypher`, but `$resource` is still a parameter."""
        return inlined(LIBRARY[self.name], {p.name: self.values[p.name] for p in self.parameters})


def query_example(named: str, parameters: Mapping[str, Any] | None = None) -> QueryExample:
    """Fill in what `parameters` leaves open. Where the resource has nothing that fits, give ""."""
    query, given = find_query(named), dict(parameters or {})

    def read(now: Published) -> dict[str, Value]:
        names = resource_names(now, given.get(RESOURCE))
        values = {p.name: p.default for p in query.parameters if p.default is not None}
        values |= {RESOURCE: names[0], **given}
        values |= _filled(graph, query, values, now)
        try:
            return bind(query, values, graph, now)
        except NotFoundError:
            return values  # running it says which value is wrong

    with connect() as graph:
        values = read_whole(graph, read)
    return QueryExample(
        query.name,
        query.summary,
        [parameter for parameter in query.parameters if parameter.name != RESOURCE],
        values,
        inlined(query, values),
        inlined(SPARQL[named], values) if named in SPARQL else None,
    )


def easiest_first() -> list[NamedQuery]:
    """List the named queries, starting with those about a single verb."""

    def verbs(named: NamedQuery) -> int:
        return sum(parameter.kind == "verb" for parameter in LIBRARY[named.name].parameters)

    return sorted(named_queries(), key=lambda named: verbs(named) != 1)


def _filled(
    graph: Graph, query: Query, values: dict[str, Value], now: Published
) -> dict[str, Value]:
    """Take the first guess that gives a row, or else the very first."""
    if not (missing := [p for p in query.parameters if p.name not in values]):
        return {}
    first = None
    for guess in _guesses(graph, query, missing[0].kind, str(values[RESOURCE]), now):
        unused = {kind: iter(options) for kind, options in guess.items()}
        chosen: dict[str, Value] = {
            p.name: next(unused[p.kind], "") if p.kind in unused else "" for p in missing
        }
        if all(chosen.values()):
            if graph.read(query.text, **{**values, **chosen, "limit": 1}):
                return chosen
            first = first or chosen
    return first or {p.name: "" for p in missing}


def _guesses(
    graph: Graph, query: Query, kind: str | None, resource: str, now: Published
) -> Iterator[dict[str, list[str]]]:
    """Yield values that may go together, by their kind of parameter."""
    if kind == "aspect":
        yield from ({kind: [name]} for name in ASPECT_CLASSES)
    elif kind == "resource":
        others = sorted(resource_names(now, None), key=lambda name: name == resource)
        yield from ({kind: [name]} for name in others)
    elif kind in _LISTED_BY:
        listed = graph.read(LIBRARY[_LISTED_BY[kind]].text, resource=resource, limit=_TRIES)
        yield from ({kind: [row[kind]]} for row in listed)
    else:
        every = [edge.edge_type for edge in (*RELATIONS.values(), CANDIDATE)]
        types = [type for _, type, *_ in query.edges if type in every] or every
        pairs = graph.read(LOOKUPS["example-pairs"].text, resource=resource, types=types)
        frequent = graph.read(LIBRARY["frequent-verbs"].text, resource=resource, limit=2)
        for pair in pairs:
            verbs = [pair["lemma1"], pair["lemma2"]]
            yield {"verb": verbs, "prefix": [verbs[0][:2]], "pattern": [pair["pattern"]]}
        if len(verbs := [row["verb"] for row in frequent]) == 2:
            yield {"verb": verbs, "prefix": [verbs[0][:2]]}
