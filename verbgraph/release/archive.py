"""The releases that a home keeps, each in `releases/NAME/ID`."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

from verbgraph.exports import release as release_folder
from verbgraph.exports.options import Options
from verbgraph.kg.base.errors import InputError, NotFoundError
from verbgraph.kg.base.files import DRAFT_PREFIX
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import relation_total
from verbgraph.kg.schema.verbs import VERB
from verbgraph.loaders.release import read_manifest, read_release_folder
from verbgraph.results import StoredRelease

_FOLDER = "releases"


def folder_of(name: str, release: str) -> Path:
    return home() / _FOLDER / name / release


def keep(release: Release) -> Release:
    """Store a release, unless an undamaged copy is there. The caller holds the writers' lock."""
    for draft in private_folder(_FOLDER).glob(f"*/{DRAFT_PREFIX}*"):
        shutil.rmtree(draft)
    folder = folder_of(release.about.name, release.about.release)
    with suppress(InputError):
        if (stored := read_release_folder(folder).about).release == release.about.release:
            return release.described(created=stored.created)
    if folder.exists():
        folder.rename(folder.with_name(f".unreadable-{folder.name}-{time.time_ns()}"))
    release_folder.write(release, folder, Options(), with_rdf=False)
    return release


def releases(name: str | None = None) -> list[StoredRelease]:
    """Return the stored releases of one resource or of all, oldest first."""
    found = []
    for folder in _folders(name):
        try:
            about, manifest = read_manifest(folder)
        except InputError:
            continue  # `load` says what is wrong with it
        counts = manifest.counts
        relations = relation_total(counts)
        found.append(
            StoredRelease(
                about.name,
                about.release,
                about.created,
                counts.get(VERB.name, 0),
                relations,
                folder,
            )
        )
    return sorted(
        found, key=lambda stored: (stored.name, stored.created, stored.folder.stat().st_mtime)
    )


def locate(reference: str) -> Path:
    """Return a path as it is, and for `NAME@ID` the stored release whose id starts so."""
    name, at, prefix = reference.rpartition("@")
    if not at or Path(reference).exists() or Path(reference).name != reference:
        return Path(reference)
    matches = [folder for folder in _folders(name) if folder.name.startswith(prefix)]
    if len(matches) != 1:
        raise NotFoundError(
            f"{reference} names {len(matches) or 'no'} stored release(s).",
            "`verbgraph releases` lists them.",
        )
    return matches[0]


def _folders(name: str | None) -> list[Path]:
    stored = (home() / _FOLDER).glob("*/[!.]*")
    return [folder for folder in stored if name is None or folder.parent.name == as_typed(name)]
