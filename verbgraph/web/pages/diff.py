"""The relations that differ between two releases."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Query, Request, Response

import verbgraph
from verbgraph.release.versions import Version, find_version, versions, without_old_curation
from verbgraph.results import CHANGES
from verbgraph.web.downloads import rows_download
from verbgraph.web.rendering import paged, render

if TYPE_CHECKING:
    import polars as pl

router = APIRouter()

_PAGE_ROWS = 100


@router.get("/releases/diff")
def diff(
    request: Request,
    old: str,
    new: str,
    change: str | None = None,
    page: Annotated[int, Query(ge=1, le=10**9)] = 1,
    format: str | None = None,
) -> Response:
    before, after = find_version(old), find_version(new)
    changes = _changes(before, after)
    chosen = changes.filter(change=change) if change in CHANGES else changes
    if format is not None:
        stem = f"{before.name}-{before.release}-to-{after.name}-{after.release}"
        return rows_download(request, verbgraph.Rows(chosen.columns, chosen.rows()), stem)
    current = paged(len(chosen), _PAGE_ROWS, page)
    return render(
        request,
        "diff.html",
        old=before,
        new=after,
        versions=dict.fromkeys([*without_old_curation(versions()), before, after]),
        counts={name: (changes["change"] == name).sum() for name in CHANGES},
        change=change if change in CHANGES else None,
        rows=chosen[current.rows].to_dicts(),
        page=current,
    )


@lru_cache(maxsize=2)  # a release never changes, and each page of a diff needs all of it
def _changes(old: Version, new: Version) -> "pl.DataFrame":
    changes = verbgraph.diff(*(side.folder or side.published or "" for side in (old, new)))
    for side in (old, new):
        find_version(side.reference)  # raises if a curation replaced it while it was read
    return changes
