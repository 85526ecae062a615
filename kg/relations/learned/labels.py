"""Labelled pairs: `verb1, verb2, relation, judged`, with a row for each relation of a pair.

A judged pair was read and given all its relations, or `none`. Any other was only named as an
example of one relation, so it serves in analogies and says nothing about how often one is right.
"""

import polars as pl

from verbgraph.kg.relations.settings import UNRELATED
from verbgraph.kg.relations.splits import unordered
from verbgraph.kg.release.tables import in_stored_order
from verbgraph.kg.schema.verbs import EXCLUDES, IMPLIES, REJECT, RELATIONS

LEARNED = ("similarity", "antonymy", "intensity", "happens-before")
PAIR = ("verb1", "verb2")
NO_LABELS = pl.DataFrame(
    schema={"verb1": pl.String, "verb2": pl.String, "relation": pl.String, "judged": pl.Boolean}
)


def with_implied(labels: pl.DataFrame) -> pl.DataFrame:
    """Add the relations that the labels imply, and put each symmetric pair in its stored order."""
    implied = labels.filter(pl.col("relation").is_in(list(IMPLIES)))
    both = pl.concat([labels, implied.with_columns(pl.col("relation").replace(IMPLIES))])
    return in_stored_order(both, *PAIR)


def complete_labels(labels: pl.DataFrame) -> pl.DataFrame:
    """Return the labels and those that they imply, each once and sorted."""
    distinct = with_implied(labels).filter(pl.col("verb1") != pl.col("verb2"))
    return distinct.group_by(*PAIR, "relation").agg(pl.any("judged")).sort(*PAIR, "relation")


def merge_labels(labels: pl.DataFrame, by: pl.DataFrame) -> pl.DataFrame:
    """Merge labels. A pair that both tables have keeps only those of `by`."""
    taken = by.select(unordered()).to_series().implode()
    return complete_labels(
        pl.concat([labels.filter(~unordered().is_in(taken)), by], how="diagonal")
    )


def distinct_pairs(rows: pl.DataFrame) -> pl.DataFrame:
    """Return each pair once, sorted, with the verb that sorts first as `verb1`."""
    ends = rows.select(verb1=pl.min_horizontal(PAIR), verb2=pl.max_horizontal(PAIR))
    return ends.unique().sort(PAIR)


def drop_denied_pairs(edges: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """Leave out the edges of a judged pair that its labels lack."""
    key = (*PAIR, "relation")
    judged = labels.filter("judged").select(unordered()).to_series().implode()
    stated = both_ways(labels).select(pl.struct(key)).to_series().implode()
    return edges.filter(~unordered().is_in(judged) | pl.struct(key).is_in(stated))


def both_ways(labels: pl.DataFrame) -> pl.DataFrame:
    """List each label that has no direction from both of its ends."""
    directed = [name for name, relation in RELATIONS.items() if not relation.symmetric]
    turned = labels.filter(~pl.col("relation").is_in(directed))
    return pl.concat([labels, turned.with_columns(verb1="verb2", verb2="verb1")])


def apply_decisions(labels: pl.DataFrame, decisions: pl.DataFrame) -> pl.DataFrame:
    """Apply a curator's `verb1, relation, verb2, verdict` to the labels.

    An accepted relation replaces the labels that contradict it. A pair left with no relation is
    unrelated, unless only a directed one was rejected: that says nothing of the others.
    """
    relation = pl.col("relation")
    decisions = decisions.filter(relation.is_in(LEARNED)).with_columns(judged=False)
    rejected, kept = (
        decisions.filter((pl.col("verdict") == REJECT) == flag).select(NO_LABELS.columns)
        for flag in (True, False)
    )
    kept = complete_labels(kept)
    ruled_out = kept.with_columns(relation.replace_strict(EXCLUDES, default=UNRELATED))
    gone = pl.concat([rejected, ruled_out, kept.with_columns(relation=pl.lit(UNRELATED))])
    # A label is removed when the label that it implies is removed.
    wrong = both_ways(gone).select(*PAIR, "relation")
    implied = labels.with_columns(relation.replace(IMPLIES), own=relation)
    left = implied.join(wrong, wrong.columns, "anti").with_columns(relation="own").drop("own")
    related = pl.concat([left.join(wrong, wrong.columns, "anti"), kept])
    unrelated = rejected.filter(relation.is_in(list(EXCLUDES)))
    return merge_labels(unrelated.with_columns(relation=pl.lit(UNRELATED), judged=True), related)
