"""The relations that wait for a curator, least certain first."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import polars as pl

from verbgraph.curation.journal import Key
from verbgraph.kg.base.errors import require_one_of, require_within
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.verbs import RELATION_OF_EDGE, RELATIONS
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, PublishedResource, find_resource
from verbgraph.lookup.cache import ResourceCache
from verbgraph.lookup.lemmas import resolve_lemmas
from verbgraph.lookup.verbs import as_edge
from verbgraph.queries import LOOKUPS
from verbgraph.release.archive import folder_of
from verbgraph.release.reading import read_whole
from verbgraph.release.stored_tables import read_columns
from verbgraph.results import Decision, Edge

_ORDER = ("confidence", "verb1", "relation", "verb2")
_LISTS = {
    "relation": pl.String(),
    "verb2": pl.String(),
    "confidence": pl.Float64(),
    "has_sentence": pl.Boolean(),
}
_DECIDING = ("confidence", "curation", "rule", "evidence_patterns")
_STORED = dict.fromkeys(RELATIONS, _DECIDING)
# Neo4j would read every edge for each page. This is read once, and then follows the curation.
_UNDECIDED: ResourceCache[pl.DataFrame] = ResourceCache()

Place = tuple[float, str, str, str]


@dataclass(frozen=True)
class ReviewQueue:
    edges: tuple[Edge, ...]
    total: int  # all that pass the filters, those before and after these too
    last: Place | None  # `after` for the next edges, or None if there are no more


def review_queue(
    name: str,
    *,
    relation: str | None = None,
    lemma: str | None = None,
    min_confidence: float | None = None,
    with_sentences: bool = False,
    after: Place | None = None,
    limit: int = 20,
    reporter: Reporter = SILENT,
) -> ReviewQueue:
    """Return the undecided relations with the lowest confidence, maybe of one relation or verb."""
    require_within("limit", limit, 1, 10**6)
    tests = [pl.col("has_sentence")] if with_sentences else []
    if min_confidence is not None:
        tests.append(pl.col("confidence") >= min_confidence)
    if relation is not None:
        require_one_of("relation", relation, RELATIONS)
        tests.append(pl.col("relation") == relation)

    def read(now: Published) -> ReviewQueue:
        resource = find_resource(now, name)
        wanted = pl.all_horizontal(pl.col("confidence").is_not_null(), *tests)
        if lemma is not None:
            ((spelled,),) = resolve_lemmas(graph, [lemma], [resource.name]).values()
            wanted &= (pl.col("verb1") == spelled) | (pl.col("verb2") == spelled)
        table = _undecided(graph, resource)
        rows = table.select(
            pl.arg_where(wanted & _comes_after(after) if after else wanted)
        ).to_series()
        places = table.select(_ORDER)[rows.head(limit)].rows()
        return ReviewQueue(
            _edges_at(graph, resource.name, places),
            total=table.select(wanted.sum()).item(),
            last=places[-1] if len(rows) > limit else None,
        )

    with connect(reporter) as graph:
        return read_whole(graph, read)


def still_undecided(name: str, claims: Sequence[Key]) -> list[bool]:
    """Tell for each `(verb1, relation, verb2)` whether it is still in the review queue."""

    def read(now: Published) -> list[bool]:
        table = _undecided(graph, find_resource(now, name))
        verb1s, verb2s = [claim[0] for claim in claims], [claim[2] for claim in claims]
        near = table.filter(pl.col("verb1").is_in(verb1s), pl.col("verb2").is_in(verb2s))
        waiting = set(near.select("verb1", "relation", "verb2").rows())
        return [claim in waiting for claim in claims]

    with connect() as graph:
        return read_whole(graph, read)


def verb_decisions(name: str, lemma: str, *, reporter: Reporter = SILENT) -> list[Decision]:
    """Return the decisions on one verb's relations. A rejected relation shows nowhere else."""

    def read(now: Published) -> list[Decision]:
        found = resolve_lemmas(graph, [lemma], [find_resource(now, name).name])
        ((resource, (spelled,)),) = found.items()
        rows = graph.read(LOOKUPS["verb-decisions"].text, resource=resource, lemma=spelled)
        return [Decision(**row) for row in rows]

    with connect(reporter) as graph:
        return read_whole(graph, read)


def _comes_after(place: Place) -> pl.Expr:
    later = pl.lit(False)
    for column, value in zip(_ORDER[::-1], map(pl.lit, place[::-1]), strict=True):
        later = (pl.col(column) > value) | ((pl.col(column) == value) & later)
    return later


def _undecided(graph: Graph, resource: PublishedResource) -> pl.DataFrame:
    def read(since: int | None) -> tuple[list[str], pl.DataFrame]:
        rows = graph.read(
            LOOKUPS["undecided"].text,
            resource=resource.name,
            since=since,
            types=list(RELATION_OF_EDGE),
        )
        lists = {key: list(chain.from_iterable(row[key] for row in rows)) for key in _LISTS}
        lists["verb1"] = list(chain.from_iterable([r["verb1"]] * len(r["verb2"]) for r in rows))
        table = pl.DataFrame(lists, {**_LISTS, "verb1": pl.String()})
        named = table.with_columns(pl.col("relation").replace(RELATION_OF_EDGE))
        return [row["verb1"] for row in rows], named.sort(_ORDER)

    def renew(table: pl.DataFrame, since: int) -> pl.DataFrame:
        touched, fresh = read(since)
        return table.filter(~pl.col("verb1").is_in(touched)).merge_sorted(fresh, list(_ORDER))

    def read_all() -> pl.DataFrame:
        stored = read_columns(folder_of(resource.name, resource.release), _STORED)
        return _undecided_in(stored) if stored else read(None)[1]

    return _UNDECIDED.get(resource, read_all, renew)


def _undecided_in(release: Release) -> pl.DataFrame:
    """Give the table that the query `undecided` would, which takes Neo4j several times as long."""
    edges = release.relations(*_DECIDING)
    edges = edges.filter(pl.col("curation").is_null(), pl.col("rule").ne_missing("curator-keeps"))
    has_sentence = pl.col("evidence_patterns").list.len().fill_null(0) > 0
    return edges.with_columns(has_sentence=has_sentence).select(*_LISTS, "verb1").sort(_ORDER)


def _edges_at(graph: Graph, resource: str, places: list[Place]) -> tuple[Edge, ...]:
    wanted = [[verb1, RELATIONS[name].edge_type, verb2] for _, verb1, name, verb2 in places]
    rows = graph.read(LOOKUPS["edges-named"].text, resource=resource, edges=wanted)
    edges = (as_edge(resource, row["edge"]) for row in rows)
    return tuple(sorted(edges, key=lambda e: (e.confidence, e.verb1, e.relation, e.verb2)))
