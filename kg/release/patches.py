"""The part of a release that new decisions can change, taken out and put back.

Every refinement rule looks at one pair of verbs, but for the one that breaks cycles of intensity.
"""

import polars as pl
from verbgraph.kg.release.tables import ENDS, Release, identity
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, PAIR_EDGES, VERB

_ORDERED = [pl.min_horizontal(ENDS).alias(ENDS[0]), pl.max_horizontal(ENDS).alias(ENDS[1])]


def touched_pairs(before: Release, after: Release, cycles: bool) -> pl.DataFrame:
    """Return the pairs whose decisions differ; with `cycles`, also those in a cycle with them."""
    decisions = pl.concat([before.table(DECISION), after.table(DECISION)])
    pairs = decisions.unique(keep="none").select(_ORDERED)
    if cycles:
        keys = identity(CANDIDATE)
        edges = pl.concat([before.table(CANDIDATE).select(keys), decisions.select(keys)])
        pairs = pl.concat([pairs, _in_cycles_with(pairs, edges.filter(relation="intensity"))])
    return pairs.unique()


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


def _among(pairs: pl.DataFrame) -> pl.Expr:
    return pl.struct(_ORDERED).is_in(pairs.select(ENDS).to_struct().implode())


def _in_cycles_with(pairs: pl.DataFrame, edges: pl.DataFrame) -> pl.DataFrame:
    """Return the pairs of each strongly connected component that has an edge on one of `pairs`."""
    if edges.filter(_among(pairs)).is_empty():
        return pairs.clear()
    # Most decisions need not wait for this import.
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    lemmas = pl.concat([edges[end] for end in ENDS]).unique().sort()
    source, target = (lemmas.search_sorted(edges[end]).to_numpy() for end in ENDS)
    matrix = coo_array((source >= 0, (source, target)), shape=(len(lemmas),) * 2)
    component = connected_components(matrix, connection="strong")[1]
    inside = edges.with_columns(component=component[source]).filter(
        component[source] == component[target]
    )
    return inside.filter(_among(pairs).any().over("component")).select(_ORDERED)
