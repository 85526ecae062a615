"""The list of documents, and a document's text, timeline and conflicts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

import verbgraph
from verbgraph.lookup.search import matching_documents
from verbgraph.web.marks import pieces
from verbgraph.web.rendering import paged, render
from verbgraph.web.timeline import rows, scale

router = APIRouter()

_PER_PAGE = 50
_LONGEST_QUOTE = 2000  # characters, which is more than any real sentence


@router.get("/documents")
@verbgraph.consistent
def documents(
    request: Request,
    resource: str | None = None,
    q: str = "",
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    resources = [each for each in verbgraph.resources() if each.documents or each.name == resource]
    name = resource or (resources[0].name if resources else None)
    everything = verbgraph.documents(name) if name else []
    found = matching_documents(everything, q)
    found.sort(key=lambda document: (-document.conflicts, -document.links))
    current = paged(len(found), _PER_PAGE, page)
    return render(
        request,
        "documents.html",
        resources=resources,
        resource=name,
        text=q,
        everything=everything,
        shown=found[current.rows],
        page=current,
    )


@router.get("/document")
@verbgraph.consistent
def document(request: Request, resource: str, id: str) -> Response:
    page = verbgraph.document(resource, id)
    spans = [(i.start, i.end, i) for i in page.intervals if i.start is not None and i.end]
    return render(
        request,
        "document.html",
        page=page,
        pieces=pieces(page.text, spans),
        quotes=partial(_quotes, page),
        intervals={interval.id: interval for interval in page.intervals},
        links={link.id: link for link in page.links},
        rows=(listed := rows(page)),
        scale=scale(listed),
        links_as_data=[asdict(link) for link in page.links],
    )


def _quotes(
    page: verbgraph.DocumentPage, ids: list[str]
) -> Iterator[Iterator[tuple[str, verbgraph.Interval | None]]]:
    """Yield the pieces of each sentence that mentions one of those intervals."""
    mentions = defaultdict(list)
    for each in page.intervals:
        if each.id in ids and each.sentence and each.start is not None and each.end:
            start, end = each.sentence
            if end - start > _LONGEST_QUOTE:
                reach = _LONGEST_QUOTE // 2
                start, end = max(start, each.start - reach), min(end, each.end + reach)
            mentions[start, end].append((each.start - start, each.end - start, each))
    for (start, end), spans in mentions.items():
        yield pieces(page.text[start:end], spans)
