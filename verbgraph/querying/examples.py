"""A named query as an example: its texts, and values for which a resource has rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.kg.schema.verbs import CANDIDATE, RELATIONS
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, read_whole, resource_names
from verbgraph.queries import LIBRARY, LOOKUPS, SPARQL, Parameter, Query, Value
from verbgraph.querying.catalogue import RESOURCE
from verbgraph.querying.named import bind, find_query, inlined

# The parameters whose values a named query lists, in a column of the same name.
_LISTED_BY = {"cluster": "clusters", "document": "documents"}
_TRIES = 20


@dataclass(frozen=True)
class QueryExample:
    name: str
    answers: str
    parameters: list[Parameter]  # all but the resource
    values: dict[str, Value]
    cypher: str  # with the values written in, so that it runs as it is
    sparql: str | None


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


def _filled(
    graph: Graph, query: Query, values: dict[str, Value], now: Published
) -> dict[str, Value]:
    """Take the first guess that gives a row, or else the very first."""
    if not (missing := [p.name for p in query.parameters if p.name not in values]):
        return {}
    first = None
    for guess in _guesses(graph, query, missing, str(values[RESOURCE]), now):
        if all(guess.get(name) for name in missing):
            chosen = {name: guess[name] for name in missing}
            if graph.read(query.text, **{**values, **chosen, "limit": 1}):
                return chosen
            first = first or chosen
    return first or dict.fromkeys(missing, "")


def _guesses(
    graph: Graph, query: Query, missing: list[str], resource: str, now: Published
) -> Iterator[dict[str, Any]]:
    if "aspect" in missing:
        yield from ({"aspect": name} for name in ASPECT_CLASSES)
    elif "other" in missing:
        others = sorted(resource_names(now, None), key=lambda name: name == resource)
        yield from ({"other": name} for name in others)
    elif listing := _LISTED_BY.get(missing[0]):
        yield from graph.read(LIBRARY[listing].text, resource=resource, limit=_TRIES)
    else:
        every = [kind.edge_type for kind in (*RELATIONS.values(), CANDIDATE)]
        types = [name for name in every if name in query.text] or every
        pairs = graph.read(LOOKUPS["example-pairs"].text, resource=resource, types=types)
        frequent = graph.read(LIBRARY["frequent-verbs"].text, resource=resource, limit=2)
        if len(frequent) == 2:
            pairs.append({"lemma1": frequent[0]["verb"], "lemma2": frequent[1]["verb"]})
        for pair in pairs:
            yield {**pair, "lemma": pair["lemma1"], "prefix": pair["lemma1"][:2]}
