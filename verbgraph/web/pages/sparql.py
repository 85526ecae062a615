"""The query operation of the SPARQL 1.1 Protocol."""

from dataclasses import asdict
from urllib.parse import parse_qs, quote

import mimeparse
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

import verbgraph
from verbgraph.querying.service_description import DESCRIPTION_TYPES, service_description
from verbgraph.web.failures import RefusedError, wants_page
from verbgraph.web.query_runner import Queries, queries_of
from verbgraph.web.rendering import link

router = APIRouter()

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_UPDATE = "application/sparql-update"
_METHODS = ["GET", "HEAD", "POST"]

Fields = dict[str, list[str]]


# A redirect from the address with a last slash would lose a token in the query.
@router.api_route("/sparql", methods=_METHODS)
@router.api_route("/sparql/", methods=_METHODS)
@router.api_route("/sparql/{name}", methods=_METHODS)
@router.api_route("/sparql/{name}/", methods=_METHODS)
async def sparql(request: Request) -> Response:
    fields = await _fields(request)
    if "update" in fields:
        raise _read_only()
    if "named-graph-uri" in fields:
        raise RefusedError(
            400,
            "This service has no named graphs.",
            "Leave out named-graph-uri. To choose a resource, use /sparql/NAME.",
        )
    named = {*request.path_params.values(), *fields.get("resource", ())}
    if len(named) > 1:
        raise RefusedError(400, "A query reads one resource.", "Name one, as /sparql/NAME.")
    resource = named.pop() if named else None
    queries = queries_of(request)
    if request.method != "POST" and fields.keys() <= {"resource"}:
        return await queries.run(_describe, request, resource)
    if len(fields.get("query", ())) != 1:
        raise RefusedError(
            400,
            f"The request has {len(fields.get('query', ())) or 'no'} queries.",
            f"Send one, as the parameter `query` or as a POST of {_DIRECT}.",
        )
    try:
        return await queries.run(_answer, queries, request, fields, resource)
    except verbgraph.MediaTypeError as error:
        raise RefusedError(406, error.cause, error.remedy) from error
    except verbgraph.LimitError as error:
        raise RefusedError(422, error.cause, error.remedy) from error


def _answer(queries: Queries, request: Request, fields: Fields, resource: str | None) -> Response:
    answer = queries.endpoint.answer(
        fields["query"][0],
        _media_types(request, queries.endpoint.media_types),
        resource=resource,
        # Some clients always send this parameter, empty.
        default_graphs=[iri for iri in fields.get("default-graph-uri", ()) if iri],
        **asdict(queries.limits),
    )
    headers = {"vary": "Accept", "verbgraph-release": f"{quote(answer.resource)}@{answer.release}"}
    return Response(answer.body, headers=headers, media_type=answer.media_type)


def _describe(request: Request, resource: str | None) -> Response:
    if wants_page(request):
        return RedirectResponse(link("/query", language="sparql", resource=resource), 303)
    media_type = _media_types(request, DESCRIPTION_TYPES)[0]
    address = f"{request.base_url}sparql"
    body = service_description(address, resource, media_type)
    return Response(body, headers={"vary": "Accept"}, media_type=media_type)


def _media_types(request: Request, offered: tuple[str, ...]) -> list[str]:
    """Return the offers that the client takes: by q-value, then the more exact match, then ours."""
    accept = ",".join(request.headers.getlist("accept")).lower()
    try:
        parts = [part for part in accept.split(",") if part.strip()] or ["*/*"]
        ranges = [mimeparse.parse_media_range(part) for part in parts]
    except ValueError as error:
        raise RefusedError(
            400, "The Accept header is malformed.", "Write it as: text/csv, */*;q=0.5"
        ) from error
    ranks = {name: mimeparse.quality_and_fitness_parsed(name, ranges) for name in offered}
    if not (types := [name for name in ranks if ranks[name][0]]):
        raise RefusedError(
            406, "None of the accepted formats is offered.", f"Accept one of: {', '.join(offered)}."
        )
    return sorted(types, key=ranks.__getitem__, reverse=True)


async def _fields(request: Request) -> Fields:
    """Gather the parameters of the URL and of the body. A direct POST's body is a `query`."""
    encoded: list[bytes] = [request.scope["query_string"]]
    direct: list[bytes] = []
    if request.method == "POST":
        media_type, _, options = request.headers.get("content-type", "").lower().partition(";")
        if media_type.strip() == _UPDATE:
            raise _read_only()
        charset = options.partition("charset=")[2].partition(";")[0].strip(' "')
        if media_type.strip() not in (_FORM, _DIRECT) or charset not in ("", "utf-8", "utf8"):
            raise RefusedError(
                415,
                "The request's Content-Type is missing, or is not one that holds a query.",
                f"Send {_DIRECT} or {_FORM}, in UTF-8.",
            )
        (encoded if media_type.strip() == _FORM else direct).append(await request.body())
    try:
        fields = parse_qs(b"&".join(encoded).decode(), keep_blank_values=True, errors="strict")
        for body in direct:
            fields.setdefault("query", []).append(body.decode())
    except UnicodeDecodeError as error:
        raise RefusedError(400, "The request is not UTF-8.", "Save the query as UTF-8.") from error
    if "query" in fields:
        fields["query"] = [text.removeprefix("\N{BOM}") for text in fields["query"]]
    if not any(fields.get("named-graph-uri", ())):
        fields.pop("named-graph-uri", None)
    return fields


def _read_only() -> RefusedError:
    return RefusedError(
        403, "This service only reads.", "To change a relation, use `verbgraph curate`."
    )
