"""The releases page, and the downloads. A URL only ever picks from the releases that are listed."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO

import anyio
from fastapi import APIRouter, Request, Response

import verbgraph
from verbgraph import EXPORT_FORMATS
from verbgraph.kg.base.files import explaining_writes
from verbgraph.web.downloads import file_download
from verbgraph.web.failures import require_offered
from verbgraph.web.rendering import render
from verbgraph.web.versions import Version, find_version, versions

router = APIRouter()

# An export takes much memory, so further ones wait.
_EXPORTS = anyio.CapacityLimiter(2)


@router.get("/releases")
def releases(request: Request) -> Response:
    return render(request, "releases.html", versions=versions(), offers=EXPORT_FORMATS)


@router.get("/releases/download")
async def download(release: str, format: str = "release") -> Response:
    require_offered("format", format, EXPORT_FORMATS)
    return await anyio.to_thread.run_sync(_exported, release, format, limiter=_EXPORTS)


def _exported(reference: str, format: str) -> Response:
    version = find_version(reference)
    stem = f"{version.name}-{version.release}"
    # The file has no name, so nothing is left of it however the request ends.
    file = TemporaryFile(prefix="verbgraph-")  # noqa: SIM115
    with explaining_writes(Path(stem), "Free some space, or set TMPDIR to another folder."):
        if EXPORT_FORMATS[format].folder_writer:
            _zipped(version, format, stem, file)
        else:
            verbgraph.export(version.source, format, file)
    if not version.folder:
        find_version(version.reference)  # a curation meanwhile would make the file's name a lie
    return file_download(file, stem + EXPORT_FORMATS[format].suffix)


def _zipped(version: Version, format: str, stem: str, file: BinaryIO) -> None:
    with (
        TemporaryDirectory(prefix="verbgraph-") as scratch,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        verbgraph.export(version.source, format, folder := Path(scratch, "export"))
        for path in sorted(folder.rglob("*")):
            archive.write(path, stem / path.relative_to(folder))
