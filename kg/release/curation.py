"""Curators' decisions: a table of `source, relation, target, verdict, note`."""

import polars as pl

from verbgraph.kg.release.patches import in_cycles
from verbgraph.kg.release.tables import ENDS, Release, used_columns
from verbgraph.kg.schema import EDGE_TYPES
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, REJECT, RELATIONS, VERB

SET_BY_RULES = ("rule", "dropped", "curation", "note")
_REJECTED = pl.col("verdict") == REJECT


def contradictions(decisions: pl.DataFrame) -> pl.DataFrame:
    """Find each two decisions that no graph can satisfy together.

    Return their row numbers as `earlier` and `later`. Decisions that make a cycle of intensity,
    such as its two directions, all contradict the first of them.
    """
    numbered = decisions.with_row_index("row").with_columns(pair=pl.concat_list(ENDS).list.sort())
    kept = numbered.filter(~_REJECTED)

    def mapped(table: pl.DataFrame, link: str) -> pl.DataFrame:
        links = {name: getattr(relation, link) for name, relation in RELATIONS.items()}
        return table.with_columns(
            pl.col("relation").replace_strict(links, default=None, return_dtype=pl.String)
        )

    implied = mapped(kept, "implies")
    holding = pl.concat([kept, implied])
    opposed = ((implied, numbered.filter(_REJECTED)), (mapped(holding, "excludes"), holding))
    clashes = [one.join(other, on=["pair", "relation"]) for one, other in opposed]
    clashes.append(in_cycles(kept).with_columns(row_right=pl.min("row").over("cycle")))
    rows = ("row", "row_right")
    ordered = (
        c.select(earlier=pl.min_horizontal(rows), later=pl.max_horizontal(rows)) for c in clashes
    )
    return pl.concat(ordered).filter(pl.col("earlier") < pl.col("later")).unique().sort(pl.all())


def without_contradictions(decisions: pl.DataFrame) -> pl.DataFrame:
    """Leave out the earlier of any two that contradict, and any that relates a verb to itself."""
    decisions = decisions.filter(_REJECTED | (pl.col("source") != pl.col("target")))
    while len(clashes := contradictions(decisions)):
        decisions = decisions.filter(~pl.int_range(pl.len()).is_in(clashes["earlier"].implode()))
    return decisions


def with_decisions(release: Release, decisions: pl.DataFrame) -> Release:
    """Put these decisions in place of any earlier ones, with the verbs that they bring."""
    verbs = release.table(VERB)
    naming = {name: table for name, table in release.tables.items() if name not in RELATIONS}
    # A verb that only a decision brought in goes with that decision.
    naming[DECISION.name] = decisions.filter(~_REJECTED).lazy()
    asked_for = (
        naming[name].select(lemma=end)
        for name, edges in EDGE_TYPES.items()
        for end, node in zip(ENDS, (edges.source, edges.target), strict=True)
        if node is VERB and name in naming
    )
    counted = verbs.drop_nulls("frequency").select("lemma").lazy()
    lemmas = pl.concat([counted, *asked_for]).unique().collect()
    known = lemmas["lemma"].implode()
    return release.with_tables(
        {
            VERB.name: lemmas.join(verbs, on="lemma", how="left"),
            DECISION.name: decisions.filter(pl.col(end).is_in(known) for end in ENDS),
        }
    )


def unrefined(release: Release) -> Release:
    """Undo any earlier refinement."""
    tables = dict.fromkeys(RELATIONS, pl.DataFrame())
    return release.with_tables(
        tables | {CANDIDATE.name: release.table(CANDIDATE).drop(SET_BY_RULES)}
    )


def as_given(draft: Release) -> Release:
    """Make each candidate a relation, as the step `as-given` does to a pair without decisions."""
    if not draft.counts()[CANDIDATE.name]:
        return draft
    given = used_columns(draft.table(CANDIDATE)).with_columns(rule=pl.lit("as-given"))
    relations = {name: given.filter(relation=name) for name in RELATIONS}
    return draft.with_tables(relations | {CANDIDATE.name: given.with_columns(dropped=False)})
