"""From tables to a published release: curation, refinement, checks, the stored copy, the swap."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import neo4j
import polars as pl

from verbgraph.curation import journal
from verbgraph.exports import release as release_folder
from verbgraph.kg.base.errors import CheckError
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release import curation, patches
from verbgraph.kg.release.about import LOADED
from verbgraph.kg.release.tables import Release, identity
from verbgraph.kg.schema.verbs import CANDIDATE, DECISION, RELATIONS, VERB
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.publishing import publishing, splice, swap
from verbgraph.kg.store.reads import read_release
from verbgraph.kg.store.resources import PublishedResource, find_resource, published
from verbgraph.kg.store.staging import describe_resource, stage_resource, stage_tables
from verbgraph.release import archive, sparql_stores, working_copy
from verbgraph.release.conflicts import conflicts
from verbgraph.release.refinement import fingerprint_of, refine, settles_cycles, still_published
from verbgraph.release.resources import as_resource
from verbgraph.results import Resource


@dataclass(frozen=True)
class Writer:
    """The one process that may replace resource `name`, for as long as `writing` lasts."""

    graph: Graph
    name: str
    build: str
    transaction: neo4j.Transaction
    reporter: Reporter

    def resource(self) -> PublishedResource:
        return find_resource(published(self.graph), self.name)

    def decisions(self, lang: str | None = None) -> pl.DataFrame:
        """Return the journal for a release in `lang`, after adding what only the graph has."""
        for resource in published(self.graph):
            if resource.name == self.name and resource.decisions != 0:
                about, recorded = resource.about, journal.read(self.name)
                current = read_release(self.graph, resource.build, about, [DECISION.name])
                merged = curation.add_agreeing(current.table(DECISION), recorded)
                if len(merged) > len(recorded):
                    journal.write(self.name, about.lang, merged)
        return journal.read(self.name, lang)

    def refine(self, draft: Release) -> Release:
        """Stage the draft's candidates, and return the release that the rules make of them."""
        return self._refined(draft, draft).identified()

    def amend(self, current: Release, decisions: pl.DataFrame) -> Resource:
        """Refine only the pairs that `decisions` change, and put them in the published graph.

        The result is the release that refining all of `current` would give.
        """
        resource, decided = self.resource(), curation.with_decisions(current, decisions)
        pairs = patches.touched_pairs(current, decided, settles_cycles(current.about.method))
        if pairs.is_empty():
            return as_resource(resource)
        part = self._refined(patches.part_of(decided, pairs), current)
        release = patches.patched(decided, pairs, part).identified()
        working_copy.write(release)
        amended = describe_resource(release, resource.build, resource.revision + 1)
        gone = current.table(VERB).join(release.table(VERB), on="lemma", how="anti")
        splice(
            self.transaction,
            amended,
            self.build,
            pairs.rows(),
            gone["lemma"].to_list(),
        )
        return as_resource(amended)

    def restore(self, release: Release) -> Release:
        """Stage a finished release exactly as it is."""
        stage_tables(self.graph, self.build, release, self.reporter)
        self._check(strict=False)
        return release

    def store(self, release: Release, also_at: Output | None = None) -> Release:
        if also_at:
            also_at.check_folder(release.about.release)
        with self.reporter.step("Writing the release"):
            release = archive.keep(release)
            if also_at:
                release_folder.write_copy(release, also_at)
        return release

    def finish(self, release: Release, fingerprint: str | None = None) -> Resource:
        """Put the staged release in the place of the published one."""
        resource = describe_resource(release, self.build, fingerprint=fingerprint)
        stage_resource(self.graph, resource)
        self.swap()
        return as_resource(resource)

    def swap(self) -> None:
        working_copy.discard(self.name)
        with self.reporter.step("Publishing"):
            swap(self.transaction, self.name, self.build)

    def _refined(self, part: Release, whole: Release) -> Release:
        """Refine `part`, which is `whole` or a part of it."""
        draft = curation.unrefined(part)
        stage_tables(self.graph, self.build, draft, self.reporter)
        with self.reporter.step("Refining and checking"):
            best = whole.tables[CANDIDATE.name].select(pl.max("confidence")).collect().item()
            refine(self.graph, self.build, draft.about.method, best or 1.0)
            # Loaded data had its conflicts reported when it was loaded whole.
            if (strict := draft.about.method != LOADED) or whole is part:
                self._check(strict)
            return self._read_back(draft)

    def _read_back(self, draft: Release) -> Release:
        """Read what the rules changed: the relations, and their marks on the candidates."""
        read = partial(read_release, self.graph, self.build, draft.about)
        made, key, marks = read(RELATIONS), identity(CANDIDATE), curation.SET_BY_RULES
        marked = read([CANDIDATE.name], {*key, *marks}).table(CANDIDATE).select(*key, *marks)
        tables = {name: made.table(kind) for name, kind in RELATIONS.items()}
        tables[CANDIDATE.name] = marked.join(draft.table(CANDIDATE).drop(marks), on=key)
        return draft.with_tables(tables)

    def _check(self, strict: bool) -> None:
        """Run the graph checks. A conflict stops a build, but in loaded data is only reported."""
        if not (found := conflicts(self.graph, self.build)):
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
def writing(name: str, reporter: Reporter) -> Iterator[Writer]:
    """Take the writers' lock. What the block swaps or splices in is published when it ends well."""
    with connect(reporter) as graph, publishing(graph, reporter) as (build, transaction):
        yield Writer(graph, name, build, transaction, reporter)


def publish(
    draft: Release, reporter: Reporter, out: Output | None = None
) -> tuple[Resource, Release]:
    """Refine a draft of verbs and candidates, store the release, and publish it."""
    with writing(draft.about.name, reporter) as writer:
        decisions = curation.in_force(writer.decisions(draft.about.lang))
        if len(decisions):
            reporter.note(f"Applying {len(decisions):,} curation decision(s).")
        draft = curation.with_decisions(draft, decisions)
        fingerprint = fingerprint_of(draft)
        if same := still_published(writer.graph, writer.name, fingerprint, reporter):
            return as_resource(writer.resource()), writer.store(same, out)
        release = writer.store(writer.refine(draft), out)
        return writer.finish(release, fingerprint), release


def drop(name: str, *, reporter: Reporter = SILENT) -> Resource:
    """Remove a resource from the graph. Its stored releases and its curation stay."""
    with writing(as_typed(name), reporter) as writer:
        dropped = as_resource(writer.resource())
        writer.decisions()
        writer.swap()  # Nothing is staged, so the swap only removes the published resource.
    sparql_stores.discard(dropped.name)
    return dropped
