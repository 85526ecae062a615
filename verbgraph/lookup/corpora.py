"""Finding the concordance, and the part of it, that a lookup is about."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import polars as pl

from verbgraph.kg.base.errors import InputError, NotFoundError
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.about import LOADED
from verbgraph.kg.schema.senses import members_of
from verbgraph.kg.senses.concordance import Headwords
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, PublishedResource, find_resource, resource_names
from verbgraph.kg.usage.concordance import ConcordanceFolder
from verbgraph.lookup.cache import ResourceCache
from verbgraph.lookup.open_concordances import open_concordance
from verbgraph.lookup.senses import Entry, read_senses, resolve_entries
from verbgraph.release import concordances
from verbgraph.release.reading import note_sample, read_whole

_PARTS_NAMED = 30
_USES: ResourceCache[dict[str, int]] = ResourceCache(outlasts_curation=True)


@dataclass(frozen=True)
class Corpus:
    """A resource's corpus, or one part of it."""

    resource: PublishedResource
    part: str | None = None
    headwords: Headwords = field(default_factory=dict)  # those that the lookup asks for

    @classmethod
    def of(cls, resource: PublishedResource, part: str | None) -> "Corpus":
        if part is None:
            return cls(resource)
        with cls(resource).opened() as concordance:
            parts = list(concordance.parts)
        typed = as_typed(part)
        if fitting := [p for p in parts if p == typed] or [
            p for p in parts if p.casefold() == typed.casefold()
        ]:
            return cls(resource, fitting[0])
        more = f" and {len(parts) - _PARTS_NAMED:,} more" if len(parts) > _PARTS_NAMED else ""
        raise NotFoundError(
            f"There is no part '{part}' in {resource.name}.",
            f"Use one of: {', '.join(parts[:_PARTS_NAMED])}{more}.",
        )

    @property
    def title(self) -> str:
        return self.resource.name + ("" if self.part is None else f":{self.part}")

    @property
    def has_usage(self) -> bool:
        about = self.resource.about
        return about.method != LOADED and "usage" in (about.settings.get("steps") or ())

    @property
    def has_concordance(self) -> bool:
        return concordances.folder_of(self.resource.about).is_dir()

    @contextmanager
    def opened(self) -> Iterator[ConcordanceFolder]:
        folder = concordances.folder_of(self.resource.about)
        if not folder.is_dir():
            raise self.lacking()
        try:
            yield open_concordance(folder, self.headwords)
        except (OSError, ValueError, StopIteration, pl.exceptions.ComputeError) as error:
            raise InputError(
                f"The concordance of {self.resource.name} is damaged: {error}.",
                f"Build {self.resource.name} again, which replaces {folder}.",
            ) from error

    def with_entries(self, graph: Graph, entries: Sequence[Entry]) -> "Corpus":
        """Let the concordance be asked for the headwords among these entries."""
        headwords = {}
        for entry in entries:
            if entry.headword:
                own = read_senses(graph, self.resource.name, entry)
                headwords[entry.headword] = (
                    entry.verb,
                    [n for s in own for n in members_of(s.sense)],
                )
        return replace(self, headwords=headwords)

    def lacking(self) -> NotFoundError:
        name = self.resource.name
        if self.has_usage:
            return NotFoundError(
                f"This home has no concordance of {name}: it stays where the corpus was built.",
                "Build the resource here from its corpus. `sketch` works without one.",
            )
        if self.resource.about.method == LOADED:
            return NotFoundError(
                f"{name} was loaded from a file, so it has no sketches or concordance.",
                "Build a resource from a corpus: `verbgraph build CORPUS --lang hr`.",
            )
        return NotFoundError(
            f"{name} has no sketches or concordance: it was built without the step 'usage'.",
            "A rebuild adds these. Run `verbgraph build` on its corpus again; your decisions stay.",
        )


def find_corpus(
    graph: Graph,
    now: Published,
    typed: Sequence[str],
    name: str | None,
    part: str | None,
    reporter: Reporter,
) -> tuple[Corpus, list[str]]:
    """Choose the resource to look these verbs up in, and return its spellings of them."""
    found = resolve_entries(graph, typed, resource_names(now, name), reporter)
    corpora = [Corpus(find_resource(now, each)) for each in found]
    fitting = [corpus for corpus in corpora if corpus.has_usage] or corpora[:1]
    chosen = max(fitting, key=lambda corpus: (corpus.has_concordance, corpus.resource.tokens or 0))
    if others := [corpus.title for corpus in fitting if corpus is not chosen]:
        reporter.note(f"This is {chosen.title}. With `name=`, look in: {', '.join(others)}.")
    note_sample(chosen.resource, reporter)
    entries = found[chosen.title]
    return Corpus.of(chosen.resource, part).with_entries(graph, entries), list(map(str, entries))


def named_corpus(now: Published, reference: str) -> Corpus:
    """Find a resource, or with NAME:PART one of its parts."""
    name, colon, part = reference.partition(":")
    return Corpus.of(find_resource(now, name), part if colon else None)


def why_no_concordance(name: str) -> NotFoundError | None:
    """Return the error that `uses` would raise for a resource without lines, or else None."""

    def read(now: Published) -> NotFoundError | None:
        corpus = Corpus(find_resource(now, name))
        return None if corpus.has_concordance else corpus.lacking()

    with connect() as graph:
        return read_whole(graph, read)


def sample_remark(name: str) -> str | None:
    """Return the sentence that says so, if a resource was built from a sample of its corpus."""
    with connect() as graph:
        return read_whole(graph, lambda now: find_resource(now, name).about.sample_remark)


def counts_of_uses(name: str) -> dict[str, int]:
    """Count each listed verb's uses as the concordance does, which may take in more forms."""

    def count(corpus: Corpus) -> dict[str, int]:
        with corpus.opened() as concordance:
            listed = concordance.frequencies(None).filter("listed")
        return dict(listed.select("verb", "count").iter_rows())

    def read(now: Published) -> dict[str, int]:
        corpus = Corpus(find_resource(now, name))
        return _USES.get(corpus.resource, lambda: count(corpus)) if corpus.has_concordance else {}

    with connect() as graph:
        return read_whole(graph, read)
