"""The published and the stored releases as one list, and each as a single file."""

import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO

from verbgraph.exports import EXPORT_FORMATS
from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.base.files import explaining_writes
from verbgraph.release.archive import releases
from verbgraph.release.export import export
from verbgraph.release.resources import resources
from verbgraph.results import Resource


@dataclass(frozen=True)
class Version:
    name: str
    release: str
    verbs: int
    relations: int
    created: str | None  # curation publishes a release without storing it
    folder: Path | None
    published: Resource | None

    @property
    def reference(self) -> str:
        return f"{self.name}@{self.release}"

    @property
    def source(self) -> str:
        """What `export` calls it."""
        return self.reference if self.folder else self.name


def versions() -> list[Version]:
    """List them by resource: the published one first, then the newest."""
    published = {(r.name, r.release): r for r in resources()}
    found = [
        Version(
            *(s.name, s.release, s.verbs, s.relations, s.created, s.folder),
            published.pop((s.name, s.release), None),
        )
        for s in reversed(releases())
    ]
    found += [
        Version(r.name, r.release, r.verbs, r.relations, None, None, r) for r in published.values()
    ]
    return sorted(found, key=lambda version: (version.name, not version.published))


def find_version(reference: str) -> Version:
    """Find `NAME@ID`, or for a bare name the published release."""
    for version in versions():
        if reference == version.reference or (version.published and reference == version.name):
            return version
    raise NotFoundError(
        f"There is no release '{reference}'.",
        "A curation may have replaced it. Reload the list of releases.",
    )


def export_as_file(reference: str, format: str) -> tuple[BinaryIO, str]:
    """Return an open temporary file and a name for it. A folder comes as a zip archive."""
    version = find_version(reference)
    stem = f"{version.name}-{version.release}"
    # The file has no name, so nothing is left of it however the request ends.
    file = TemporaryFile(prefix="verbgraph-")  # noqa: SIM115
    with explaining_writes(Path(stem), "Free some space, or set TMPDIR to another folder."):
        if EXPORT_FORMATS[format].folder_writer:
            _zipped(version, format, stem, file)
        else:
            export(version.source, format, file)
    if not version.folder:
        find_version(version.reference)  # a curation meanwhile would make the file's name a lie
    return file, stem + EXPORT_FORMATS[format].suffix


def _zipped(version: Version, format: str, stem: str, file: BinaryIO) -> None:
    with (
        TemporaryDirectory(prefix="verbgraph-") as scratch,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        export(version.source, format, folder := Path(scratch, "export"))
        for path in sorted(folder.rglob("*")):
            archive.write(path, stem / path.relative_to(folder))
