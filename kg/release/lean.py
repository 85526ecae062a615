"""A release without the two things that nobody queries, which are nearly half of its RDF.

One is the model's drivers. The other is the candidates that have no sentence and only repeat the
relation that they became. Those can be made again from the relations.
"""

from dataclasses import replace

import polars as pl

from verbgraph.kg.release.tables import Release, columns, identity
from verbgraph.kg.schema.verbs import CANDIDATE, CURATED, RELATIONS

DRIVERS, REPEATED_CANDIDATES = "drivers", "repeated candidates"

_SCORED = (*RELATIONS, CANDIDATE.name)
_DRIVER_LISTS = next(list(part.lists) for part in CANDIDATE.parts if part.name == "driver")
_OTHER_LISTS = [n for part in CANDIDATE.parts for n in part.lists if n not in _DRIVER_LISTS]
# This rule makes a similarity that never was a candidate.
_IMPLYING_RULE = "3-intensity-implies-similarity"


def lean(release: Release) -> tuple[Release, list[str]]:
    """Return the lean release, and the names of what was left out of it."""
    left_out = [DRIVERS] if has_drivers(release) else []
    emptied = [pl.lit(None, columns(CANDIDATE)[name]).alias(name) for name in _DRIVER_LISTS]
    tables = {name: release.tables[name].with_columns(emptied) for name in _SCORED}
    release = replace(release, tables={**release.tables, **tables})

    repeated, key = _candidates_of_relations(release), identity(CANDIDATE)
    is_repeated = pl.struct(key).is_in(repeated.select(key).to_struct().implode())
    found = tables[CANDIDATE.name].filter(is_repeated).collect()
    # They go only if loading would make exactly these again.
    if len(found) and found.equals(repeated):
        others = tables[CANDIDATE.name].filter(~is_repeated).collect().lazy()
        release = replace(release, tables={**release.tables, CANDIDATE.name: others})
        left_out.append(REPEATED_CANDIDATES)
    return release, left_out


def has_drivers(release: Release) -> bool:
    counts = (release.tables[name].select(pl.col(_DRIVER_LISTS[0]).count()) for name in _SCORED)
    return bool(pl.concat(counts).sum().collect().item())


def with_repeated_candidates(release: Release) -> Release:
    candidates = pl.concat([release.table(CANDIDATE), _candidates_of_relations(release)])
    return release.with_tables({CANDIDATE.name: candidates})


def _candidates_of_relations(release: Release) -> pl.DataFrame:
    is_plain = pl.all_horizontal(
        pl.col("curation", *_OTHER_LISTS).is_null(),
        pl.col("basis") != CURATED,
        pl.col("rule") != _IMPLYING_RULE,
    )
    found = pl.concat(
        release.tables[name].filter(is_plain).with_columns(relation=pl.lit(name), dropped=False)
        for name in RELATIONS
    )
    return found.select(*columns(CANDIDATE)).sort(identity(CANDIDATE)).collect()
