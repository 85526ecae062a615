"""Reading a release folder."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import explaining_writes, sha256
from verbgraph.kg.release.about import About
from verbgraph.kg.release.manifest import (
    MANIFEST,
    PATCH,
    Manifest,
    Patch,
    format_of,
    require_format,
    table_file,
)
from verbgraph.kg.release.patches import replayed
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema import RELEASE_FORMAT, kinds
from verbgraph.loaders.archives import members

_REMEDY = "Copy or export it again. Nothing was changed."


def is_release_folder(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() or (folder / PATCH).is_file()


def read_release_folder(folder: Path) -> Release:
    """Read a whole release, or a curated one from the patches that a home stores."""
    base, patches = patch_chain(folder)
    if not patches:
        return _read_whole_release(folder)
    if not (base / MANIFEST).is_file():
        raise InputError(
            f"{folder} holds only what curation changed, and needs the release {base} beside it.",
            "Put that folder back, or `verbgraph restore` a backup. To send a curated release, "
            "use `export --format release`.",
        )
    try:
        release = replayed(_read_whole_release(base), patches).identified()
    except (TypeError, pl.exceptions.PolarsError) as error:
        raise damaged(folder, f"a {PATCH} does not fit its tables ({error})") from error
    if release.about.release != patches[-1].release:
        raise damaged(folder, "it or a release before it was edited")
    return release.described(created=patches[-1].created)


def patch_chain(folder: Path) -> tuple[Path, list[Patch]]:
    """Return the whole release that a folder rests on, and the patches from there, oldest first."""
    chain: dict[Path, Patch] = {}
    while (folder / PATCH).is_file() and folder not in chain:
        patch = chain[folder] = read_patch(folder)
        folder = folder.parent / patch.parent
    return folder, list(chain.values())[::-1]


def read_patch(folder: Path) -> Patch:
    text = (folder / PATCH).read_bytes()
    try:
        require_known_format(format_of(text), folder)
        return msgspec.json.decode(text, type=Patch)
    except ValueError as error:
        raise damaged(folder, f"{PATCH} cannot be read ({error})") from error


def _read_whole_release(folder: Path) -> Release:
    about, manifest = read_manifest(folder)
    try:
        for name, checksum in manifest.files.items():
            if Path(name).name != name or not (folder / name).is_file():
                raise damaged(folder, f"{name} is missing")
            if sha256(folder / name) != checksum:
                raise damaged(folder, f"{name} does not match its checksum")
        tables = {
            kind.name: pl.read_parquet(folder / table_file(kind.name), glob=False)
            for kind in kinds()
            if table_file(kind.name) in manifest.files
        }
        if {name: len(table) for name, table in tables.items()} != manifest.counts:
            raise damaged(folder, "its tables are not those that its manifest counts")
        release = require_sound(Release.of(about, tables), folder)
        # An edited manifest, say with another licence, makes it another release.
        renamed = release.identified()
        return release if renamed.about.release == about.release else renamed
    except pl.exceptions.PolarsError as error:
        raise damaged(folder, f"its manifest and tables do not fit together ({error})") from error


def read_packed_release(file: Path) -> Release | None:
    """Read the release in an archive. Return None if it holds none."""
    found = members(file)
    folders = [member.name.parent for member in found if member.name.name == MANIFEST]
    if len(folders) > 1:
        raise InputError(f"{file} holds several releases.", "Unpack it, and give their folders.")
    if not folders:
        return None
    with TemporaryDirectory(prefix="verbgraph-") as folder, explaining_writes(Path(folder)):
        for member in (member for member in found if member.name.parent == folders[0]):
            with Path(folder, member.name.name).open("wb") as stream:
                member.copy_to(stream)
        try:
            return read_release_folder(Path(folder))
        except InputError as error:
            raise InputError(error.cause.replace(folder, str(file)), error.remedy) from error


def read_manifest(folder: Path) -> tuple[About, Manifest]:
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder} is not a release: it has no {MANIFEST}.",
            "Give the folder that `export --format release` wrote. For a corpus, use `build`.",
        )
    text = (folder / MANIFEST).read_bytes()
    try:
        require_known_format(format_of(text), folder)
        return About.from_json(text), msgspec.json.decode(text, type=Manifest)
    except ValueError as error:
        raise damaged(folder, f"{MANIFEST} cannot be read ({error})") from error


def require_known_format(version: int, path: Path) -> None:
    require_format(path, "release", version, RELEASE_FORMAT)


def require_sound(release: Release, path: Path) -> Release:
    if flaw := release.flaw():
        raise damaged(path, flaw)
    return release


def damaged(path: Path, how: str) -> InputError:
    return InputError(f"{path} is damaged: {how}.", _REMEDY)
