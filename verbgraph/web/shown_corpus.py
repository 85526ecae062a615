"""What a page needs to know of a resource's corpus, to quote it and to link counts to lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import verbgraph
from verbgraph import NotFoundError, Sense
from verbgraph.lookup.corpora import counts_of_uses, sample_remark, why_no_concordance
from verbgraph.lookup.counterparts import linkable_resources
from verbgraph.lookup.verb_spans import find_verb
from verbgraph.web.marks import pieces
from verbgraph.web.rendering import link


@dataclass(frozen=True)
class ShownCorpus:
    resource: str
    lang: str
    built: bool  # from a corpus, and not loaded from a list of pairs
    lacking: NotFoundError | None  # says why there is no concordance

    @classmethod
    def of(cls, name: str) -> "ShownCorpus":
        (resource,) = (each for each in verbgraph.resources() if each.name == name)
        return cls(name, resource.lang, bool(resource.tokens), why_no_concordance(name))

    @cached_property
    def uses(self) -> dict[str, int]:
        """A verb's link to its lines shows this number, which may exceed the graph's frequency."""
        return counts_of_uses(self.resource)

    @cached_property
    def sample_remark(self) -> str | None:
        return sample_remark(self.resource)

    @cached_property
    def other_languages(self) -> list[str]:
        """The resources in which its verbs have counterparts."""
        return linkable_resources(self.resource)

    def lines(self, lemma: str, **filters: str | None) -> str | None:
        """Return the address of a verb's lines, if there is a concordance."""
        if self.lacking:
            return None
        return link("/uses", resource=self.resource, lemma=lemma, **filters)

    def senses(self, lemma: str) -> list[Sense]:
        try:
            return verbgraph.senses(lemma, name=self.resource)
        except NotFoundError:  # the resource was built without them
            return []

    def marked(self, text: str, lemma: str) -> Iterator[tuple[str, bool | None]]:
        return pieces(text, ((*span, True) for span in find_verb(text, lemma, self.lang)))
