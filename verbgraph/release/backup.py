"""A backup: one zip file with all that a home cannot make again, and what was published."""

import shutil
import time
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from verbgraph.curation import journal
from verbgraph.curation.journal import Journal
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, explaining_writes, replacing_file, sha256
from verbgraph.kg.base.home import home, private_folder
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.release.about import require_name
from verbgraph.kg.release.manifest import ReleaseId, Versioned, format_of, require_format
from verbgraph.kg.schema import BACKUP_FORMAT
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.publishing import publishing
from verbgraph.kg.store.resources import published
from verbgraph.loaders.release import read_release_folder
from verbgraph.release import archive, concordances, working_copy
from verbgraph.release.reading import note_unapplied, read_whole
from verbgraph.release.resources import as_resource
from verbgraph.release.writer import writing
from verbgraph.results import Resource

# The folders that a backup holds, each with a pattern for what is restored as one piece.
KEPT = {journal.FOLDER: "*", archive.FOLDER: "*/*", "models": "*", concordances.FOLDER: "*"}
_CONTENTS = "backup.json"
_SET_ASIDE = "replaced"


class _Contents(Versioned):
    published: dict[str, ReleaseId]  # by the resource's name


def backup(out: AnyPath, *, force: bool = False, reporter: Reporter = SILENT) -> list[Resource]:
    """Write the home's curation, releases, models and concordances to a zip file.

    Return the resources that `restore` will publish from it. Only `force` replaces a file.
    """
    path = Path(out)
    if path.is_dir() or (path.exists() and not force):
        remedy = "Name a new file, such as backup.zip. `force=True` replaces an old one."
        raise InputError(f"{path} exists.", remedy)
    with connect(reporter) as graph:
        read_whole(graph, lambda now: now)  # brings the graph up to the journals
        with publishing(graph, reporter), reporter.step("Writing the backup"):
            resources = published(graph)
            for resource in resources:
                if not archive.stored_copy(resource.name, resource.release):
                    archive.keep(working_copy.read(graph, resource))
            _write(path, _Contents(BACKUP_FORMAT, {r.name: r.release for r in resources}))
    return [as_resource(resource) for resource in resources]


def restore(path: AnyPath, *, force: bool = False, reporter: Reporter = SILENT) -> list[Resource]:
    """Bring back a backup's files, and publish each resource as it was. Others stay as they are.

    Curation or a model that has changed since is replaced only with `force`, and is set aside.
    """
    path = Path(path)
    with TemporaryDirectory(
        prefix=".restoring-", dir=private_folder(archive.FOLDER).parent
    ) as temporary:
        with reporter.step("Reading the backup"):
            contents = _unpack(path, unpacked := Path(temporary))
            journals = _journals(unpacked, contents)
            releases = {
                name: read_release_folder(unpacked / archive.FOLDER / name / release)
                for name, release in contents.published.items()
            }
        models = _changed_models(unpacked)
        newer = [journal.path_of(name) for name, old in journals.items() if _has_gone_on(old)]
        if (newer or models) and not force:
            raise InputError(
                f"{[*newer, *models][0]} has changes that the backup lacks. Nothing was restored.",
                "`force=True` restores it all the same, and keeps the present file beside it. "
                "Or restore into another VERBGRAPH_HOME.",
            )
        with connect(reporter) as graph, publishing(graph, reporter):
            for model in models:
                _set_aside(model, reporter)
            _add_missing(unpacked)
        restored = []
        for name, history in journals.items():
            with writing(name, reporter, history) as writer:
                if name in releases:
                    restored.append(writer.put_back(releases[name]))
                elif writer.replaced and writer.replaced.journal != history.checksum:
                    writer.put_back(writer.current())
                # This is asked again under the lock, as a curator may have decided meanwhile.
                if _has_gone_on(history):
                    _set_aside(journal.path_of(name), reporter)
                _put_journal(unpacked, name)
    for resource in restored:
        note_unapplied(resource, reporter)
    return restored


def _write(path: Path, contents: _Contents) -> None:
    with (
        replacing_file(path) as stream,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed,
    ):
        packed.writestr(_CONTENTS, msgspec.json.encode(contents))
        for file in sorted(file for folder in KEPT for file in (home() / folder).rglob("*")):
            inside = file.relative_to(home())
            if file.is_file() and not any(part.startswith(".") for part in inside.parts):
                compressed = file.suffix in (".parquet", ".npz")
                packed.write(file, inside, zipfile.ZIP_STORED if compressed else None, 1)


def _unpack(path: Path, folder: Path) -> _Contents:
    if not path.exists():
        raise InputError(f"{path} does not exist.", "Check the path.")
    try:
        with zipfile.ZipFile(path) as packed:
            text = packed.read(_CONTENTS)
            require_format(path, "backup", format_of(text), BACKUP_FORMAT)
            with explaining_writes(folder):
                packed.extractall(folder)
            return msgspec.json.decode(text, type=_Contents)
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(
            f"{path} cannot be read as a backup: {error}.",
            "Give a file that `verbgraph backup` wrote. For a release, use `load`.",
        ) from error


def _journals(unpacked: Path, contents: _Contents) -> dict[str, Journal]:
    """Read the backup's journals. A resource that had none gets an empty one."""
    found = {require_name(name): Journal(name) for name in contents.published}
    for file in sorted((unpacked / journal.FOLDER).glob("*.json")):
        found[file.stem] = journal.read_file(file, file.stem)
    for name in found:
        archive.require_distinct_name(name)
    return found


def _has_gone_on(saved: Journal) -> bool:
    """Tell whether the home's journal holds anything that the backup's does not."""
    path = journal.path_of(saved.name)
    return path.exists() and not saved.continues(sha256(path))


def _changed_models(unpacked: Path) -> list[Path]:
    saved = {home() / file.relative_to(unpacked): file for file in unpacked.glob("models/*")}
    return sorted(own for own in saved if own.is_file() and sha256(own) != sha256(saved[own]))


def _set_aside(file: Path, reporter: Reporter) -> None:
    place = file.parent / _SET_ASIDE / f"{file.stem}-{time.time_ns()}{file.suffix}"
    with explaining_writes(place):
        place.parent.mkdir(exist_ok=True)
        file.rename(place)
    reporter.note(f"{file} had changes that the backup lacks, and is kept as {place}.")


def _add_missing(unpacked: Path) -> None:
    """Add what the home lacks. A journal waits until its resource is published."""
    for folder, pattern in KEPT.items():
        for source in sorted((unpacked / folder).glob(pattern)):
            target = private_folder(folder) / source.relative_to(unpacked / folder)
            if not target.exists() and not (folder == journal.FOLDER and source.is_file()):
                with explaining_writes(target):
                    target.parent.mkdir(exist_ok=True)
                    shutil.move(source, target)


def _put_journal(unpacked: Path, name: str) -> None:
    source = unpacked / journal.path_of(name).relative_to(home())
    if source.exists():
        with replacing_file(private_folder(journal.FOLDER) / source.name) as stream:
            stream.write(source.read_bytes())
