"""What changed between two releases."""

import os

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.release.manifest import MANIFEST
from verbgraph.kg.schema.verbs import SCORES
from verbgraph.release.archive import locate
from verbgraph.release.current import current_release
from verbgraph.release.load import read_finished
from verbgraph.results import Resource

Side = AnyPath | Resource

_KEY = ("verb1", "relation", "verb2")
_COMPARED = ("confidence", *SCORES)


def diff(old: Side, new: Side, *, reporter: Reporter = SILENT) -> pl.DataFrame:
    """Return the relations that were added, removed or rescored, with each score before and after.

    Each side is a resource, a stored release as `NAME@ID`, a release folder or an RDF export. A
    `Resource` object, unlike a name, is never taken for a path.
    """
    before, after = (
        _relations(side, reporter).rename({name: f"{age}_{name}" for name in _COMPARED})
        for age, side in (("old", old), ("new", new))
    )
    differs = (pl.col(f"old_{name}").ne_missing(pl.col(f"new_{name}")) for name in _COMPARED)
    change = (
        pl.when(pl.col("old_confidence").is_null())
        .then(pl.lit("added"))
        .when(pl.col("new_confidence").is_null())
        .then(pl.lit("removed"))
        .otherwise(pl.lit("rescored"))
    )
    scores = [f"{age}_{name}" for name in _COMPARED for age in ("old", "new")]
    both = before.join(after, on=_KEY, how="full", coalesce=True).filter(pl.any_horizontal(differs))
    return both.select(change.alias("change"), *_KEY, *scores).sort("change", *_KEY)


def _relations(side: Side, reporter: Reporter) -> pl.DataFrame:
    if isinstance(side, Resource):
        return _published(side.name, reporter)
    reference = os.fspath(side)
    path = locate(reference)
    # A corpus folder often has its resource's name, so a bare name is a path only if that loads.
    is_bare = isinstance(side, str) and path.name == reference
    if is_bare and not (path.is_file() or (path / MANIFEST).exists()):
        return _published(reference, reporter)
    if release := read_finished(path):
        return release.relations(*_COMPARED)
    raise InputError(f"{path} is not a release.", "`load` it under a name, and compare that.")


def _published(name: str, reporter: Reporter) -> pl.DataFrame:
    return current_release(name, reporter, scores_only=True).relations(*_COMPARED)
