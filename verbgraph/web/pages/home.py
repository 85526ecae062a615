"""The home page with its resources, and search."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

import verbgraph
from verbgraph.lookup.lemmas import unlisted_notes
from verbgraph.web.rendering import render
from verbgraph.web.shown_corpus import ShownCorpus

router = APIRouter()

Text = Annotated[str, Query(max_length=200)]
_FREQUENT, _SUGGESTED, _LISTED = 12, 10, 200


@router.get("/")
@verbgraph.consistent
def home(request: Request) -> Response:
    resources = verbgraph.resources()
    frequent = {r.name: verbgraph.search("", name=r.name, limit=_FREQUENT) for r in resources}
    return render(request, "home.html", resources=resources, frequent=frequent)


@router.get("/search")
@verbgraph.consistent
def search(request: Request, q: Text = "", resource: str | None = None) -> Response:
    found = verbgraph.search(q, name=resource, limit=_LISTED)
    near = [] if found else verbgraph.nearest_verbs(q, name=resource)
    return render(
        request,
        "search.html",
        notes=unlisted_notes(q, resource) if q else [],
        text=q,
        found=found,
        near=near,
        most=_LISTED,
        corpora={name: ShownCorpus.of(name) for name in {verb.resource for verb in found or near}},
    )


@router.get("/api/search")
@verbgraph.consistent
def suggest(q: Text = "", resource: str | None = None) -> list[dict[str, Any]]:
    return [asdict(verb) for verb in verbgraph.search(q, name=resource, limit=_SUGGESTED)]
