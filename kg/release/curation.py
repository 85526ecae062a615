"""Curators' decisions: a table of `source, relation, target, verdict, note`."""

import polars as pl
from verbgraph.kg.release.tables import ENDS, Release, columns, identity, in_stored_order
from verbgraph.kg.schema import EDGE_TYPES
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, REJECT, RELATIONS, VERB

# A withdrawn decision is remembered, so that an older copy of it cannot come back.
UNDONE = "undo"
NO_DECISIONS = pl.DataFrame(schema=columns(DECISION))
_PAIR = pl.concat_list(ENDS).list.sort()
SET_BY_RULES = ("rule", "dropped", "curation", "note")


def merge_decisions(*tables: pl.DataFrame) -> pl.DataFrame:
    """Merge decisions. For one pair and relation, the last counts."""
    merged = pl.concat(in_stored_order(table).select(NO_DECISIONS.columns) for table in tables)
    return merged.unique(identity(DECISION), keep="last").sort(identity(DECISION))


def in_force(decisions: pl.DataFrame) -> pl.DataFrame:
    return decisions.filter(pl.col("verdict") != UNDONE)


def add_agreeing(incoming: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    """Add others' decisions to one's own, except on the pairs where the two would contradict."""
    disputed = contradictions(merge_decisions(incoming, own))
    agreeing = incoming.with_columns(pair=_PAIR).join(disputed, on="pair", how="anti")
    return merge_decisions(agreeing, own)


def contradictions(decisions: pl.DataFrame) -> pl.DataFrame:
    """Return `pair` and `explanation` for each two decisions that no graph can satisfy together."""
    stated = in_force(decisions).with_columns(
        words=pl.concat_str("verdict", "source", "relation", "target", separator=" "),
        pair=_PAIR,
    )
    rejected, kept = (
        stated.filter((pl.col("verdict") == REJECT) == flag) for flag in (True, False)
    )

    def mapped(table: pl.DataFrame, link: str) -> pl.DataFrame:
        links = {name: getattr(relation, link) for name, relation in RELATIONS.items()}
        return table.with_columns(
            pl.col("relation").replace_strict(links, default=None, return_dtype=pl.String)
        )

    implied = mapped(kept, "implies")
    holding = pl.concat([kept, implied])
    clashes = pl.concat(
        one.join(other, on=["pair", "relation"])
        for one, other in ((implied, rejected), (mapped(holding, "excludes"), holding))
    )
    explanation = pl.format("'{}' contradicts '{}'", "words", "words_right")
    return clashes.select("pair", explanation=explanation).sort("explanation")


def with_decisions(release: Release, decisions: pl.DataFrame) -> Release:
    """Put these decisions in place of any earlier ones, with the verbs that they bring."""
    verbs, decisions = release.table(VERB), in_force(decisions)
    naming = {name: table for name, table in release.tables.items() if name not in RELATIONS}
    # A verb that only a decision brought in goes with that decision.
    naming[DECISION.name] = decisions.filter(pl.col("verdict") != REJECT).lazy()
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
