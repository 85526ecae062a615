"""Listing the decisions that stand, and all that were ever made."""

from collections.abc import Iterator
from dataclasses import replace

from verbgraph.curation import journal
from verbgraph.curation.journal import Change, Decided, Journal, Key, Merged
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.about import About, require_name
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.kg.senses.decisions import SenseDecided
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import Published, find_resource
from verbgraph.notebook.tables import shown_as_table
from verbgraph.release import applied, applied_senses
from verbgraph.release.reading import note_unapplied, read_whole
from verbgraph.results import Decision


@shown_as_table
def decisions(name: str, *, reporter: Reporter = SILENT) -> list[Decision]:
    """Return the home's standing decisions on a resource, even after it was dropped."""
    history, release = journal_and_release(name, reporter)
    shown = applied.shown_in(release)
    listed = [
        _row(key, *recorded, is_applied=applied.is_same(recorded.decision, shown.get(key)))
        for key, recorded in applied.standing_in(release, history).items()
        if recorded
    ]
    return sorted(listed, key=lambda row: (row.verb1, row.verb2, row.relation))


@shown_as_table
def decision_history(name: str, *, reporter: Reporter = SILENT) -> list[Decision]:
    """Return every decision that was made on a resource, replaced ones and undos too, in order."""
    history, release = journal_and_release(name, reporter)
    # A decision that was made twice is two equal entries, and only one of them stands.
    live = {id(decision) for decision in _shown_entries(history, release)}
    return [
        _row(entry.key, entry, change, is_applied=id(entry) in live)
        for change in history.changes
        for entry in change.entries
        if not isinstance(entry, Merged)
    ]


def journal_and_release(name: str, reporter: Reporter) -> tuple[Journal, Release]:
    """Return the journal as the next writer will have it, and the published decisions."""
    name = require_name(as_typed(name))

    def read(now: Published) -> tuple[Journal, Release]:
        history = journal.read(name)
        if history.changes and all(resource.name != name for resource in now):  # it was dropped
            return history, Release.of(About(name, history.lang, ""), {})
        resource = find_resource(now, name)
        note_unapplied(resource, reporter)
        release = read_release(graph, resource.build, resource.about, applied.TABLES)
        if history.inherits_from(resource):
            theirs = tuple(applied.to_inherit(release, history))
            inherited = Change(origin=f"{name}@{resource.release}", entries=theirs)
            return replace(history, changes=(*history.changes, inherited)), release
        if foreign := applied.foreign_count(release, history):
            reporter.note(
                f"The loaded release also has {foreign:,} decision(s) that are not yours. "
                f"To take them over: verbgraph curate adopt {name}"
            )
        return history, release

    with connect(reporter) as graph:
        return read_whole(graph, read)


def _shown_entries(history: Journal, release: Release) -> Iterator[Decided | SenseDecided]:
    """Yield the journal's entries that stand, and that the release shows."""
    shown = applied.shown_in(release)
    for key, decision in applied.in_force(applied.standing_in(release, history)).items():
        if applied.is_same(decision, shown.get(key)):
            yield decision
    lost = applied_senses.lost_in(release, history)
    waiting = applied_senses.change_for(release, history).verbs
    recorded = [entry for entry, _ in history.entries(SenseDecided)]
    for place, (on_senses, _) in applied_senses.standing(release, history).items():
        if on_senses not in lost and on_senses.verb not in waiting:
            yield recorded[place]


def _row(key: Key, entry: Decided | SenseDecided, change: Change, *, is_applied: bool) -> Decision:
    verdict = entry.verdict if isinstance(entry, Decided) else entry.action
    details = change.time, change.curator, change.origin
    return Decision(*key, verdict, entry.note, *details, is_applied)


def claim(key: Key) -> str:
    return f"{key[0]} {RELATIONS[key[1]].forward} {key[2]}"


def in_words(key: Key, decision: Decided, change: Change | None = None) -> str:
    """Describe a decision for a message: what it says, who made it and when, and its note."""
    by = f" by {change.curator}" if change and change.curator else ""
    at = f" on {change.time[:16].replace('T', ' at ')} UTC" if change and change.time else ""
    note = f', with the note "{decision.note}"' if decision.note else ""
    return f"'{claim(key)}' {decision.verdict}ed{by}{at}{note}"
