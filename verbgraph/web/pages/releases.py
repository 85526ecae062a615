"""The releases page, and the downloads. A URL only ever picks from the releases that are listed."""

import anyio
from fastapi import APIRouter, Request, Response

from verbgraph import EXPORT_FORMATS
from verbgraph.release.versions import export_as_file, versions, without_old_curation
from verbgraph.web.downloads import file_download
from verbgraph.web.failures import require_offered
from verbgraph.web.rendering import render

router = APIRouter()

# An export takes much memory, so further ones wait.
_EXPORTS = anyio.CapacityLimiter(2)


@router.get("/releases")
def releases(request: Request, all: bool = False) -> Response:
    every = versions()
    shown = every if all else without_old_curation(every)
    left_out = len(every) - len(shown)
    return render(
        request, "releases.html", versions=shown, left_out=left_out, offers=EXPORT_FORMATS
    )


@router.get("/releases/download")
async def download(release: str, format: str = "release") -> Response:
    require_offered("format", format, EXPORT_FORMATS)
    file, name = await anyio.to_thread.run_sync(export_as_file, release, format, limiter=_EXPORTS)
    return file_download(file, name)
