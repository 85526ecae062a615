"""A verb's sketch and its concordance."""

from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

import verbgraph
from verbgraph import LINE_ORDERS, SLOTS, Collocation, NotFoundError, Sketch
from verbgraph.web.downloads import records_download
from verbgraph.web.failures import require_offered
from verbgraph.web.pages.nouns import word_page
from verbgraph.web.rendering import Chosen, PageNumber, paged, render
from verbgraph.web.shown_corpus import ShownCorpus

router = APIRouter()

_IN_A_SLOT = 8  # while all slots are shown
_ENOUGH_TYPICAL = 5  # with fewer, a sketch shows the other collocations too
_PAGE_ROWS = 50


class LineFilters(BaseModel):
    """What `uses` takes. An empty marker or case asks for none, so it is kept as it is."""

    part: Chosen = None
    sense: Chosen = None
    frame: Chosen = None
    slot: Chosen = None
    marker: str | None = None
    word: Chosen = None
    case: str | None = None
    cluster: Chosen = None


class LinesWanted(LineFilters):
    lemma: str
    resource: Chosen = None
    sort: str = LINE_ORDERS[0]
    view: Chosen = None
    page: PageNumber = 1
    format: str | None = None


@router.get("/sketch")
@verbgraph.consistent
def sketch(
    request: Request,
    lemma: str,
    resource: Chosen = None,
    part: Chosen = None,
    slot: Chosen = None,
    page: PageNumber = 1,
    format: str | None = None,
) -> Response:
    """Show the top of each slot, or with `slot` all of one."""
    if slot:
        require_offered("slot", slot, SLOTS)
    found = verbgraph.sketch(lemma, name=resource, part=part)
    rows = [each for each in found.collocations if slot in (None, each.slot)]
    if format is not None:
        return records_download(request, Collocation, rows, f"{found.lemma}-sketch")
    current = paged(len(rows), _PAGE_ROWS, page)
    return render(
        request,
        "sketch.html",
        within=found.resource,
        corpus=ShownCorpus.of(found.resource),
        sketch=found,
        sizes=Counter(each.slot for each in found.collocations),
        slot=slot,
        slots={slot: rows[current.rows]} if slot else top_of_each_slot(found),
        page=current,
    )


@router.get("/uses")
@verbgraph.consistent
def uses(request: Request, wanted: Annotated[LinesWanted, Query()]) -> Response:
    filters = wanted.model_dump(include={*LineFilters.model_fields}, exclude_none=True)

    def lines(**window: Any) -> verbgraph.Concordance:
        return verbgraph.uses(
            wanted.lemma, name=wanted.resource, sort=wanted.sort, **filters, **window
        )

    if wanted.format is not None:
        found = lines()
        stem = f"{found.lemma}-uses{'-sample' if found.kept < found.frequency else ''}"
        return records_download(request, verbgraph.Line, found.lines, stem)
    found = lines(limit=_PAGE_ROWS, offset=(wanted.page - 1) * _PAGE_ROWS)
    current = paged(found.matching, _PAGE_ROWS, wanted.page)
    if current.number != wanted.page:
        found = lines(limit=_PAGE_ROWS, offset=current.rows.start)
    return render(
        request,
        "uses.html",
        within=found.resource,
        corpus=ShownCorpus.of(found.resource),
        found=found,
        wanted=wanted,
        filters=filters | {"part": found.part},
        parts=verbgraph.parts(found.resource),
        word_has_page=wanted.word and _has_page(found.resource, wanted.word),
        orders=LINE_ORDERS,
        page=current,
    )


def top_of_each_slot(sketch: Sketch) -> dict[str, list[Collocation]]:
    typical_only = sum(each.typical for each in sketch.collocations) >= _ENOUGH_TYPICAL
    slots: dict[str, list[Collocation]] = {}
    for each in sketch.collocations:
        rows = slots.setdefault(each.slot, [])
        if len(rows) < _IN_A_SLOT and (each.typical or not typical_only):
            rows.append(each)
    return slots


def _has_page(resource: str, word: str) -> bool:
    try:
        word_page(resource, word)
    except NotFoundError:
        return False
    return True
