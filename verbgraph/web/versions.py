"""The published and the stored releases as one list."""

from dataclasses import dataclass
from pathlib import Path

import verbgraph


@dataclass(frozen=True)
class Version:
    name: str
    release: str
    verbs: int
    relations: int
    created: str | None  # curation publishes a release without storing it
    folder: Path | None
    published: verbgraph.Resource | None

    @property
    def reference(self) -> str:
        return f"{self.name}@{self.release}"

    @property
    def source(self) -> str:
        """What `export` calls it."""
        return self.reference if self.folder else self.name


def versions() -> list[Version]:
    """List them by resource: the published one first, then the newest."""
    published = {(r.name, r.release): r for r in verbgraph.resources()}
    found = [
        Version(
            *(s.name, s.release, s.verbs, s.relations, s.created, s.folder),
            published.pop((s.name, s.release), None),
        )
        for s in reversed(verbgraph.releases())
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
    raise verbgraph.NotFoundError(
        f"There is no release '{reference}'.",
        "A curation may have replaced it. Reload the list of releases.",
    )
