"""The releases that a home keeps, each in `releases/NAME/ID`.

One that was built or loaded is kept whole, and a curated one as a patch to the one before it.
"""

import shutil
import time
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from verbgraph.curation import journal
from verbgraph.exports import release as release_folder
from verbgraph.exports.options import Options
from verbgraph.kg.base.errors import InputError, NotFoundError
from verbgraph.kg.base.files import DRAFT_PREFIX, replacing_file, replacing_folder
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.manifest import MANIFEST, PATCH, Patch
from verbgraph.kg.release.patches import changed_rows
from verbgraph.kg.release.tables import Release, identity, used_columns
from verbgraph.kg.schema import RELEASE_FORMAT, kinds, relation_total
from verbgraph.kg.schema.verbs import VERB
from verbgraph.loaders.release import read_manifest, read_patch, read_release_folder
from verbgraph.notebook.tables import shown_as_table
from verbgraph.results import StoredRelease

FOLDER = "releases"
_MOST_PATCH_ROWS = 20_000  # past this, a whole release in Parquet is the smaller
_MOST_PATCHES = 1_000  # in a row, since checking or loading a release reads them all


def folder_of(name: str, release: str) -> Path:
    return home() / FOLDER / name / release


def keep(release: Release, whole: bool = False) -> Release:
    """Store a release, unless an undamaged copy is there. With `whole`, a patch will not do.

    The caller holds the writers' lock.
    """
    for draft in private_folder(FOLDER).glob(f"*/{DRAFT_PREFIX}*"):
        shutil.rmtree(draft)
    folder = folder_of(release.about.name, release.about.release)
    if stored := stored_copy(release.about.name, release.about.release):
        release = release.described(created=stored.about.created)
        if not whole or (folder / MANIFEST).is_file():
            return release
    elif folder.exists():
        folder.rename(folder.with_name(f".unreadable-{folder.name}-{time.time_ns()}"))
    release_folder.write(release, folder, Options(), with_rdf=False)
    return release


def keep_patch(before: Release, after: Release, release: Release) -> None:
    """Store `release` by how `after` differs from `before`.

    Those two are the same part of a stored release and of `release`, and the rest is unchanged.
    """
    name, parent, about = release.about.name, before.about.release, release.about
    if is_stored(name, about.release):
        return
    removed, added = changed_rows(before, after, kinds())
    folder, needed = folder_of(name, about.release), _needed_for(name, parent)
    is_small = sum(map(len, added.values())) <= _MOST_PATCH_ROWS
    if folder.exists() or not is_small or not 0 < len(needed) <= _MOST_PATCHES:
        keep(release)
        return
    patch = Patch(
        format=RELEASE_FORMAT,
        release=about.release,
        created=about.created,
        parent=parent,
        counts={kind: count for kind, count in release.counts().items() if count},
        removed={k.name: keys for k in kinds() if (keys := removed[k.name][identity(k)].rows())},
        added={kind: used_columns(rows).to_dicts() for kind, rows in added.items() if len(rows)},
    )
    with replacing_folder(folder) as draft, replacing_file(draft / PATCH) as stream:
        stream.write(msgspec.json.encode(patch))


def is_stored(name: str, release: str) -> bool:
    """Tell whether the home has a release, and every earlier one that it needs."""
    return bool(_needed_for(name, release))


def _needed_for(name: str, release: str) -> set[str]:
    """Return the ids from a release back to a whole one, or none if any of them is gone."""
    stored, needed = home() / FOLDER / name, set[str]()
    with suppress(OSError, InputError):
        while release not in needed:
            needed.add(release)
            if not (patch := stored.joinpath(release, PATCH)).is_file():
                return needed if patch.with_name(MANIFEST).is_file() else set()
            release = _parent_in(patch, patch.stat().st_mtime_ns)
    return set()


@lru_cache(maxsize=2 * _MOST_PATCHES)
def _parent_in(patch: Path, _modified: int) -> str:
    return read_patch(patch.parent).parent


def stored_copy(name: str, release: str) -> Release | None:
    """Read a stored release. Return None if it is missing or damaged."""
    with suppress(InputError):
        if (stored := read_release_folder(folder_of(name, release))).about.release == release:
            return stored
    return None


def names() -> set[str]:
    return {as_typed(folder.name) for folder in (home() / FOLDER).glob("*/")}


def require_distinct_name(name: str) -> None:
    """Refuse a new name whose files Windows or macOS would take for another resource's."""
    taken = {*names(), *journal.names()}
    if name not in taken and (alike := _alike(name, taken)):
        raise InputError(
            f"This home has releases or curation of '{alike[0]}', and many disks cannot tell "
            f"that name from '{name}'.",
            f"Give `name='{alike[0]}'` to go on with that resource, or choose another name.",
        )


def _alike(name: str, others: Collection[str]) -> list[str]:
    # Windows also drops the full stops at the end of a folder's name.
    return sorted(o for o in others if o.casefold().rstrip(".") == name.casefold().rstrip("."))


@shown_as_table
def releases(name: str | None = None) -> list[StoredRelease]:
    """Return the stored releases of one resource or of all, oldest first."""
    found = []
    for folder in _folders(name):
        with suppress(InputError):  # `load` says what is wrong with it
            found.append(_described(folder))
    return sorted(
        found, key=lambda stored: (stored.name, stored.created, stored.folder.stat().st_mtime)
    )


def _described(folder: Path) -> StoredRelease:
    if (folder / PATCH).is_file():
        patch = read_patch(folder)
        release, created, counts, parent = patch.release, patch.created, patch.counts, patch.parent
    else:
        about, manifest = read_manifest(folder)
        release, created, counts, parent = about.release, about.created, manifest.counts, None
    sizes = counts.get(VERB.name, 0), relation_total(counts)
    return StoredRelease(as_typed(folder.parent.name), release, created, *sizes, folder, parent)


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
    stored = (home() / FOLDER).glob("*/[!.]*")
    return [folder for folder in stored if name is None or folder.parent.name == as_typed(name)]
