"""Which of a journal's decisions on senses a release gets."""

from typing import NamedTuple

from verbgraph.curation.journal import Change, Journal, Merged
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.senses import SENSE
from verbgraph.kg.schema.verbs import VERB
from verbgraph.kg.senses import curation
from verbgraph.kg.senses.decisions import SenseDecided


class SenseChange(NamedTuple):
    """The verbs whose senses had to change, and the release with that change."""

    verbs: set[str]
    release: Release


def _entries(release: Release, journal: Journal) -> list[tuple[SenseDecided, Change]]:
    """Return all decisions on senses, under the lemmas that the release has for them."""
    entries = list(journal.entries(SenseDecided))
    if not (entries and any(journal.entries(Merged))):
        return entries
    real = journal.real_lemmas(set(release.table(VERB)["lemma"]))
    return [(d.moved_to(real[d.verb]) if d.verb in real else d, change) for d, change in entries]


def standing(release: Release, journal: Journal) -> dict[int, tuple[SenseDecided, Change]]:
    """Return the decisions that were not undone, in order, by their place among all."""
    entries = dict(enumerate(_entries(release, journal)))
    undone = {decision.undoes for decision, _ in entries.values()}
    return {n: e for n, e in entries.items() if n not in undone and e[0].action != "undo"}


def foreign_in(release: Release, journal: Journal) -> list[SenseDecided]:
    """Return the release's decisions on verbs whose senses the journal has never named."""
    named = {decision.verb for decision, _ in _entries(release, journal)}
    return [each for each in curation.shown_decisions(release) if each.verb not in named]


def overruled_in(release: Release, journal: Journal) -> list[SenseDecided]:
    """Return the release's decisions that the journal's own would take away."""
    remaining = curation.shown_decisions(change_for(release, journal).release)
    return [each for each in curation.shown_decisions(release) if each not in remaining]


def change_for(release: Release, journal: Journal, keep_foreign: bool = True) -> SenseChange:
    verbs = {decision.verb for decision, _ in _entries(release, journal)}
    if not keep_foreign:
        verbs |= {decision.verb for decision in curation.shown_decisions(release)}
    if verbs:
        decisions = [decision for decision, _ in standing(release, journal).values()]
        old = curation.tables_of(release, verbs)[SENSE.name]
        new = curation.decided_tables(release, verbs, decisions)[SENSE.name]
        # A merged sense has the number of its members, so these columns tell every difference.
        marks = [
            set(t.select("verb", "name", "headword", "title", "withdrawn").rows())
            for t in (old, new)
        ]
        if verbs := {row[0] for row in marks[0] ^ marks[1]}:
            before = curation.tables_of(release, verbs)
            after = curation.decided_tables(release, verbs, decisions)
            return SenseChange(verbs, curation.replaced(release, before, after))
    return SenseChange(set(), release)


def lost_in(release: Release, journal: Journal) -> list[SenseDecided]:
    """Return the standing decisions whose senses the release no longer has."""
    decisions = [decision for decision, _ in standing(release, journal).values()]
    built = curation.built_senses(release, {d.verb for d in decisions}) if decisions else {}
    return [each for each in decisions if not curation.targets(each, built[each.verb])]
