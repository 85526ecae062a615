"""The writer: the one process at a time that may change a resource and its journal."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace

import msgspec
import neo4j
import polars as pl

from verbgraph.curation import journal
from verbgraph.curation.journal import Decided, Entry, Journal, Key, Standing
from verbgraph.exports import release as release_folder
from verbgraph.kg.base.errors import CheckError, InputError
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release import curation, patches
from verbgraph.kg.release.about import LOADED
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.events import INTERVAL
from verbgraph.kg.schema.verbs import CANDIDATE, VERB
from verbgraph.kg.senses.curation import tables_of, with_rejections
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.publishing import publishing, splice, swap
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import PublishedResource, find_resource, published
from verbgraph.kg.store.senses import splice_senses
from verbgraph.kg.store.staging import describe_resource, stage_resource, stage_tables
from verbgraph.queries import CHECKS, LOOKUPS
from verbgraph.release import applied, applied_senses, archive, working_copy
from verbgraph.release.conflicts import conflicts
from verbgraph.release.origins import origin_of
from verbgraph.release.refinement import read_refined, settles_cycles, stage_refined
from verbgraph.release.resources import as_resource
from verbgraph.results import Resource


@dataclass
class Writer:
    """It may change resource `name` for as long as `writing` lasts."""

    graph: Graph
    name: str
    build: str
    transaction: neo4j.Transaction
    reporter: Reporter
    journal: Journal
    replaced: PublishedResource | None  # what was published when the writer got its turn

    def resource(self) -> PublishedResource:
        return self.replaced or find_resource(published(self.graph), self.name)

    def current(self) -> Release:
        return working_copy.read(self.graph, self.resource())

    def record(self, entries: Sequence[Entry], **details: str | None) -> None:
        """Append a change to the journal. It is saved only if the writer ends well."""
        lang = self.replaced.lang if self.replaced else self.journal.lang
        self.journal = self.journal.extended(entries, lang, **details)

    def require_own_journal(self) -> None:
        """Refuse to go on if the graph may have decisions that are newer than the journal's."""
        seen = self.replaced.journal if self.replaced else None
        if self.journal.saved_checksum and not self.journal.continues(seen):
            raise InputError(
                f"{journal.path_of(self.name)} is not the curation that {self.name} was "
                "published with: it was edited or replaced, or another home curates there.",
                f"`verbgraph curate sync {self.name}` makes the graph follow that file. "
                f"`verbgraph curate adopt {self.name}` first adds the graph's decisions to it.",
            )

    def inherit_decisions(self) -> None:
        """Take over the published release's decisions, if the home has none under this name."""
        resource = self.replaced
        if not resource or not self.journal.inherits_from(resource):
            return
        (curated,) = self.graph.read(LOOKUPS["curated-senses"].text, resource=self.name)
        if curated["senses"] or resource.decisions != 0:
            shown = read_release(self.graph, resource.build, resource.about, applied.TABLES)
            theirs = applied.to_inherit(shown, self.journal)
            self.record(theirs, origin=f"{self.name}@{resource.release}")

    def apply(self, current: Release, keep_foreign: bool = True) -> Resource:
        """Give the published release the journal's decisions, by refining only their pairs.

        The result is the release that refining all of `current` would give. A loaded release's
        own decisions stay with `keep_foreign`, where they do not contradict the journal's.
        """
        resource, standing = self.resource(), applied.standing_in(current, self.journal)
        foreign = applied.foreign_in(current, standing) if keep_foreign else {}
        senses = applied_senses.change_for(current, self.journal, keep_foreign)
        decided = curation.with_decisions(senses.release, self.applicable(standing, foreign))
        decided, with_other_verbs = with_rejections(decided)
        sensed = senses.verbs | with_other_verbs
        pairs = patches.touched_pairs(current, decided, settles_cycles(current.about.method))
        if pairs.is_empty() and not sensed:
            return self.confirm()
        part = patches.part_of(decided, pairs)
        part = self._refined(part, current) if len(pairs) else part
        release = patches.patched(decided, pairs, part).identified()
        self.keep_replaced()
        before, after = (
            some.with_tables({VERB.name: whole.table(VERB)})
            for some, whole in ((patches.part_of(current, pairs), current), (part, release))
        )
        old, new = (tables_of(each, sensed) if sensed else {} for each in (current, decided))
        archive.keep_patch(before.with_tables(old), after.with_tables(new), release)
        working_copy.write(release)
        amended = self._described(
            release, resource.build, revision=resource.revision + 1, restored=resource.restored
        )
        gone = current.table(VERB).join(release.table(VERB), on="lemma", how="anti")
        splice(self.transaction, amended, self.build, pairs.rows(), gone["lemma"].to_list())
        if sensed:
            splice_senses(self.transaction, amended, sensed, new)
        return as_resource(amended)

    def applicable(self, standing: Standing, foreign: dict[Key, Decided]) -> pl.DataFrame:
        """Return the decisions that can hold together, and tell of any that must be left out."""
        wanted = foreign | applied.in_force(standing)
        decisions = curation.without_contradictions(applied.as_table(wanted))
        if held_back := len(wanted) - len(decisions):
            self.reporter.note(
                f"{held_back:,} decision(s) contradict a later one or relate a verb to itself, and "
                f"are not applied. `verbgraph curate list {self.name}` marks yours."
            )
        return decisions

    def confirm(self) -> Resource:
        """Leave the published release as it is, and mark it as having the journal's decisions."""
        same = msgspec.structs.replace(self.resource(), journal=self.journal.checksum, unapplied=0)
        if same != self.resource():
            splice(self.transaction, same, self.build, (), ())
        return as_resource(same)

    def refine(self, draft: Release) -> Release:
        """Stage the draft's candidates, and return the release that the rules make of them."""
        if draft.about.method != LOADED:
            return self._refined(draft, draft).identified()
        # No rule changes loaded pairs, so only those with a decision go to Neo4j and back.
        release = curation.as_given(draft)
        if len(pairs := patches.decided_pairs(draft)):
            aside = replace(self, build=f"{self.build}-decided")
            part = aside._refined(patches.part_of(draft, pairs), draft)
            release = patches.patched(release, pairs, part)
        self._stage(release)
        return release.identified()

    def put_back(self, release: Release) -> Resource:
        """Publish a finished release exactly as it is, whatever the journal holds."""
        self._stage(release)
        with self.reporter.step("Writing the release"):
            release = archive.keep(release)
        unapplied = applied.unapplied_count(release, self.journal)
        return self.finish(release, unapplied=unapplied, restored=True)

    def store(self, release: Release, also_at: Output | None = None) -> Release:
        if also_at:
            also_at.check_folder(release.about.release)
        with self.reporter.step("Writing the release"):
            release = archive.keep(release, whole=True)
            if also_at:
                release_folder.write_copy(release, also_at)
        return release

    def finish(self, release: Release, **state: str | int) -> Resource:
        """Put the staged release in the place of the published one."""
        resource = self._described(release, self.build, **state)
        stage_resource(self.graph, resource)
        self.swap()
        self.note_replacement(resource.release)
        return as_resource(resource)

    def note_replacement(self, release: str) -> None:
        if (old := self.replaced) and old.release != release:
            self.reporter.note(
                f"This replaces {old.name} (release {old.release}: {origin_of(old)}). "
                f"To go back: verbgraph load {old.name}@{old.release}"
            )

    def swap(self) -> None:
        """Replace the published release by what is staged, or remove it if nothing is."""
        self.keep_replaced()
        working_copy.discard(self.name)
        with self.reporter.step("Publishing"):
            swap(self.transaction, self.replaced.build if self.replaced else None, self.build)

    def keep_replaced(self) -> None:
        """Store the published release if the home lacks it, as after deleting its folder."""
        if self.replaced and not archive.is_stored(self.name, self.replaced.release):
            archive.keep(self.current())

    def _described(self, release: Release, build: str, **state: str | int) -> PublishedResource:
        previous = None
        if old := self.replaced:
            previous = old.previous if old.release == release.about.release else old.release
        checksum = self.journal.checksum
        return describe_resource(release, build, previous=previous, journal=checksum, **state)

    def _stage(self, finished: Release) -> None:
        stage_tables(self.graph, self.build, finished, self.reporter)
        self._check(finished, strict=False)

    def _refined(self, part: Release, whole: Release) -> Release:
        """Refine `part`, which is `whole` or a part of it."""
        draft = curation.unrefined(part)
        best = whole.tables[CANDIDATE.name].select(pl.max("confidence")).collect().item()
        stage_refined(self.graph, self.build, draft, best or 1.0, self.reporter)
        with self.reporter.step("Checking"), ThreadPoolExecutor(1) as pool:
            refined = pool.submit(read_refined, self.graph, self.build, draft)
            # Loaded data has its conflicts reported when it is staged whole.
            if draft.about.method != LOADED:
                self._check(draft, strict=True)
            return refined.result()

    def _check(self, staged: Release, strict: bool) -> None:
        """Run the graph checks. A conflict stops a build, but in loaded data is only reported."""
        has_events = bool(staged.counts()[INTERVAL.name])
        checks = [check for check in CHECKS.values() if has_events or not check.about_documents]
        if not (found := conflicts(self.graph, self.build, checks)):
            return
        first = found[0]
        what = f"{', '.join(first.links[:9])} of {first.document}" if first.links else None
        summary = (
            f"{len(found):,} conflict(s). The first is {first.check}: {what or first.explanation}."
        )
        if strict:
            raise CheckError(
                f"The new release was not published: it has {summary}",
                "Any earlier release is still in place. Unless you edited the rules, this is a "
                "fault in verbgraph: please report it.",
            )
        self.reporter.note(f"{self.name} has {summary} `verbgraph check {self.name}` lists them.")


@contextmanager
def writing(name: str, reporter: Reporter, history: Journal | None = None) -> Iterator[Writer]:
    """Take the writers' lock. What the block swaps or splices in is published when it ends well.

    The writer starts from the home's journal, unless it is given another as `history`.
    """
    with connect(reporter) as graph, publishing(graph, reporter) as (build, transaction):
        replaced = next((each for each in published(graph) if each.name == name), None)
        history = history or journal.read(name)
        writer = Writer(graph, name, build, transaction, reporter, history, replaced)
        yield writer
        # The journal goes first. If the commit then fails, the next reader applies it.
        writer.journal.save()
