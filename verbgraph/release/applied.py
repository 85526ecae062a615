"""Which of a journal's decisions a release gets, and which it shows."""

import polars as pl

from verbgraph.curation.journal import Decided, Entry, Journal, Key, Merged, Standing
from verbgraph.kg.release import curation
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.senses import SENSE
from verbgraph.kg.schema.verbs import DECISION, VERB
from verbgraph.kg.senses.decisions import SenseDecided
from verbgraph.release import applied_senses

TABLES = (DECISION.name, SENSE.name)  # those that show a release's decisions


def standing_in(release: Release, journal: Journal) -> Standing:
    """Return the journal's standing decisions, under the lemmas that the release has for them."""
    has_merges = any(journal.entries(Merged))
    return journal.standing(set(release.table(VERB)["lemma"]) if has_merges else ())


def shown_in(release: Release) -> dict[Key, Decided]:
    rows = release.table(DECISION).select(Decided.__struct_fields__).rows()
    return {row[:3]: Decided(*row) for row in rows}


def foreign_in(release: Release, standing: Standing) -> dict[Key, Decided]:
    """Return the release's decisions on relations that the journal has never named."""
    return {key: decision for key, decision in shown_in(release).items() if key not in standing}


def foreign_count(release: Release, journal: Journal) -> int:
    """Count the release's decisions, on relations and on senses, that are not the journal's."""
    on_relations = foreign_in(release, standing_in(release, journal))
    return len(on_relations) + len(applied_senses.foreign_in(release, journal))


def to_inherit(release: Release, journal: Journal) -> list[Entry]:
    """Return the release's decisions that the journal lacks and does not contradict."""
    standing = standing_in(release, journal)
    theirs = foreign_in(release, standing)
    agreeing = curation.without_contradictions(as_table(theirs | in_force(standing))).rows()
    on_relations = (theirs[row[:3]] for row in agreeing if row[:3] in theirs)
    return [*on_relations, *applied_senses.foreign_in(release, journal)]


def in_force(standing: Standing) -> dict[Key, Decided]:
    return {key: recorded.decision for key, recorded in standing.items() if recorded}


def as_table(decisions: dict[Key, Decided]) -> pl.DataFrame:
    rows = [(*key, decision.verdict, decision.note) for key, decision in decisions.items()]
    return pl.DataFrame(rows, dict.fromkeys(Decided.__struct_fields__, pl.String), orient="row")


def is_same(decision: Decided, other: Decided | None) -> bool:
    """Compare the verdicts and notes of two decisions on one relation."""
    return other is not None and (other.verdict, other.note) == (decision.verdict, decision.note)


def unapplied_count(release: Release, journal: Journal) -> int:
    """Count the relations, and the verbs' senses, that the journal would change in the release."""
    on_senses = len(applied_senses.change_for(release, journal).verbs)
    if not (standing := standing_in(release, journal)):
        return on_senses
    table = curation.without_contradictions(as_table(in_force(standing)))
    shown, due = shown_in(release), shown_in(curation.with_decisions(release, table))
    return on_senses + sum(shown.get(key) != due.get(key) for key in standing)


def new_merges(journal: Journal, corrections: pl.DataFrame) -> list[Merged]:
    """Return those of a build's `lemma, real` corrections that the journal needs and lacks."""
    known = {entry.lemma: entry.real for entry, _ in journal.entries(Merged)}
    decided = (lemma for e, _ in journal.entries(Decided) for lemma in (e.source, e.target))
    with_senses = (entry.verb for entry, _ in journal.entries(SenseDecided))
    named = pl.col("lemma").is_in(list({*decided, *with_senses, *known.values()}))
    rows = corrections.select("lemma", "real").drop_nulls().filter(named).sort("lemma").rows()
    return [Merged(lemma, real) for lemma, real in rows if known.get(lemma) != real]
