"""Two verbs side by side, and two corpora."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

import verbgraph
from verbgraph import SLOTS, Comparison, Difference, InputError, KeyVerb, NotFoundError
from verbgraph.web.downloads import records_download
from verbgraph.web.failures import require_offered, status_of
from verbgraph.web.rendering import Chosen, render
from verbgraph.web.shown_corpus import ShownCorpus

router = APIRouter()

Limit = Annotated[int, Query(ge=1, le=10**6)]
_ON_A_SIDE, _SUGGESTED = 15, 12


@router.get("/contrast")
@verbgraph.consistent
def contrast(
    request: Request,
    lemma: str,
    other: Chosen = None,
    resource: Chosen = None,
    part: Chosen = None,
    slot: Chosen = None,
    limit: Limit = _ON_A_SIDE,
) -> Response:
    entry, *_ = verbgraph.verb(lemma, name=resource)
    alike = (edge for edge in entry.edges if edge.relation in ("similarity", "antonymy"))
    related = (edge.verb2 if edge.verb1 == entry.lemma else edge.verb1 for edge in alike)
    suggested = dict.fromkeys([*(partner.lemma for partner in entry.partners), *related])
    page = partial(
        render,
        request,
        "contrast.html",
        within=entry.resource,
        corpus=ShownCorpus.of(entry.resource),
        parts=verbgraph.parts(entry.resource),
        asked={"lemma": entry.lemma, "other": other, "resource": entry.resource, "part": part},
        suggested=list(suggested)[:_SUGGESTED],
    )
    if other is None:
        return page(found=None, error=None)
    find = partial(verbgraph.contrast, entry.lemma, other, name=entry.resource, part=part)
    return _answer(request, page, find, slot, limit)


@router.get("/compare")
@verbgraph.consistent
def compare(
    request: Request,
    a: Chosen = None,
    b: Chosen = None,
    verb: Chosen = None,
    resource: Chosen = None,
    slot: Chosen = None,
    limit: Limit = _ON_A_SIDE,
) -> Response:
    """Without `a` and `b`, compare the largest parts of `resource`, or else it with another."""
    corpora = [ShownCorpus.of(each.name) for each in _largest_first() if each.tokens]
    parts = {each.resource: _parts_of(each) for each in corpora}
    name = a.partition(":")[0] if a else resource
    own = next((each for each in corpora if name in (None, each.resource)), None)
    if own and not (a or b):
        others = [each.resource for each in corpora if each.lang == own.lang and each != own]
        a, b, *_ = parts[own.resource] or [own.resource, *others, ""]
    asked = {"a": a, "b": b, "verb": verb}
    within = own.resource if own else resource
    page = partial(render, request, "compare.html", within=within, parts=parts, asked=asked)
    if not (a and b):
        return page(found=None, error=None)
    return _answer(request, page, partial(verbgraph.compare, a, b, verb=verb), slot, limit)


def _largest_first() -> list[verbgraph.Resource]:
    return sorted(verbgraph.resources(), key=lambda each: -(each.tokens or 0))


def _parts_of(corpus: ShownCorpus) -> list[str]:
    """Name each part as `compare` takes it, the largest first. A single part is no choice."""
    parts = [] if corpus.lacking else verbgraph.parts(corpus.resource)
    parts.sort(key=lambda part: -part.tokens)
    return [f"{corpus.resource}:{part.name}" for part in parts if len(parts) > 1]


def _answer(
    request: Request,
    page: Callable[..., Response],
    find: Callable[[], Comparison],
    slot: str | None,
    limit: int,
) -> Response:
    if slot:
        require_offered("slot", slot, SLOTS)
    try:
        found = find()
    except (InputError, NotFoundError) as error:  # the form stays, so that it can be corrected
        return page(status_of(error), found=None, error=error)
    rows: Sequence[Any] = found.verbs or [d for d in found.collocations if slot in (None, d.slot)]
    if "format" in request.query_params:
        kind = Difference if found.a.lemma else KeyVerb
        return records_download(request, kind, rows, f"{found.a.title}-and-{found.b.title}")
    return page(
        found=found,
        error=None,
        corpora={"a": ShownCorpus.of(found.a.resource), "b": ShownCorpus.of(found.b.resource)},
        sides={side: [row for row in rows if row.side == side] for side in ("a", "b", "both")},
        slots=[each for each in SLOTS if any(d.slot == each for d in found.collocations)],
        slot=slot,
        limit=limit,
    )
