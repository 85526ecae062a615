"""The reasons for which new decisions are refused. A refusal records nothing."""

from collections.abc import Collection

import polars as pl

from verbgraph.curation.history import claim, in_words
from verbgraph.curation.journal import Decided, Key, Recorded, Standing
from verbgraph.kg.base.errors import InputError, StaleError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.base.text import as_lemma, as_typed
from verbgraph.kg.release import curation
from verbgraph.kg.release.tables import ENDS, Release, identity, in_stored_order
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, REJECT, UNDONE, VERB
from verbgraph.kg.schema.words import UNLISTED_VERB
from verbgraph.kg.senses.curation import relations_of_senses
from verbgraph.loaders.sheets import Sheet
from verbgraph.lookup.lemmas import unknown_verb, unlisted_verb
from verbgraph.release import applied

Seen = tuple[str | None, str | None]  # a verdict and its note
_KEY, _VERDICT = identity(DECISION), pl.col("verdict")


def with_known_spellings(sheet: Sheet, current: Release, decided: Collection[Key]) -> Sheet:
    """Take a lemma that is unknown as typed, but known in lower case, for the known one."""
    known = {*current.table(VERB)["lemma"], *(lemma for key in decided for lemma in key[::2])}
    typed = {*sheet.rows["source"], *sheet.rows["target"]} - known
    spelling = {lemma: as_lemma(lemma) for lemma in typed if as_lemma(lemma) in known}
    return Sheet(
        sheet.path, in_stored_order(sheet.rows.with_columns(pl.col(ENDS).replace(spelling)))
    )


def refuse_stale(
    key: Key, seen: Seen, stands: Decided | None, shown: Decided | None, own: Recorded | None
) -> None:
    """Refuse a write that was made in view of another decision than the one that `stands`."""

    def plain(verdict: str | None, note: str | None) -> Seen:
        return verdict, as_typed(note or "") or None

    # A loaded release may show a decision that was undone since. Replacing that loses nothing.
    present = stands or shown
    state = (present.verdict, present.note) if present else (None, None)
    if plain(*seen) == plain(*state) or not (stands or any(seen)):
        return
    if present:
        found = in_words(key, present, own.change if own else None)
        cause = f"This decision already stands: {found}."
    else:
        cause = f"The decision on '{claim(key)}' was undone meanwhile."
    remedy = "Reload the page to see it."
    if stands and not applied.is_same(stands, shown):
        remedy = "The loaded release does not show it; `verbgraph curate sync` applies it."
    error = StaleError(f"{cause} Nothing was recorded.", remedy)
    error.stands = state
    raise error


def refuse_overturning(sheet: Sheet, before: dict[Key, Decided]) -> None:
    """Refuse to reverse a decision that the user may not know of.

    To accept or reject one relation is to name it and ask for just that. To add it is not, and
    nor is a line of a table, which may be older than the decision.
    """
    rows = sheet.rows.join(applied.as_table(before), _KEY, suffix="_before").sort("line")
    reverses = (_VERDICT == REJECT) != (pl.col("verdict_before") == REJECT)
    unasked = _VERDICT != UNDONE if sheet.path else _VERDICT == "add"
    if len(found := rows.filter(reverses, unasked)):
        key = found.select("source", "relation", "target").row(0)
        words = in_words(key, before[key])
        place = f"{sheet.path}:{found['line'][0]}: " if sheet.path else ""
        more = f" {len(found) - 1:,} more line(s) are like it." if len(found) > 1 else ""
        raise InputError(
            f"{place}This would reverse a decision: {words}.{more} Nothing was recorded.",
            "Give `force=True` to reverse it. The history keeps the earlier decision.",
        )


def refuse_absent(
    sheet: Sheet,
    current: Release,
    decided: dict[Key, Decided],
    even_if_gone: bool,
    reporter: Reporter,
) -> None:
    """Refuse rows that make no sense in this release, and tell of the doubtful ones."""
    keeps = ~_VERDICT.is_in([REJECT, UNDONE])
    looped = keeps & (pl.col("source") == pl.col("target"))
    sheet.refuse(looped, "source", "{} is on both sides", "Name two verbs.")
    sheet.refuse(
        _VERDICT.ne(_VERDICT.first().over(_KEY)),
        "verdict",
        "{} differs from an earlier line's decision on the same relation",
        "Keep one of the two lines.",
    )
    rows = sheet.rows.join(applied.as_table(decided), on=_KEY, how="anti")
    Sheet(sheet.path, rows).refuse(
        _VERDICT == UNDONE,
        "relation",
        "that pair has no decision on {} to undo",
        "`verbgraph curate list` shows the decisions.",
    )
    refined = current.relations().select(source="verb1", target="verb2", relation="relation")
    found = pl.concat([current.table(CANDIDATE).select(_KEY), refined])
    absent = rows.filter(_VERDICT != "add").join(found, on=_KEY, how="anti").sort("line")
    if absent.height:  # A verb that stands only beside a sense can be rejected too.
        of_senses = relations_of_senses(current).with_columns(verdict=pl.lit(REJECT))
        absent = absent.join(of_senses, [*_KEY, "verdict"], "anti", maintain_order="left")
    lemmas = current.table(VERB).sort("frequency", descending=True, nulls_last=True)["lemma"]
    new = sorted({*rows["source"], *rows["target"]} - {*lemmas})
    if absent.height and not even_if_gone:
        if new:
            for word in current.table(UNLISTED_VERB).filter(lemma=new[0]).to_dicts():
                raise unlisted_verb(current.about.name, word)
            raise unknown_verb(new[0], [current.about.name], lemmas.to_list())
        key = absent.select("source", "relation", "target").row(0)
        raise InputError(
            f"{current.about.name} has no '{claim(key)}'.",
            f"`verbgraph why {key[0]} {key[2]}` shows what it has; `curate add` makes a relation.",
        )
    # A sheet may come from an earlier release, so its decisions are kept for when they apply.
    if absent.height and sheet.path:
        reporter.note(
            f"{sheet.path}:{absent['line'][0]}: this relation is not in the graph "
            f"({absent.height:,} such line(s)). Accepting adds it; a rejection is kept for later."
        )
    kept = rows.filter(keeps)
    if added := sorted({*kept["source"], *kept["target"]} - {*lemmas}):
        reporter.note(f"{len(added):,} new verb(s); check their spelling: {', '.join(added[:50])}")


def refuse_contradictions(
    foreign: dict[Key, Decided], standing: Standing, changed: Collection[Key]
) -> None:
    """Refuse a change that contradicts another decision. Older contradictions do not block it."""
    decisions = foreign | applied.in_force(standing)
    keys, changed = list(decisions), set(changed)
    for rows in curation.contradictions(applied.as_table(decisions)).rows():
        earlier, later = (keys[row] for row in rows)
        if earlier in changed or later in changed:
            old, new = (f"'{decisions[key].verdict} {claim(key)}'" for key in (earlier, later))
            circle = {*earlier[::2]} != {*later[::2]}
            how = ", as each verb of a circle would be weaker than itself" if circle else ""
            raise InputError(
                f"The decision {new} contradicts {old}{how}. Nothing was recorded.",
                "Change one of them. `verbgraph curate undo` takes back an earlier one.",
            )
