"""The published and the stored releases as one list, and each as a single file."""

import zipfile
from collections import Counter
from dataclasses import dataclass, replace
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

_RECENT_CURATED = 5


@dataclass(frozen=True)
class Version:
    name: str
    release: str
    verbs: int
    relations: int
    created: str | None = None  # this and the folder are None if the home has not stored it
    folder: Path | None = None
    curated: bool = False  # whether a decision made it from another release
    previous: str | None = None  # the id of the stored release that it replaced
    published: Resource | None = None

    @property
    def reference(self) -> str:
        return f"{self.name}@{self.release}"

    @property
    def source(self) -> str:
        """What `export` calls it."""
        return self.reference if self.folder else self.name


def versions(name: str | None = None) -> list[Version]:
    """List those of one resource or of all: each resource's published one, then its newest."""
    found: dict[tuple[str, str], Version] = {}
    latest: dict[str, str] = {}
    for s in releases(name):
        previous = s.parent or latest.get(s.name)
        found[s.name, s.release] = Version(
            s.name, s.release, s.verbs, s.relations, s.created, s.folder, bool(s.parent), previous
        )
        latest[s.name] = s.release
    for r in resources():
        if name in (None, r.name):
            version = found.get(
                (r.name, r.release), Version(r.name, r.release, r.verbs, r.relations)
            )
            # After going back to a release, the one that it replaced is not the one stored before.
            previous = r.previous or version.previous
            found[r.name, r.release] = replace(version, previous=previous, published=r)
    listed = [
        version if (version.name, version.previous) in found else replace(version, previous=None)
        for version in reversed(found.values())
    ]
    return sorted(listed, key=lambda version: (version.name, not version.published))


def without_old_curation(listed: list[Version]) -> list[Version]:
    """Each decision makes a release. Keep only the first few of those for each resource."""
    seen: Counter[str] = Counter()
    kept = []
    for version in listed:
        seen[version.name] += version.curated
        if not version.curated or seen[version.name] <= _RECENT_CURATED:
            kept.append(version)
    return kept


def find_version(reference: str) -> Version:
    """Find `NAME@ID`, or for a bare name the published release."""
    for version in versions(reference.partition("@")[0]):
        if reference == version.reference or (version.published and reference == version.name):
            return version
    raise NotFoundError(f"There is no release '{reference}'.", "Reload the list of releases.")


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
