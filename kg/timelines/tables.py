"""Annotated documents as the tables of a release, and back."""

import polars as pl

from verbgraph.kg.release.tables import ENDS, Release
from verbgraph.kg.schema.events import (
    CREATION_TIME,
    DATE_OF,
    DOCUMENT,
    EVENT,
    IN_DOCUMENT,
    IN_SENTENCE,
    INTERVAL,
    MISSING,
    OF_VERB,
    SENTENCE,
    TEMPORAL_RELATIONS,
    TIME,
)
from verbgraph.kg.timelines.annotations import Annotations, with_meaning

# AFTER and its like are stored as their converse. Swapping the ends again restores the link.
_SWAP_TURNED = (
    pl.when("turned").then("target").otherwise("source").alias("source"),
    pl.when("turned").then("source").otherwise("target").alias("target"),
)


def release_tables(annotations: Annotations) -> dict[str, pl.DataFrame]:
    """Return every table of `kg.schema.events`. Refinement adds the verbs that events name."""
    sentences, intervals = _sentences(annotations), _intervals(annotations)
    mentioned = (
        intervals.drop_nulls("start")
        .sort("start")
        .join_asof(sentences.sort("start"), on="start", by="document", check_sortedness=False)
    )
    links = with_meaning(annotations.links).with_columns(_SWAP_TURNED).with_columns(map(_key, ENDS))
    return {
        DOCUMENT.name: annotations.documents,
        SENTENCE.name: sentences,
        INTERVAL.name: intervals,
        OF_VERB.name: _edges(intervals, "verb"),
        IN_SENTENCE.name: _edges(mentioned, "key_right"),
        IN_DOCUMENT.name: _edges(sentences, "document"),
        DATE_OF.name: _edges(intervals.filter(function=CREATION_TIME), "document"),
        **{kind.name: links.filter(edge_type=name) for name, kind in TEMPORAL_RELATIONS.items()},
    }


def stored_links(release: Release) -> pl.DataFrame:
    """Return the links of all relations as one table, with the direction of their edges."""
    return pl.concat(release.table(kind) for kind in TEMPORAL_RELATIONS.values())


def annotations_of(release: Release) -> Annotations:
    """Undo `release_tables`. Rows come in the order of their ids, with e2 before e10."""
    intervals = release.table(INTERVAL)
    links = with_meaning(stored_links(release)).with_columns(_SWAP_TURNED)
    links = links.with_columns(
        pl.col("source").replace_strict(intervals["key"], intervals["document"]).alias("document"),
        pl.col(ENDS).replace_strict(intervals["key"], intervals["id"]),
    )
    by_id = ("document", pl.col("id").str.len_chars(), "id")
    return Annotations.of(
        documents=release.table(DOCUMENT),
        sentences=release.table(SENTENCE).sort("document", "start"),
        events=intervals.filter(kind=EVENT).sort(by_id),
        times=intervals.filter(kind=TIME).sort(by_id),
        links=links.sort(by_id),
    )


def _sentences(annotations: Annotations) -> pl.DataFrame:
    texts = annotations.documents.select("text", document="id")
    return (
        annotations.sentences.sort("document", "start")
        .join(texts, on="document", maintain_order="left")
        .with_columns(
            key=pl.format("{}#{}", "document", pl.int_range(1, pl.len() + 1).over("document")),
            text=pl.col("text").str.slice("start", pl.col("end") - pl.col("start")),
        )
    )


def _intervals(annotations: Annotations) -> pl.DataFrame:
    linked = pl.concat(annotations.links.select("document", id=end) for end in ENDS)
    by_kind = {EVENT: annotations.events, TIME: annotations.times, MISSING: linked}
    intervals = pl.concat(
        (table.with_columns(kind=pl.lit(kind)) for kind, table in by_kind.items()), how="diagonal"
    )
    return intervals.unique(["document", "id"], keep="first").with_columns(key=_key("id"))


def _key(column: str) -> pl.Expr:
    return pl.format("{}#{}", "document", column).alias(column)


def _edges(nodes: pl.DataFrame, target: str) -> pl.DataFrame:
    return nodes.select(source="key", target=target).drop_nulls()
