"""From tables to a published release: curation, refinement, checks, the stored copy, the swap."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from exports import release as release_folder
from exports.options import Options
from kg import curation
from kg.about import LOADED
from kg.errors import CheckError
from kg.progress import SILENT, Reporter
from kg.release import Release
from kg.schema.verbs import CANDIDATE, DECISION, RELATIONS
from kg.store.connection import Graph, connect
from kg.store.publishing import replacing
from kg.store.reads import about_of, read_release
from kg.store.releases import published
from kg.store.staging import stage_resource, stage_tables
from verbgraph import archive, journal, sparql_stores
from verbgraph.catalogue import as_resource
from verbgraph.names import as_typed, find_resource
from verbgraph.refinement import conflicts, refine
from verbgraph.results import Resource


@dataclass(frozen=True)
class Writer:
    """The one process that may replace resource `name`, for as long as `writing` lasts."""

    graph: Graph
    name: str
    build: str
    reporter: Reporter

    def current(self, *tables: str) -> Release:
        """Read the published release: all of it, or the named tables with their nodes."""
        resource = find_resource(published(self.graph), self.name)
        return read_release(self.graph, resource["build"], about_of(resource), tables or None)

    def decisions(self, lang: str | None = None) -> pl.DataFrame:
        """Return the journal for a release in `lang`, after adding what only the graph has."""
        if any(resource["name"] == self.name for resource in published(self.graph)):
            current, recorded = self.current(DECISION.name), journal.read(self.name)
            merged = curation.absorbed(current.table(DECISION), recorded)
            if len(merged) > len(recorded):
                journal.write(self.name, current.about.lang, merged)
        return journal.read(self.name, lang)

    def refine(self, draft: Release, decisions: pl.DataFrame) -> Release:
        """Stage the draft's candidates, and return the release that the rules make of them."""
        draft = curation.ready_to_refine(draft, decisions)
        stage_tables(self.graph, self.build, draft, self.reporter)
        with self.reporter.step("Refining and checking"):
            best = draft.tables[CANDIDATE.name].select(pl.max("confidence")).collect().item()
            refine(self.graph, self.build, draft.about.method, best or 1.0)
            self._check(strict=draft.about.method != LOADED)
            # The rules change nothing else, so the rest need not be read back.
            changed = (CANDIDATE.name, *RELATIONS)
            refined = read_release(self.graph, self.build, draft.about, changed)
            tables = {**draft.tables, **{name: refined.tables[name] for name in changed}}
            return replace(refined, tables=tables).identified()

    def restore(self, release: Release) -> Release:
        """Stage a finished release exactly as it is."""
        stage_tables(self.graph, self.build, release, self.reporter)
        self._check(strict=False)
        return release

    def store(self, release: Release, also_at: Path | None = None) -> Release:
        with self.reporter.step("Writing the release"):
            release = archive.keep(release)
            if also_at:
                release_folder.write(release, also_at, Options())
        return release

    def finish(self, release: Release) -> Resource:
        return as_resource(stage_resource(self.graph, self.build, release))

    def _check(self, strict: bool) -> None:
        """Refuse conflicts of our own making. Those in given data are reported and left alone."""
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
    """When the block ends well, what it staged is published. If that is nothing, `name` is gone."""
    with connect(reporter) as graph, replacing(graph, name, reporter) as build:
        yield Writer(graph, name, build, reporter)


def publish(
    draft: Release, reporter: Reporter, out: Path | None = None
) -> tuple[Resource, Release]:
    """Refine a draft of verbs and candidates, store the release, and publish it."""
    with writing(draft.about.name, reporter) as writer:
        decisions = curation.in_force(writer.decisions(draft.about.lang))
        if len(decisions):
            reporter.note(f"Applying {len(decisions):,} curation decision(s).")
        release = writer.store(writer.refine(draft, decisions), out)
        return writer.finish(release), release


def drop(name: str, *, reporter: Reporter = SILENT) -> Resource:
    """Remove a resource from the graph. Its stored releases and its curation stay."""
    with writing(as_typed(name), reporter) as writer:
        dropped = as_resource(find_resource(published(writer.graph), writer.name))
        writer.decisions()
    sparql_stores.discard(dropped.name)
    return dropped
