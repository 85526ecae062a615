"""The part of a release that new decisions can change: taking it out, and putting it back.

Every refinement rule looks at one pair of verbs, but for the one that breaks cycles of intensity.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from verbgraph.kg.release.manifest import Patch
from verbgraph.kg.release.tables import ENDS, Release, columns, identity
from verbgraph.kg.schema import kinds
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, PAIR_EDGES, VERB

Tables = dict[str, pl.DataFrame]
_ORDERED = [pl.min_horizontal(ENDS).alias(ENDS[0]), pl.max_horizontal(ENDS).alias(ENDS[1])]
_IS_ORDERING = pl.col("relation") == "intensity"


def touched_pairs(before: Release, after: Release, cycles: bool) -> pl.DataFrame:
    """Return the pairs whose decisions differ; with `cycles`, also those in a cycle with them."""
    decisions = pl.concat([before.table(DECISION), after.table(DECISION)])
    pairs = decisions.unique(keep="none").select(_ORDERED)
    if cycles:
        keys = identity(CANDIDATE)
        edges = pl.concat([before.table(CANDIDATE).select(keys), decisions.select(keys)])
        # Most decisions are on no intensity, and need not wait for the search.
        if len(edges.filter(_among(pairs), _IS_ORDERING)):
            near = in_cycles(edges).filter(_among(pairs).any().over("cycle"))
            pairs = pl.concat([pairs, near.select(_ORDERED)])
    return pairs.unique()


def decided_pairs(release: Release) -> pl.DataFrame:
    return release.table(DECISION).select(_ORDERED).unique()


def part_of(release: Release, pairs: pl.DataFrame) -> Release:
    """Return the edges of `pairs`, and their verbs."""
    lemmas = pl.concat([pairs[end] for end in ENDS]).implode()
    tables = {kind.name: release.table(kind).filter(_among(pairs)) for kind in PAIR_EDGES}
    tables[VERB.name] = release.table(VERB).filter(pl.col("lemma").is_in(lemmas))
    return Release.of(release.about, tables)


def patched(release: Release, pairs: pl.DataFrame, part: Release) -> Release:
    """Give `pairs` the edges that they have in `part`."""
    return release.with_tables(
        {
            kind.name: pl.concat([release.table(kind).filter(~_among(pairs)), part.table(kind)])
            for kind in PAIR_EDGES
        }
    )


def changed_rows(
    before: Release, after: Release, compared: Iterable[NodeType | EdgeType]
) -> tuple[Tables, Tables]:
    """Return the rows that only `before` has, and those that only `after` has."""
    removed, added = {}, {}
    for kind in compared:
        old, new = before.table(kind), after.table(kind)
        was, now = old.hash_rows(), new.hash_rows()
        removed[kind.name] = old.filter(~was.is_in(now.implode()))
        added[kind.name] = new.filter(~now.is_in(was.implode()))
    return removed, added


def replayed(base: Release, patches: Sequence[Patch]) -> Release:
    """Apply stored patches, oldest first. Each table is rewritten once, however many there are."""
    tables = {}
    for kind in kinds():
        key, schema = identity(kind), columns(kind)
        latest: dict[tuple[Any, ...], dict[str, Any] | None] = {}
        for patch in patches:
            latest |= dict.fromkeys(patch.removed.get(kind.name, ()))
            latest |= {tuple(map(row.get, key)): row for row in patch.added.get(kind.name, ())}
        if latest:
            named = pl.DataFrame(list(latest), {name: schema[name] for name in key}, orient="row")
            added = pl.DataFrame(list(filter(None, latest.values())), schema)
            tables[kind.name] = pl.concat([base.table(kind).join(named, key, "anti"), added])
    return base.with_tables(tables)


def in_cycles(edges: pl.DataFrame) -> pl.DataFrame:
    """Return the edges that lie on a cycle of intensity. Those that share a `cycle` are joined."""
    edges = edges.filter(_IS_ORDERING)
    if not edges["source"].is_in(edges["target"].implode()).any():
        return edges.clear().with_columns(cycle=0)
    # Most decisions need not wait for this import.
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    lemmas = pl.concat([edges[end] for end in ENDS]).unique().sort()
    source, target = (lemmas.search_sorted(edges[end]).to_numpy() for end in ENDS)
    matrix = coo_array((source >= 0, (source, target)), shape=(len(lemmas),) * 2)
    component = connected_components(matrix, connection="strong")[1]
    return edges.with_columns(cycle=component[source]).filter(
        component[source] == component[target]
    )


def _among(pairs: pl.DataFrame) -> pl.Expr:
    return pl.struct(_ORDERED).is_in(pairs.select(ENDS).to_struct().implode())
