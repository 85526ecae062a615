"""What the jobs work on. Each input is made when a job first asks for it, and then shared."""

from functools import cached_property, partial

import verbgraph
from bench.inputs import corpora, graphs
from bench.steps import watched
from verbgraph.kg.base.progress import SILENT

LANG = "hr"
_GENERATED_TOKENS = 2_000_000


class Inputs:
    def __init__(self, folder, corpus, timeml, size):
        folder.mkdir()
        self.folder, self.timeml = folder, timeml
        self._given, self._size = corpus, size

    def scaled(self, count, least=1):
        return max(least, round(count * self._size))

    @cached_property
    def plain(self):
        """The corpus as one uncompressed file."""
        path = self.folder / "corpus.conllu"
        if self._given:
            return corpora.joined(self._given, path, self._size)
        return corpora.generated(path, self.scaled(_GENERATED_TOKENS), LANG)

    @property
    def corpus(self):
        """The corpus as the user keeps it."""
        return self._given if self._given and self._size >= 1 else self.plain

    def part(self, tokens):
        """The corpus's first sentences, for work that is too slow for all of it."""
        return corpora.head(self.plain, self.scaled(tokens, least=2_000))

    @cached_property
    def small(self):
        """The demo's resource."""
        return verbgraph.demo().resource

    @cached_property
    def english(self):
        """The English demo's resource, which is small and has every kind of thing."""
        return verbgraph.demo("en").resource

    @cached_property
    def sample(self):
        """A resource that rdflib can still handle."""
        return self.published("sample", 2_500, 400)

    @cached_property
    def building(self):
        """The summary and the spans of a default build, from an empty cache."""
        corpora.forget_counts()
        return watched(partial(verbgraph.build, self.corpus, LANG, name="built"))

    @property
    def built(self):
        return self.building[0].resource

    @cached_property
    def publishing(self):
        """The large resource, and the spans of publishing it."""
        return watched(graphs.publish_candidates, "large", *self._counts(500_000, 10_000))

    @property
    def large(self):
        return self.publishing[0]

    def published(self, name, candidates, verbs):
        return graphs.publish_candidates(name, *self._counts(candidates, verbs), SILENT)

    def _counts(self, candidates, verbs):
        return self.scaled(candidates, least=300), self.scaled(verbs, least=100)


def described(resource):
    return f"{resource.name}, {resource.relations:,} relations"
