"""Renaming, merging and hiding senses. A decision takes effect at once and is kept."""

from verbgraph.curation.history import journal_and_release
from verbgraph.curation.journal import Journal, curator_name
from verbgraph.kg.base.errors import InputError, require_one_of
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma, as_typed
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.senses import SENSE_ACTIONS, members_of
from verbgraph.kg.senses.curation import Row, built_senses, targets, traits_of
from verbgraph.kg.senses.decisions import SenseDecided
from verbgraph.lookup.senses import Entry, find_sense, read_senses, resolve_entries
from verbgraph.notebook.tables import shown_as_table
from verbgraph.release import applied_senses
from verbgraph.release.writer import writing
from verbgraph.results import Resource, Sense, SenseDecision

_LONGEST_TITLE = 200
_TAKES = {
    "rename": "one sense and its title",
    "merge": "two or more different senses",
    "hide": "one sense",
    "undo": "at most one sense",
}


def curate_sense(
    name: str,
    action: str,
    lemma: str,
    *senses: str | int,
    title: str | None = None,
    note: str | None = None,
    curator: str | None = None,
    reporter: Reporter = SILENT,
) -> Resource:
    """Record one decision (rename, merge, hide or undo) and publish the resource with it.

    Senses are given by their numbers or names. A merged sense gets the headword of the first.
    `undo` takes back the last decision on the verb's senses, or on the one that is given.
    """
    action = as_lemma(action)
    require_one_of("action", action, SENSE_ACTIONS)
    title = " ".join(as_typed(title or "").split()) or None
    with writing(as_typed(name), reporter) as writer:
        current, graph = writer.current(), writer.graph
        writer.require_own_journal()
        writer.inherit_decisions()
        (asked,) = resolve_entries(graph, [lemma], [writer.name], reporter)[writer.name]
        verb = asked.verb
        shown = read_senses(graph, writer.name, Entry(verb), hidden=True)
        chosen = list(dict.fromkeys(find_sense(shown, each, Entry(verb)) for each in senses))
        _require_fitting(action, chosen, title, shown)

        # A loaded release's decisions enter the history first, so that undo restores them.
        theirs = [d for d in applied_senses.foreign_in(current, writer.journal) if d.verb == verb]
        writer.record(theirs, origin=f"{writer.name}@{current.about.release}")
        built, note = built_senses(current, [verb])[verb], as_typed(note or "") or None
        if action == "undo":
            place, last = _last_decision(current, writer.journal, verb, chosen, built)
            decision = SenseDecided(verb, action, last.senses, last.title, note, place)
        else:
            # The headword of a merged sense is that of its first member.
            traits = [
                each
                for sense in chosen
                for each in sorted(
                    traits_of(sense.sense, built), key=lambda t: t.headword != sense.headword
                )
            ]
            decision = SenseDecided(verb, action, tuple(traits), title, note)
        writer.record([decision], curator=curator_name(curator))
        return writer.apply(current)


def _require_fitting(
    action: str, chosen: list[Sense], title: str | None, shown: list[Sense]
) -> None:
    fits = {
        "rename": len(chosen) == 1 and title,
        "merge": len(chosen) > 1,
        "hide": len(chosen) == 1 and not title,
        "undo": len(chosen) <= 1 and not title,
    }
    if not fits[action]:
        raise InputError(f"'{action}' takes {_TAKES[action]}.", "`verbgraph senses` lists them.")
    if action != "undo" and (hidden := [sense.sense for sense in chosen if sense.hidden]):
        raise InputError(f"Sense {hidden[0]} is hidden.", "Undo that first, to show it again.")
    # Senses are looked up by their names too.
    taken = {as_lemma(s.name or "") for s in shown if s not in chosen}
    if title and (
        as_lemma(title) in taken or title.strip("0123456789+ ") == "" or len(title) > _LONGEST_TITLE
    ):
        raise InputError(
            f"'{title[:_LONGEST_TITLE]}' cannot be the name of this sense.",
            f"Choose words that no other sense of the verb has, in {_LONGEST_TITLE} characters "
            "or fewer.",
        )


def _last_decision(
    release: Release, history: Journal, verb: str, chosen: list[Sense], built: list[Row]
) -> tuple[int, SenseDecided]:
    numbers = {number for sense in chosen for number in members_of(sense.sense)}
    for place, (decision, _) in reversed(applied_senses.standing(release, history).items()):
        if decision.verb == verb and (not chosen or numbers & {*targets(decision, built)}):
            return place, decision
    what = f"sense {chosen[0].sense}" if chosen else "the senses"
    raise InputError(
        f"There is no decision on {what} of {verb} to undo.",
        f"`verbgraph curate sense list {history.name}` lists those that stand.",
    )


@shown_as_table
def sense_decisions(name: str, *, reporter: Reporter = SILENT) -> list[SenseDecision]:
    """Return the home's standing decisions on a resource's senses, in the order they were made."""
    history, release = journal_and_release(name, reporter)
    standing = applied_senses.standing(release, history).values()
    built = built_senses(release, {decision.verb for decision, _ in standing})
    return [
        SenseDecision(
            *(d.verb, d.action, d.numbers, d.title, d.note, c.time, c.curator, c.origin),
            applies_to=", ".join(targets(d, built[d.verb])) or None,
        )
        for d, c in standing
    ]
