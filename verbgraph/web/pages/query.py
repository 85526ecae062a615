"""The query page: Cypher or SPARQL, named or one's own, as a table, a graph or a download."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from fastapi import APIRouter, Request, Response

import verbgraph
from verbgraph.querying.drawing import drawing_of
from verbgraph.querying.examples import easiest_first
from verbgraph.querying.table import table_of
from verbgraph.web.downloads import rows_download
from verbgraph.web.failures import RefusedError, require_offered, status_of
from verbgraph.web.query_runner import Queries, queries_of
from verbgraph.web.rendering import link, render

router = APIRouter()

_LANGUAGES = {"cypher": "Cypher", "sparql": "SPARQL"}
_STARTERS = {
    "cypher": "MATCH (a:Verb {resource: $resource})-[edge:OPPOSITE_OF]->(b)\n"
    "RETURN a, edge, b\nLIMIT 25",
    "sparql": "SELECT ?verb ?opposite {\n"
    "  [] vg:oppositeOf/vg:lemma ?opposite ; vg:lemma ?verb\n}\nLIMIT 25",
}
_OWN_FIELDS = ("language", "resource", "named", "text", "format", "decimal", "view")


@dataclass
class QueryForm(verbgraph.Reporter):
    """What the form holds. It also gathers the notes that running it brings."""

    language: str
    resource: str
    text: str
    example: verbgraph.QueryExample | None
    notes: list[str] = field(default_factory=list)

    def note(self, message: str) -> None:
        self.notes.append(message)

    @property
    def parameters(self) -> dict[str, Any]:
        values = self.example.values if self.example else {}
        return {name: value for name, value in values.items() if name != "resource"}

    def link(self, **changes: Any) -> str:
        query = {"named": self.example.name} if self.example else {"text": self.text}
        fields = {"language": self.language, "resource": self.resource, **query, **self.parameters}
        return link("/query", **fields | changes)


@router.get("/query")
async def query(request: Request) -> Response:
    return await queries_of(request).run(_page, request, dict(request.query_params))


def _page(request: Request, fields: Mapping[str, str]) -> Response:
    queries = queries_of(request)
    resources = sorted(verbgraph.resources(), key=lambda resource: -resource.relations)
    if not resources:
        return render(request, "query.html", resources=[])
    shown: dict[str, Any] = {"answer": None, "error": None}
    asked = _read_form(fields, fields.get("resource") or resources[0].name)

    def run() -> verbgraph.Rows:
        # To Cypher, a resource that was dropped would only be one without rows.
        require_offered("resource", asked.resource, [resource.name for resource in resources])
        return _run(queries, asked)

    if "format" in fields:
        return rows_download(request, run(), fields.get("named") or "query")
    if asked.example or asked.text:
        try:
            began = time.monotonic()
            shown["answer"] = answer = run()
            shown["seconds"] = time.monotonic() - began
            shown["drawing"] = drawing_of(answer, asked.resource, asked.example)
            shown["table"] = table_of(answer, asked.resource)
        except (verbgraph.InputError, RefusedError) as error:
            shown |= {"answer": None, "error": error}
    return render(
        request,
        "query.html",
        status_of(shown["error"]) if shown["error"] else 200,
        asked=asked,
        view=fields.get("view"),
        resources=resources,
        examples=[q for q in easiest_first() if q.sparql or asked.language == "cypher"],
        languages=_LANGUAGES,
        starters=_STARTERS,
        limits=queries.limits,
        prefixes=queries.endpoint.prefixes,
        **shown,
    )


def _read_form(fields: Mapping[str, str], resource: str) -> QueryForm:
    language = fields.get("language", "cypher")
    require_offered("language", language, _LANGUAGES)
    if not fields.get("named"):
        return QueryForm(language, resource, fields.get("text", "").replace("\r\n", "\n"), None)
    # An empty field asks for an example value.
    given = {name: value for name, value in fields.items() if value and name not in _OWN_FIELDS}
    example = verbgraph.query_example(fields["named"], {**given, "resource": resource})
    text = example.sparql if language == "sparql" else example.cypher_for_any_resource
    return QueryForm(language, resource, text or "", example)


def _run(queries: Queries, asked: QueryForm) -> verbgraph.Rows:
    limits, example = asdict(queries.limits), asked.example
    if missing := [p for p in (example.parameters if example else ()) if _is_open(p, asked)]:
        raise verbgraph.InputError(
            f"{asked.resource} has nothing to show this query on.",
            f"Give `{missing[0].name}` yourself, or choose another resource.",
        )
    if asked.language == "sparql":
        with queries.endpoint.session(asked.resource) as session:
            text = example.name if example else asked.text
            return session.query(text, asked.parameters, reporter=asked, **limits)
    values = {**asked.parameters, "resource": asked.resource}
    if example:
        return verbgraph.query(example.name, values, reporter=asked, **limits)
    return verbgraph.query(None, values, cypher=asked.text, reporter=asked, **limits)


def _is_open(parameter: Any, asked: QueryForm) -> bool:
    return parameter.default is None and asked.parameters[parameter.name] == ""
