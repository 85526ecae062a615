"""Curators' decisions: a table of `source, relation, target, verdict, note`."""

import polars as pl

from kg.release import ENDS, Release, columns, identity, in_stored_order
from kg.schema import EDGE_TYPES, kinds
from kg.schema.verbs import CANDIDATE, DECISION, REJECT, RELATIONS, VERB

# A withdrawn decision is remembered, so that an older copy of it cannot come back.
UNDONE = "undo"
NO_DECISIONS = pl.DataFrame(schema=columns(DECISION))
_PAIR = pl.concat_list(ENDS).list.sort()
_SET_BY_RULES = ("rule", "dropped", "curation", "note")


def overlaid(*tables: pl.DataFrame) -> pl.DataFrame:
    """Merge decisions. For one pair and relation, the last counts."""
    merged = pl.concat(in_stored_order(table).select(NO_DECISIONS.columns) for table in tables)
    return merged.unique(identity(DECISION), keep="last").sort(identity(DECISION))


def in_force(decisions: pl.DataFrame) -> pl.DataFrame:
    return decisions.filter(pl.col("verdict") != UNDONE)


def absorbed(incoming: pl.DataFrame, own: pl.DataFrame) -> pl.DataFrame:
    """Add others' decisions to one's own, except on the pairs where the two would contradict."""
    disputed = contradictions(overlaid(incoming, own))
    agreeing = incoming.with_columns(pair=_PAIR).join(disputed, on="pair", how="anti")
    return overlaid(agreeing, own)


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


def ready_to_refine(release: Release, decisions: pl.DataFrame) -> Release:
    """Undo any earlier refinement, and put these decisions in place of any earlier ones."""
    tables = {kind.name: release.table(kind) for kind in kinds() if kind.name not in RELATIONS}
    candidates, verbs, decisions = tables[CANDIDATE.name], tables[VERB.name], in_force(decisions)
    # A verb that only a decision brought in goes with that decision.
    naming = tables | {DECISION.name: decisions.filter(pl.col("verdict") != REJECT)}
    asked_for = (
        naming[name][end]
        for name, edges in EDGE_TYPES.items()
        for end, node in zip(ENDS, (edges.source, edges.target), strict=True)
        if node is VERB and name in naming
    )
    lemmas = pl.concat([verbs.drop_nulls("frequency")["lemma"], *asked_for]).unique()
    tables[VERB.name] = lemmas.to_frame("lemma").join(verbs, on="lemma", how="left")
    tables[CANDIDATE.name] = candidates.drop(_SET_BY_RULES)
    tables[DECISION.name] = decisions.filter(pl.col(end).is_in(lemmas.implode()) for end in ENDS)
    return Release.of(release.about, tables)
