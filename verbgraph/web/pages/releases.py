"""The releases page, and the downloads. A URL only ever picks from the releases that are listed."""

import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO

import anyio
from fastapi import APIRouter, Request, Response

import verbgraph
from exports import DOCUMENTS_ONLY, FORMATS, RELEASE, TIMEML
from kg.files import explaining_writes
from verbgraph.web.downloads import file_download
from verbgraph.web.failures import require_offered
from verbgraph.web.rendering import render
from verbgraph.web.versions import Version, find_version, versions

router = APIRouter()

_FOLDERS = (RELEASE, TIMEML)
# An export takes much memory, so further ones wait.
_EXPORTS = anyio.CapacityLimiter(2)


@dataclass(frozen=True)
class _Offer:
    label: str
    suffix: str


_OFFERS = {
    RELEASE: _Offer("Whole release (zip)", ".zip"),
    "tsv": _Offer("TSV table", ".tsv"),
    "verbocean": _Offer("VerbOcean text", ".txt"),
    "turtle": _Offer("RDF, Turtle", ".ttl"),
    "ntriples": _Offer("RDF, N-Triples", ".nt"),
    "jsonld": _Offer("RDF, JSON-LD", ".jsonld"),
    "skos": _Offer("SKOS thesaurus", ".skos.ttl"),
    "wn-lmf": _Offer("WN-LMF wordnet", ".xml"),
    "graphml": _Offer("GraphML", ".graphml"),
    TIMEML: _Offer("TimeML (zip)", ".timeml.zip"),
    "jsonl": _Offer("Event JSONL", ".jsonl"),
}
_OFFERS |= {name: _Offer(name, f".{name}") for name in FORMATS if name not in _OFFERS}


@router.get("/releases")
def releases(request: Request) -> Response:
    return render(
        request, "releases.html", versions=versions(), offers=_OFFERS, need_documents=DOCUMENTS_ONLY
    )


@router.get("/releases/download")
async def download(release: str, format: str = RELEASE) -> Response:
    require_offered("format", format, _OFFERS)
    return await anyio.to_thread.run_sync(_exported, release, format, limiter=_EXPORTS)


def _exported(reference: str, format: str) -> Response:
    version = find_version(reference)
    stem = f"{version.name}-{version.release}"
    # The file has no name, so nothing is left of it however the request ends.
    file = TemporaryFile(prefix="verbgraph-")  # noqa: SIM115
    with explaining_writes(Path(stem), "Free some space, or set TMPDIR to another folder."):
        if format in _FOLDERS:
            _zipped(version, format, stem, file)
        else:
            verbgraph.export(version.source, format, file)
    if not version.folder:
        find_version(version.reference)  # a curation meanwhile would make the file's name a lie
    return file_download(file, stem + _OFFERS[format].suffix)


def _zipped(version: Version, format: str, stem: str, file: BinaryIO) -> None:
    with (
        TemporaryDirectory(prefix="verbgraph-") as scratch,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        verbgraph.export(version.source, format, folder := Path(scratch, "export"))
        for path in sorted(folder.rglob("*")):
            archive.write(path, stem / path.relative_to(folder))
