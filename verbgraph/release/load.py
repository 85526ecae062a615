"""Loading a release, our own RDF, VerbOcean text, verb pairs or annotated documents."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import Paths, as_paths
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.about import LOADED, UNKNOWN_LANGUAGE, About
from verbgraph.kg.release.manifest import MANIFEST, input_record
from verbgraph.kg.release.tables import Release, identity, used_columns
from verbgraph.kg.schema.events import DOCUMENT
from verbgraph.kg.schema.verbs import CANDIDATE
from verbgraph.kg.timelines.tables import release_tables
from verbgraph.loaders.annotated import annotated_files, read_annotated
from verbgraph.loaders.archives import ARCHIVES
from verbgraph.loaders.files import ending
from verbgraph.loaders.pairs import is_verbocean, read_pairs, read_verbocean, verbocean_language
from verbgraph.loaders.rdf import SYNTAXES, read_rdf, refuse_misnamed_rdf
from verbgraph.loaders.release import is_release_folder, read_packed_release, read_release_folder
from verbgraph.loaders.table_files import open_table
from verbgraph.release import applied
from verbgraph.release.archive import locate, require_distinct_name
from verbgraph.release.origins import check_default_name_of_load
from verbgraph.release.publish import publish
from verbgraph.release.reading import note_unapplied
from verbgraph.release.writer import writing
from verbgraph.results import Resource


def load(
    paths: Paths,
    *,
    name: str | None = None,
    lang: str | None = None,
    encoding: str = "utf-8",
    labels: Mapping[str, str] | None = None,
    licence: str | None = None,
    citation: str | None = None,
    reporter: Reporter = SILENT,
) -> list[Resource]:
    """Publish each path as a resource. Files of pairs that get the same name become one.

    A release comes back exactly as it was. Pairs are taken as given, and curation applies to them.
    All the TimeML and event JSONL becomes one resource, named after the first path by default.
    `labels` maps a file's own labels to relations, or to `none`.
    Every path is read before the graph is changed. Without `name`, only a resource of the same
    origin is replaced.
    """
    given = {"name": name, "lang": lang and lang.lower(), "licence": licence, "citation": citation}
    stated = {key: as_typed(value) for key, value in given.items() if value is not None}
    by_name: dict[str, list[Release]] = {}
    with reporter.step("Reading"):
        located = [locate(str(path)) for path in as_paths(paths)]
        packed = {path: read_packed_release(path) for path in located if _is_archive(path)}
        if annotated := [path for path in located if not packed.get(path) and _is_annotated(path)]:
            release = _read_documents(annotated, encoding, stated, reporter).described(**stated)
            by_name[release.about.name] = [release]
        for path in (path for path in located if path not in annotated):
            release = (
                packed.get(path)
                or read_finished(path, reporter)
                or _read_draft(path, encoding, labels or {}, stated, reporter)
            )
            if release.about.release and stated.keys() - {"name"}:
                release = release.described(**stated).identified()
            release = release.described(**stated)
            by_name.setdefault(release.about.name, []).append(release)
        merged = [_merged(releases, reporter) for releases in by_name.values()]
    for release in merged:
        require_distinct_name(release.about.name)
    if name is None:
        for release in merged:
            check_default_name_of_load(release.about, reporter)
    return [_restore(r, reporter) if r.about.release else publish(r, reporter)[0] for r in merged]


def read_finished(path: Path, reporter: Reporter = SILENT) -> Release | None:
    """Read a release, packed or not, or an RDF export. Return None for any other file."""
    if not path.exists():
        raise InputError(f"{path} does not exist.", "Check the path.")
    if path.is_dir() or path.name == MANIFEST:
        return read_release_folder(path if path.is_dir() else path.parent)
    if _is_archive(path):
        return read_packed_release(path)
    endings = SYNTAXES.keys() & {suffix[1:].lower() for suffix in path.suffixes[-2:]}
    return read_rdf(path, min(endings), reporter) if endings else None


def _is_archive(path: Path) -> bool:
    return path.is_file() and ending(path) in ARCHIVES


def _is_annotated(path: Path) -> bool:
    return path.exists() and not is_release_folder(path) and bool(annotated_files(path))


def _read_documents(
    paths: list[Path], encoding: str, stated: dict[str, str], reporter: Reporter
) -> Release:
    annotations = read_annotated(paths, reporter, encoding)
    if annotations.documents.is_empty():
        raise InputError(f"{paths[0]} has no document.", "Give a file with at least one.")
    files = (file for path in paths for file in annotated_files(path))
    inputs = sorted((input_record(file, file.name) for file in files), key=lambda r: [*r.values()])
    about = About(_name_of(paths[0], stated), UNKNOWN_LANGUAGE, LOADED, inputs=inputs)
    return Release.of(about, release_tables(annotations))


def _name_of(path: Path, stated: dict[str, str]) -> str:
    own = as_typed(path.absolute().name).split(".")[0]
    return stated.get("name") or re.sub(r"[^\w-]+", "-", own)


def _read_draft(
    path: Path, encoding: str, labels: Mapping[str, str], stated: dict[str, str], reporter: Reporter
) -> Release:
    file = open_table(path, encoding)
    refuse_misnamed_rdf(path, file.opening)
    if is_verbocean(file.opening):
        pairs, lang = read_verbocean(file, labels, reporter), verbocean_language(file.opening)
    else:
        pairs, lang = read_pairs(file, labels, reporter), UNKNOWN_LANGUAGE
    if pairs.is_empty():
        raise InputError(f"{path} has no relation.", "Give a file with at least one related pair.")
    about = About(_name_of(path, stated), lang, LOADED, inputs=[input_record(path, path.name)])
    return Release.of(about, {CANDIDATE.name: pairs})


def _merged(releases: list[Release], reporter: Reporter) -> Release:
    first = releases[0].about
    whole = any(r.about.release or r.counts()[DOCUMENT.name] for r in releases)
    if len(releases) > 1 and (whole or any(r.about.lang != first.lang for r in releases)):
        raise InputError(
            f"{len(releases)} of the paths would become resource '{first.name}', and only pairs "
            "of one language can be merged.",
            "Load them one by one, each with its own `name=`.",
        )
    if whole:
        return releases[0]
    pairs = used_columns(pl.concat(release.table(CANDIDATE) for release in releases))
    is_repeated = pairs.select(identity(CANDIDATE)).is_duplicated()
    if len(releases) == 1 and not is_repeated.any():
        return releases[0]
    rivals = pairs.filter(is_repeated).unique().sort(pl.all(), descending=True, nulls_last=True)
    winners = rivals.unique(identity(CANDIDATE), keep="first")
    if repeated := len(rivals) - len(winners):
        reporter.note(f"{repeated:,} relation(s) came again with other scores; the best are kept.")
    best = pl.concat([pairs.filter(~is_repeated), winners])
    inputs = [record for release in releases for record in release.about.inputs]
    return Release.of(replace(first, inputs=inputs), {CANDIDATE.name: best})


def _restore(release: Release, reporter: Reporter) -> Resource:
    with writing(release.about.name, reporter) as writer:
        writer.require_own_journal()
        # A graph from the time of format 1 may have decisions that its journal has yet to get.
        if writer.journal.has_decisions:
            writer.inherit_decisions()
        writer.journal.require_language(release.about.lang)
        resource = writer.put_back(release)
    note_unapplied(resource, reporter)
    if writer.journal.has_decisions and (foreign := applied.foreign_count(release, writer.journal)):
        reporter.note(
            f"The release has {foreign:,} decision(s) that are not yours, and the next build "
            f"leaves them out. To take them over: verbgraph curate adopt {resource.name}"
        )
    return resource
