"""What changed between two releases."""

import os
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from verbgraph.curation.journal import Decided
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.release.manifest import MANIFEST
from verbgraph.kg.release.tables import Release, columns
from verbgraph.kg.schema.senses import SENSE
from verbgraph.kg.schema.verbs import DECISION, RELATIONS, SCORES
from verbgraph.kg.senses.curation import shown_decisions
from verbgraph.release import applied
from verbgraph.release.archive import folder_of, locate
from verbgraph.release.current import current_release
from verbgraph.release.load import read_finished
from verbgraph.release.resources import consistent
from verbgraph.release.stored_tables import read_columns
from verbgraph.results import Resource

Side = AnyPath | Resource

_KEY = ("verb1", "relation", "verb2")
_SCORES = ("confidence", *SCORES)
_COMPARED = (*_SCORES, "decision", "note")
_READ = {
    **dict.fromkeys(RELATIONS, _SCORES),
    **{kind.name: columns(kind) for kind in (DECISION, SENSE)},
}


def diff(old: Side, new: Side, *, reporter: Reporter = SILENT) -> pl.DataFrame:
    """Return the relations that differ, with their scores, decision and note before and after.

    A relation's `change` is added, removed or rescored, or decided if only its decision or note
    differs. A decision on a verb's senses is a row whose `relation` is "sense".

    Each side is a resource, a stored release as `NAME@ID`, a release folder or an RDF export.
    A `Resource` object, unlike a name, is never taken for a path.
    """
    sides = _relations(old, reporter), _relations(new, reporter)
    # Most rows are alike on both sides, and hashes find those sooner than a join does.
    hashes = [side.hash_rows() for side in sides]
    before, after = (
        side.filter(~own.is_in(other.implode())).rename({n: f"{age}_{n}" for n in _COMPARED})
        for age, side, own, other in zip(("old", "new"), sides, hashes, hashes[::-1], strict=True)
    )

    def differ(names: Iterable[str]) -> pl.Expr:
        return pl.any_horizontal(pl.col(f"old_{n}").ne_missing(pl.col(f"new_{n}")) for n in names)

    change = (
        pl.when(~differ(_SCORES))
        .then(pl.lit("decided"))
        .when(pl.col("old_confidence").is_null())
        .then(pl.lit("added"))
        .when(pl.col("new_confidence").is_null())
        .then(pl.lit("removed"))
        .otherwise(pl.lit("rescored"))
    )
    values = [f"{age}_{name}" for name in _COMPARED for age in ("old", "new")]
    both = before.join(after, on=_KEY, how="full", coalesce=True).filter(differ(_COMPARED))
    return both.select(change.alias("change"), *_KEY, *values).sort("change", *_KEY)


def _relations(side: Side, reporter: Reporter) -> pl.DataFrame:
    if isinstance(side, Resource):
        return _published(side.name, reporter)
    reference = os.fspath(side)
    path = locate(reference)
    # A corpus folder often has its resource's name, so a bare name is a path only if that loads.
    is_bare = isinstance(side, str) and path.name == reference
    if is_bare and not (path.is_file() or (path / MANIFEST).exists()):
        return _published(reference, reporter)
    if release := _stored(path) or read_finished(path):
        return _with_decisions(release.relations(*_SCORES), release)
    raise InputError(f"{path} is not a release.", "`load` it under a name, and compare that.")


def _stored(folder: Path) -> Release | None:
    is_ours = folder == folder_of(folder.parent.name, folder.name)
    return read_columns(folder, _READ) if is_ours else None


@consistent
def _published(name: str, reporter: Reporter) -> pl.DataFrame:
    relations = current_release(name, reporter, scores_only=True).relations(*_SCORES)
    return _with_decisions(relations, current_release(name, SILENT, tables=applied.TABLES))


def _with_decisions(relations: pl.DataFrame, release: Release) -> pl.DataFrame:
    """A rejected relation gets a row too, without scores, and so does a curated sense."""
    rows = release.table(DECISION).select(Decided.__struct_fields__).rows()
    rows += [(*each.key, each.action, each.note) for each in shown_decisions(release)]
    table = pl.DataFrame(rows, dict.fromkeys((*_KEY, "decision", "note"), pl.String), orient="row")
    # One sense may be both merged and hidden.
    decisions = table.group_by(_KEY).agg(pl.col("decision").str.join(", "), pl.first("note"))
    return relations.join(decisions, on=_KEY, how="full", coalesce=True)
