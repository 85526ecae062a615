"""The review queue, and the one request that writes: a curator's decision."""

from functools import partial
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, Json, model_validator
from starlette.responses import JSONResponse

import verbgraph
from verbgraph import NotFoundError, Resource, StaleError
from verbgraph.curation.review import Place, still_undecided
from verbgraph.curation.vetting import Seen
from verbgraph.web.evidence import edge_card
from verbgraph.web.failures import status_of
from verbgraph.web.rendering import render

router = APIRouter()

_BATCH = 30


class Filters(BaseModel):
    resource: str | None = None
    relation: str | None = None
    lemma: str | None = None
    min_confidence: Annotated[float | None, Field(allow_inf_nan=False)] = None
    with_sentences: bool = False
    after: Place | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {key: value for key, value in given.items() if value != ""}


class Verdict(BaseModel):
    resource: str
    decision: str
    verb1: str
    relation: str
    verb2: str
    note: Annotated[str | None, Field(max_length=2_000)] = None
    curator: Annotated[str | None, Field(max_length=200)] = None
    seen: Seen | Json[Seen] | None = None  # a form's hidden field holds it as JSON text
    request: Annotated[str | None, Field(max_length=64)] = None
    force: bool = False
    even_if_gone: bool = False
    watched: list[tuple[str, str, str]] = []  # the relations that the page is about to show


@router.get("/review")
@verbgraph.consistent
def review(request: Request, filters: Annotated[Filters, Query()]) -> Response:
    resources = verbgraph.resources()
    name = _resource_name(filters, resources)
    offered = [each for each in resources if each.relations or each.name == name]
    page = partial(render, request, "review.html", resources=offered, chosen=name, filters=filters)
    try:
        return page(queue=_queue(filters, resources) if resources else None, error=None)
    except NotFoundError as error:  # the form stays, so that the filter can be corrected
        return page(status_of(error), queue=None, error=error)


@router.get("/api/review")
@verbgraph.consistent
def more(filters: Annotated[Filters, Query()]) -> dict[str, Any]:
    return _queue(filters, verbgraph.resources())


@router.post("/api/curate")
def curate(verdict: Verdict) -> Response:
    """Record a decision, and say which of the watched relations still need one."""
    name, watched = verdict.resource, verdict.watched
    try:
        resource = verbgraph.curate(name, **verdict.model_dump(exclude={"resource", "watched"}))
    except StaleError as error:
        refusal = {"cause": error.cause, "remedy": error.remedy, "stands": error.stands}
        return JSONResponse(refusal, HTTPStatus.CONFLICT)
    undecided = still_undecided(name, watched) if watched else []
    return JSONResponse({"release": resource.release, "undecided": undecided})


def _resource_name(filters: Filters, resources: list[Resource]) -> str:
    largest = max(resources, key=lambda resource: resource.relations, default=None)
    return filters.resource or (largest.name if largest else "")


def _queue(filters: Filters, resources: list[Resource]) -> dict[str, Any]:
    name = _resource_name(filters, resources)
    queue = verbgraph.review_queue(name, limit=_BATCH, **filters.model_dump(exclude={"resource"}))
    languages = {resource.name: resource.lang for resource in resources}
    edges = [
        {key: getattr(edge, key) for key in ("verb1", "relation", "verb2", "confidence")}
        | {"card": edge_card(edge, languages.get(edge.resource, ""))}
        for edge in queue.edges
    ]
    return {"resource": name, "total": queue.total, "last": queue.last, "edges": edges}
