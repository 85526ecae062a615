"""Listing the decisions that stand, and all that were ever made."""

from collections.abc import Iterator

from verbgraph.curation import journal
from verbgraph.curation.journal import Change, Decided, Journal, Key, Recorded
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.about import About, require_name
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.senses import SENSE
from verbgraph.kg.schema.verbs import DECISION, RELATIONS
from verbgraph.kg.senses.decisions import SenseDecided
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import Published, find_resource
from verbgraph.release import applied, applied_senses
from verbgraph.release.reading import note_unapplied, read_whole
from verbgraph.results import Decision


def decisions(name: str, *, reporter: Reporter = SILENT) -> list[Decision]:
    """Return the home's standing decisions on a resource, even after it was dropped."""
    return sorted(_listed(name, False, reporter), key=lambda d: (d.verb1, d.verb2, d.relation))


def decision_history(name: str, *, reporter: Reporter = SILENT) -> list[Decision]:
    """Return every decision that was made on a resource, replaced ones and undos too, in order."""
    return _listed(name, True, reporter)


def _listed(name: str, whole: bool, reporter: Reporter) -> list[Decision]:
    name = require_name(as_typed(name))

    def read(now: Published) -> list[Decision]:
        history = journal.read(name)
        release, inherits = Release.of(About(name, history.lang, ""), {}), True
        if not history.changes or any(resource.name == name for resource in now):
            resource = find_resource(now, name)
            note_unapplied(resource, reporter)
            tables = [DECISION.name, *[SENSE.name] * any(history.entries(SenseDecided))]
            release = read_release(graph, resource.build, resource.about, tables)
            inherits = history.inherits_from(resource)
        standing, shown = applied.standing_in(release, history), applied.shown_in(release)
        foreign = applied.foreign_in(release, standing)
        if foreign and not inherits:
            reporter.note(
                f"The loaded release also has {len(foreign):,} decision(s) that are not yours. "
                f"To take them over: verbgraph curate adopt {name}"
            )
        came = Change(origin=f"{name}@{release.about.release}", entries=())
        rows = [(key, Recorded(d, came)) for key, d in foreign.items() if inherits]
        rows += [(key, recorded) for key, recorded in standing.items() if recorded]
        live = {id(r.decision) for key, r in rows if applied.is_same(r.decision, shown.get(key))}
        if whole:
            rows = [(key, recorded) for key, recorded in rows if recorded.change is came]
            rows += [(d.key, Recorded(d, change)) for d, change in history.entries(Decided)]
        listed = [
            (c, Decision(*key, d.verdict, d.note, c.time, c.curator, c.origin, id(d) in live))
            for key, (d, c) in rows
        ]
        if whole:
            places = {id(change): place for place, change in enumerate(history.changes)}
            listed += _on_senses(history, release)
            listed.sort(key=lambda row: places.get(id(row[0]), -1))
        return [decision for _, decision in listed]

    with connect(reporter) as graph:
        return read_whole(graph, read)


def _on_senses(history: Journal, release: Release) -> Iterator[tuple[Change, Decision]]:
    """In the history, a decision on senses has "sense" for a relation, and then their numbers."""
    standing, lost = applied_senses.standing(history), applied_senses.lost_in(release, history)
    for place, (d, c) in enumerate(history.entries(SenseDecided)):
        claim = d.verb, SENSE.name, d.numbers + (f": {d.title}" if d.title else "")
        is_live = place in standing and d not in lost
        yield c, Decision(*claim, d.action, d.note, c.time, c.curator, c.origin, is_live)


def claim(key: Key) -> str:
    return f"{key[0]} {RELATIONS[key[1]].forward} {key[2]}"


def in_words(key: Key, decision: Decided, change: Change | None = None) -> str:
    """Describe a decision for a message: what it says, who made it and when, and its note."""
    by = f" by {change.curator}" if change and change.curator else ""
    at = f" on {change.time[:16].replace('T', ' at ')} UTC" if change and change.time else ""
    note = f', with the note "{decision.note}"' if decision.note else ""
    return f"'{claim(key)}' {decision.verdict}ed{by}{at}{note}"
