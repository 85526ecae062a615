"""Reading a release folder."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

import polars as pl

from kg.about import About
from kg.errors import InputError
from kg.manifest import MANIFEST, sha256, table_file
from kg.release import Release
from kg.schema import RELEASE_FORMAT, kinds

_REMEDY = "Copy or export it again. Nothing was changed."


def read_release_folder(folder: Path) -> Release:
    about, manifest = read_manifest(folder)
    try:
        for name, checksum in manifest["files"].items():
            if Path(name).name != name or not (folder / name).is_file():
                raise damaged(folder, f"{name} is missing")
            if sha256(folder / name) != checksum:
                raise damaged(folder, f"{name} does not match its checksum")
        tables = {
            kind.name: pl.read_parquet(folder / table_file(kind.name), glob=False)
            for kind in kinds()
            if table_file(kind.name) in manifest["files"]
        }
        if {name: len(table) for name, table in tables.items()} != manifest["counts"]:
            raise damaged(folder, "its tables are not those that its manifest counts")
        release = sound(Release.of(about, tables), folder)
        # An edited manifest, say with another licence, makes it another release.
        renamed = release.identified()
        return release if renamed.about.release == about.release else renamed
    except (AttributeError, KeyError, pl.exceptions.PolarsError) as error:
        raise damaged(folder, f"its manifest and tables do not fit together ({error})") from error


def read_manifest(folder: Path) -> tuple[About, dict[str, Any]]:
    if not (folder / MANIFEST).is_file():
        raise InputError(
            f"{folder} is not a release: it has no {MANIFEST}.",
            "Give the folder that `export --format release` wrote. For a corpus, use `build`.",
        )
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        require_known_format(manifest["format"], folder)
        return About(**{field.name: manifest[field.name] for field in fields(About)}), manifest
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read ({error!r})") from error


def require_known_format(version: int, path: Path) -> None:
    if version > RELEASE_FORMAT:
        raise InputError(
            f"{path} is in release format {version}, and this verbgraph reads formats up to "
            f"{RELEASE_FORMAT}.",
            "Upgrade verbgraph. Nothing was changed.",
        )


def sound(release: Release, path: Path) -> Release:
    if flaw := release.flaw():
        raise damaged(path, flaw)
    return release


def damaged(path: Path, how: str) -> InputError:
    return InputError(f"{path} is damaged: {how}.", _REMEDY)
