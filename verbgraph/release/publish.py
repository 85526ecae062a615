"""Publishing a draft with the home's curation, and taking a resource out of the graph."""

import polars as pl

from verbgraph.curation import journal
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release import curation
from verbgraph.kg.release.tables import Release
from verbgraph.kg.senses.curation import with_rejections
from verbgraph.kg.store.reads import read_release
from verbgraph.release import applied, applied_senses, archive, sparql_stores
from verbgraph.release.refinement import fingerprint_of
from verbgraph.release.resources import as_resource
from verbgraph.release.unchanged import note_as_published, still_published
from verbgraph.release.writer import Writer, writing
from verbgraph.results import Resource


def publish(
    draft: Release,
    reporter: Reporter,
    out: Output | None = None,
    corrections: pl.DataFrame | None = None,
) -> tuple[Resource, Release]:
    """Refine a draft of verbs and candidates, store the release, and publish it.

    `corrections` has each `lemma` that the build merged into a `real` one. Decisions follow it.
    """
    with writing(draft.about.name, reporter) as writer:
        archive.require_distinct_name(writer.name)
        writer.require_own_journal()
        writer.inherit_decisions()
        writer.journal.require_language(draft.about.lang)
        if corrections is not None and (merges := applied.new_merges(writer.journal, corrections)):
            writer.record(merges)
            moves = ", ".join(f"{merge.lemma} to {merge.real}" for merge in merges)
            reporter.note(f"Decisions follow their merged lemmas: {moves}.")
        draft = _curated(draft, writer)
        fingerprint = fingerprint_of(draft)
        if same := still_published(writer.graph, writer.name, fingerprint, reporter):
            resource, release = writer.confirm(), writer.store(same, out)
        else:
            release = writer.store(writer.refine(draft), out)
            resource = writer.finish(release, fingerprint=fingerprint)
    note_as_published(resource.name)
    return resource, release


def _curated(draft: Release, writer: Writer) -> Release:
    """Give a draft the journal's decisions, and tell of any that it does not get."""
    note = writer.reporter.note
    if len(decisions := writer.applicable(applied.standing_in(draft, writer.journal), {})):
        note(f"Applying {len(decisions):,} curation decision(s).")
    if (old := writer.replaced) and old.restored:
        shown = read_release(writer.graph, old.build, old.about, applied.TABLES)
        if foreign := applied.foreign_count(shown, writer.journal):
            note(
                f"{foreign:,} decision(s) of the loaded release are not yours, and are left "
                "out. To take them over: "
                f"verbgraph curate adopt {old.name} {old.name}@{old.release}"
            )
    if lost := applied_senses.lost_in(draft, writer.journal):
        note(
            f"{len(lost):,} decision(s) are on senses that this release does not have, such as one "
            f"of {lost[0].verb}. They are kept: `verbgraph curate sense list {writer.name}`."
        )
    draft = applied_senses.change_for(draft, writer.journal).release
    return with_rejections(curation.with_decisions(draft, decisions))[0]


def catch_up(name: str) -> None:
    """Apply the changes that reached the journal but not the graph, as when a writer was killed."""
    with writing(name, SILENT) as writer:
        if writer.replaced and not journal.is_seen_by(writer.replaced):
            writer.require_own_journal()
            writer.journal.require_language(writer.replaced.lang)
            writer.apply(writer.current())


def drop(name: str, *, reporter: Reporter = SILENT) -> Resource:
    """Remove a resource from the graph. Its stored releases and its curation stay."""
    with writing(as_typed(name), reporter) as writer:
        dropped = as_resource(writer.resource())
        writer.require_own_journal()
        writer.inherit_decisions()
        writer.swap()
    sparql_stores.discard(dropped.name)
    return dropped
