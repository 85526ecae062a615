"""Named queries: finding one, and binding its parameters."""

import difflib
import json
import re
from collections.abc import Mapping
from typing import Any

from verbgraph.kg.base.errors import InputError, NotFoundError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma, as_typed
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.resources import Published, find_resource, resource_names
from verbgraph.lookup.lemmas import resolve_lemmas
from verbgraph.lookup.nouns import find_noun
from verbgraph.lookup.verbs import require_groups
from verbgraph.queries import LIBRARY, LOOKUPS, RULES, STEPS, Parameter, Query, Value
from verbgraph.querying.catalogue import RESOURCE, usage_of

_SUGGESTIONS = 5


def find_query(name: str) -> Query:
    if name not in LIBRARY:
        near = difflib.get_close_matches(name, LIBRARY)
        raise NotFoundError(
            f"There is no named query '{name}'.",
            f"Did you mean: {', '.join(near)}?"
            if near
            else "`verbgraph query` lists them. For your own Cypher, use `cypher=`.",
        )
    return LIBRARY[name]


def bind(
    query: Query,
    given: Mapping[str, Any],
    graph: Graph,
    published: Published,
    reporter: Reporter = SILENT,
) -> dict[str, Value]:
    """Check and convert the parameters. With no `resource`, take the largest that has the verbs."""
    declared = {parameter.name: parameter for parameter in query.parameters}
    needed = {name for name, p in declared.items() if p.default is None and name != RESOURCE}
    for names, fault in (
        (given.keys() - declared.keys(), "has no"),
        (needed - given.keys(), "needs"),
    ):
        if names:
            raise InputError(
                f"The query {query.name} {fault} parameter '{min(names)}'.",
                f"Give it: {usage_of(query)}",
            )
    values = {name: p.default for name, p in declared.items() if p.default is not None}
    values |= {name: _converted(declared[name], value) for name, value in given.items()}
    verbs = [name for name, parameter in declared.items() if parameter.kind == "verb"]
    by_kind = _by_kind(query, values)
    resources = resource_names(published, str(values[RESOURCE]) if RESOURCE in values else None)
    for name in (name for name, parameter in declared.items() if parameter.kind == "noun"):
        noun = find_noun(graph, resources, str(values[name]))
        resources, values[name] = [noun["resource"]], noun["lemma"]
    if query.about_documents:
        resources = _with_documents(graph, published, resources, by_kind.get("document"))
    resource, lemmas = next(
        iter(resolve_lemmas(graph, [str(values[v]) for v in verbs], resources, reporter).items())
    )
    require_groups(graph, resource, by_kind)
    if "resource" in by_kind:
        find_resource(published, str(by_kind["resource"]))
    return values | dict(zip(verbs, lemmas, strict=True)) | {RESOURCE: resource}


def inlined(query: Query, values: Mapping[str, Any]) -> str:
    """Return a query's text without its header, and with values in place of their parameters."""
    body = re.sub(r"\A(?:(?://|#).*\n)+", "", query.text)
    # A JSON string or number is a literal of Cypher and of SPARQL too.
    literals = {name: json.dumps(value, ensure_ascii=False) for name, value in values.items()}
    return re.sub(r"\$(\w+)", lambda use: literals.get(use[1], use[0]), body)


def require_known_filters(graph: Graph, query: Query, values: Mapping[str, Any]) -> None:
    """After a query gave no row: refuse its `pattern` or `rule` if there is no such thing."""
    pattern, rule = map(_by_kind(query, values).get, ("pattern", "rule"))
    if pattern is None and (rule is None or any(n.startswith(rule) for n in RULES | STEPS)):
        return
    resource = values[RESOURCE]
    (known,) = graph.read(LOOKUPS["filter-values"].text, resource=resource)
    if pattern is not None and known["pattern"] and pattern not in known["pattern"]:
        near = difflib.get_close_matches(pattern, known["pattern"], _SUGGESTIONS, cutoff=0)
        raise NotFoundError(
            f"No pair of {resource} matched the pattern '{pattern}'.",
            f"The nearest are: {'; '.join(near)}",
        )
    if rule is not None and not any(name.startswith(rule) for name in known["rule"]):
        raise NotFoundError(
            f"No rule's name starts with '{rule}'.",
            f"Use one of: {', '.join(sorted(known['rule']) or RULES)}.",
        )


def _by_kind(query: Query, values: Mapping[str, Any]) -> dict[str, Any]:
    return {p.kind: values[p.name] for p in query.parameters if p.kind}


def _with_documents(
    graph: Graph, published: Published, resources: list[str], document: Value | None
) -> list[str]:
    """Keep the resources that have the document. With none named, prefer those that have any."""
    if document is None:
        return sorted(resources, key=lambda r: -find_resource(published, r).documents)
    rows = graph.read("MATCH (d:Document:Verbgraph {id: $id}) RETURN d.resource AS r", id=document)
    if not (having := [resource for resource in resources if {"r": resource} in rows]):
        raise NotFoundError(
            f"There is no document '{document}' in {', '.join(resources)}.",
            "`verbgraph query documents` lists them.",
        )
    return having


def _converted(parameter: Parameter, value: Any) -> Value:
    if not isinstance(parameter.default, int):
        return (as_lemma if parameter.kind == "word" else as_typed)(str(value))
    if not (str(value).isascii() and str(value).isdigit() and len(str(value)) < 10):
        raise InputError(f"{parameter.name} cannot be '{value}'.", "Give a whole number.")
    return int(value)
