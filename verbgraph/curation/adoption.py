"""Settling the differences between the home's decisions and a loaded release's."""

import os

from verbgraph.curation.history import in_words
from verbgraph.curation.journal import Decided, Key, Standing, curator_name
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release import curation
from verbgraph.kg.release.about import UNKNOWN_LANGUAGE
from verbgraph.kg.schema.verbs import REJECT
from verbgraph.release import applied, applied_senses
from verbgraph.release.archive import locate
from verbgraph.release.load import read_finished
from verbgraph.release.writer import writing
from verbgraph.results import Adoption, Disagreement, Resource


def adopt_decisions(
    name: str,
    release: AnyPath | None = None,
    *,
    curator: str | None = None,
    reporter: Reporter = SILENT,
) -> Adoption:
    """Take over a release's decisions, by default the published one's, and apply them.

    Where the home has decided otherwise, its decision stands, and the result lists the other.
    `release` is `NAME@ID`, a release's folder or archive, or an RDF export.
    """
    given = None if release is None else read_finished(locate(os.fspath(release)))
    if release is not None and given is None:
        raise InputError(f"{release} is not a release.", "For a table, use `curate import`.")
    with writing(as_typed(name), reporter) as writer:
        current = writer.current()
        source = given or current
        if len({source.about.lang, current.about.lang} - {UNKNOWN_LANGUAGE}) > 1:
            raise InputError(
                f"{release} is in language {source.about.lang}, and {name} is not.",
                "Give a release of the same language.",
            )
        if given:
            writer.require_own_journal()
            writer.inherit_decisions()
        standing = applied.standing_in(current, writer.journal)
        theirs = applied.shown_in(source)
        adopted, disputed = _compared(theirs, standing)
        origin = f"{source.about.name}@{source.about.release}"
        on_senses = applied_senses.foreign_in(source, writer.journal)
        writer.record([*adopted, *on_senses], curator=curator_name(curator), origin=origin)
        disagreements = [
            Disagreement(*key, theirs[key].verdict, theirs[key].note, yours)
            for key, yours in sorted(disputed.items())
        ]
        disagreements += [
            Disagreement(*each.key, each.action, each.note, "this verb's senses, in another way")
            for each in applied_senses.overruled_in(source, writer.journal)
        ]
        return Adoption(writer.apply(current), len(adopted) + len(on_senses), disagreements)


def sync_decisions(name: str, *, reporter: Reporter = SILENT) -> Resource:
    """Publish a resource with the home's decisions and no others, as a rebuild would."""
    with writing(as_typed(name), reporter) as writer:
        writer.inherit_decisions()
        writer.journal.require_language(writer.resource().lang)
        resource = writer.apply(writer.current(), keep_foreign=False)
        writer.note_replacement(resource.release)
        return resource


def _compared(
    theirs: dict[Key, Decided], standing: Standing
) -> tuple[list[Decided], dict[Key, str]]:
    """Return their decisions that agree with the home's, and for the others what stands instead."""
    own = applied.in_force(standing)
    new = {key: decision for key, decision in theirs.items() if key not in standing}
    disputed: dict[Key, str] = {}
    while clashes := _clashes(new, own):
        for key, other in clashes.items():
            del new[key]
            recorded = standing.get(other)
            disputed[key] = in_words(other, *recorded) if recorded else "contradicts another"
    for key in sorted(theirs.keys() & standing.keys()):
        recorded, decision = standing[key], theirs[key]
        if recorded is None:
            disputed[key] = "undone"
        elif (decision.verdict == REJECT) != (own[key].verdict == REJECT):
            disputed[key] = in_words(key, *recorded)
        elif decision.note and not own[key].note:
            new[key] = decision
        elif decision.note not in (None, own[key].note):
            disputed[key] = in_words(key, *recorded)
    return list(new.values()), disputed


def _clashes(new: dict[Key, Decided], own: dict[Key, Decided]) -> dict[Key, Key]:
    """Map each of the `new` decisions that contradicts another to that other."""
    keys = [*new, *own]
    rows = curation.contradictions(applied.as_table(new | own)).rows()
    return {keys[earlier]: keys[later] for earlier, later in rows if earlier < len(new)}
