"""Answering a failure with its cause and remedy: a page for a browser, JSON for a program."""

from collections.abc import Callable, Collection
from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from verbgraph import CheckError, NotFoundError, ServerError, VerbgraphError, resources
from verbgraph.web.rendering import render


class RefusedError(VerbgraphError):
    """A request that is turned away with a status of its own."""

    def __init__(self, status: int, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.status = status


_STATUSES = {NotFoundError: 404, CheckError: 409, ServerError: 503}


def require_offered(what: str, value: str, offered: Collection[str]) -> None:
    if value not in offered:
        remedy = f"Use one of: {', '.join(offered)}."
        raise RefusedError(400, f"There is no {what} '{value}'.", remedy)


def wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


def status_of(error: VerbgraphError) -> int:
    if isinstance(error, RefusedError):
        return error.status
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def explain(request: Request, error: VerbgraphError) -> Response:
    status = status_of(error)
    response: Response
    if wants_page(request):
        # The menu stays in the resource where something was missing, unless that is the resource.
        names = [each.name for each in resources()] if isinstance(error, NotFoundError) else []
        within = next(
            (name for name in names if name == request.query_params.get("resource")), None
        )
        values = {"error": error, "code": HTTPStatus(status), "within": within}
        lemma = None if request.scope["path"] == "/noun" else request.query_params.get("lemma")
        response = render(request, "error.html", status, lemma=lemma, **values)
    else:
        response = JSONResponse({"cause": error.cause, "remedy": error.remedy}, status)
    if status == HTTPStatus.UNAUTHORIZED:
        # Many clients send a password only when asked for one. A browser would open a dialogue.
        in_browser = "sec-fetch-mode" in request.headers or wants_page(request)
        response.headers["www-authenticate"] = "Bearer" if in_browser else 'Basic realm="verbgraph"'
    return response


def _invalid(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    name = next(part for part in reversed(first["loc"]) if isinstance(part, str))
    return explain(request, RefusedError(400, f"{name}: {first['msg']}.", "Correct the request."))


def _unrouted(request: Request, error: HTTPException) -> Response:
    cause = f"{request.method} {request.scope['path']}: {error.detail}."
    remedy = "Check the address, or start from the home page."
    response = explain(request, RefusedError(error.status_code, cause, remedy))
    response.headers.update(error.headers or {})
    return response


def _crashed(request: Request, _: Exception) -> Response:
    remedy = "The terminal that runs `verbgraph serve` has the details. Please report them."
    return explain(request, RefusedError(500, "verbgraph failed on this request.", remedy))


HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Any]] = {
    VerbgraphError: explain,
    RequestValidationError: _invalid,
    HTTPException: _unrouted,
    Exception: _crashed,
}
