"""Finding verbs and documents by a part of their name, however it was typed."""

from collections import defaultdict
from dataclasses import dataclass
from heapq import nsmallest
from typing import Any

from verbgraph.kg.base.errors import require_within
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma, bare, spelled_out
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, PublishedResource, select_resources
from verbgraph.lookup.cache import ResourceCache
from verbgraph.lookup.documents import DocumentSummary
from verbgraph.lookup.lemmas import nearest
from verbgraph.notebook.tables import shown_as_table
from verbgraph.queries import LOOKUPS
from verbgraph.release.reading import read_whole


@dataclass(frozen=True)
class FoundVerb:
    resource: str
    lemma: str
    frequency: int | None


# A verb, and its plain spellings with a line break before and after each.
_Index = list[tuple[FoundVerb, str]]
_INDEXES: ResourceCache[_Index] = ResourceCache()


@shown_as_table
def search(
    text: str, *, name: str | None = None, limit: int = 20, reporter: Reporter = SILENT
) -> list[FoundVerb]:
    """Return the verbs that hold `text`, whatever its case and diacritics.

    Whole matches come first, then beginnings. Among equals, verbs with any diacritics that were
    typed lead, and then the most frequent. An empty text finds the most frequent verbs.
    """
    require_within("limit", limit, 1, 10**6)
    typed = " ".join(as_lemma(text).split())
    plain = bare(typed)
    start, whole = f"\n{plain}", f"\n{plain}\n"

    def rank(entry: tuple[FoundVerb, str]) -> tuple[Any, ...]:
        verb, spellings = entry
        other_diacritics = typed != plain and typed not in verb.lemma
        closeness = typed != verb.lemma, whole not in spellings, start not in spellings
        return *closeness, other_diacritics, -(verb.frequency or 0), verb.lemma, verb.resource

    def read(now: Published) -> list[FoundVerb]:
        indexes = [_index(graph, resource) for resource in select_resources(now, name)]
        found = (entry for index in indexes for entry in index if plain in entry[1])
        return [verb for verb, _ in nsmallest(limit, found, key=rank)]

    with connect(reporter) as graph:
        return read_whole(graph, read)


def nearest_verbs(
    text: str, *, name: str | None = None, reporter: Reporter = SILENT
) -> list[FoundVerb]:
    """Return the few verbs that a mistyped `text` is closest to."""

    def read(now: Published) -> list[FoundVerb]:
        verbs = defaultdict(list)
        for resource in select_resources(now, name):
            for verb, spellings in _index(graph, resource):
                verbs[spellings.split("\n")[1]].append(verb)
        return [verb for near in nearest(as_lemma(text), verbs) for verb in verbs[near]]

    with connect(reporter) as graph:
        return read_whole(graph, read)


def matching_documents(documents: list[DocumentSummary], text: str) -> list[DocumentSummary]:
    """Keep the documents whose id or title holds `text`, whatever its case and diacritics."""
    wanted = bare(text.strip())
    return [d for d in documents if not wanted or wanted in bare(f"{d.id}\n{d.title or d.opening}")]


def _index(graph: Graph, resource: PublishedResource) -> _Index:
    def headwords() -> list[list[Any]]:
        (row,) = graph.read(LOOKUPS["headword-frequencies"].text, resource=resource.name)
        return list(row["headwords"])

    def make() -> _Index:
        (row,) = graph.read(LOOKUPS["verb-frequencies"].text, resource=resource.name)
        return [
            (FoundVerb(resource.name, lemma, count), f"\n{bare(lemma)}\n{spelled_out(lemma)}\n")
            for lemma, count in row["verbs"] + headwords()
        ]

    # Curation seldom adds or removes a verb, and checking costs less than a new index.
    def renew(index: _Index, _: int) -> _Index:
        (row,) = graph.read(LOOKUPS["verb-list"].text, resources=[resource.name])
        lemmas = {*row["lemmas"], *(headword for headword, _ in headwords())}
        return index if {verb.lemma for verb, _ in index} == lemmas else make()

    return _INDEXES.get(resource, make, renew)
