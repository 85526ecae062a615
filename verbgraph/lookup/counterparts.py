"""A verb's counterparts in a resource of another language."""

from dataclasses import dataclass

import polars as pl

from verbgraph.exports.options import Options
from verbgraph.exports.rdf.mappings import write_mappings
from verbgraph.kg.base.errors import InputError, NotFoundError, require_within
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.lang import languages_with_vectors, load_pack
from verbgraph.kg.lang.encoder import completed
from verbgraph.kg.lang.encoder_files import encoder_knows, has_encoder
from verbgraph.kg.lang.files import ENCODED, ENCODERS
from verbgraph.kg.lang.vectors import read_vectors
from verbgraph.kg.senses.counterparts import Matcher, Meanings
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import (
    Published,
    PublishedResource,
    find_resource,
    select_resources,
)
from verbgraph.lookup.cache import ResourceCache
from verbgraph.lookup.senses import resolve_entries
from verbgraph.notebook.tables import shown_as_table
from verbgraph.queries import LOOKUPS
from verbgraph.release.reading import read_whole

COUNTERPART_BASIS = (
    "These links rest on pretrained multilingual vectors, and are no finding of either "
    "corpus. The corpora only decide which verbs and senses there are, and what each sense is near."
)
_MAPPED = 3
_MEANINGS: dict[bool, ResourceCache[Meanings]] = {False: ResourceCache(), True: ResourceCache()}


@dataclass(frozen=True)
class Counterpart:
    """One counterpart of a whole verb, where `sense` is None, or of one of its senses."""

    sense: str | None
    headword: str
    words: str  # the sense's typical arguments
    counterpart: str  # a headword of the other resource
    other_lemma: str
    other_sense: str | None
    other_words: str
    score: float  # a cosine, and no probability
    basis: str = "inferred"


@shown_as_table
def counterparts(
    lemma: str, name: str, other: str, *, limit: int = 3, reporter: Reporter = SILENT
) -> list[Counterpart]:
    """Return the best `limit` verbs of `other` for a verb of `name`, and then for each sense."""
    require_within("limit", limit, 1, 100)

    def read(now: Published) -> list[Counterpart]:
        resource, target = _pair(now, name, other)
        ((entry,),) = resolve_entries(graph, [lemma], [resource.name], reporter).values()
        own, theirs = _both_meanings(graph, resource, target, reporter, entry.verb)
        matcher = Matcher(own, theirs)
        found = [
            Counterpart(m.sense, m.headword, m.words, to.headword, to.lemma, to.sense, to.words, n)
            for row, m in enumerate(own.entries)
            if m.lemma == entry.verb and entry.headword in (None, m.headword)
            for to, n in matcher.best(row, limit)
        ]
        if not found:
            raise NotFoundError(
                f"The {load_pack(resource.lang).name} pack has no vector for '{entry.verb}'.",
                "Look up one of its similar verbs, which `verbgraph verb` shows. The multilingual "
                "encoder would give it one: a build in any other language downloads that.",
            )
        return found

    with connect(reporter) as graph:
        return read_whole(graph, read)


def export_mappings(
    name: str,
    other: str,
    out: AnyPath,
    *,
    base_iri: str | None = None,
    other_base_iri: str | None = None,
    force: bool = False,
    reporter: Reporter = SILENT,
) -> int:
    """Write each verb's counterparts as SKOS mappings in Turtle, and return how many there are.

    The base IRIs are those that the two resources were exported with.
    """
    bases = Options(base_iri=base_iri), Options(base_iri=other_base_iri)
    (output := Output(out, force)).check()

    def read(now: Published) -> list[tuple[PublishedResource, Meanings]]:
        pair = _pair(now, name, other)
        return list(zip(pair, _both_meanings(graph, *pair, reporter), strict=True))

    with connect(reporter) as graph:
        (resource, own), (target, theirs) = read_whole(graph, read)
    forth, back = _of_each_verb(own, theirs), _of_each_verb(theirs, own)
    links = [
        (verb, found, rank == 0 and back[found][0] == verb)
        for verb, best in forth.items()
        for rank, found in enumerate(best)
    ]
    ends = bases[0].base(resource.name), bases[1].base(target.name)
    comment = f"Maps {resource.about.title} to {target.about.title}. {COUNTERPART_BASIS}"
    with output.file() as stream:
        write_mappings(links, *ends, comment, stream)
    return len(links)


def linkable_resources(name: str) -> list[str]:
    """Name the resources in which the verbs of this one have counterparts, the largest first."""

    def is_ready(lang: str) -> bool:
        """Following a link should not start a download."""
        return lang in languages_with_vectors() or (encoder_knows(lang) and has_encoder())

    def read(now: Published) -> list[str]:
        own = find_resource(now, name).lang
        others = (r for r in select_resources(now, None) if r.lang != own and is_ready(r.lang))
        return [r.name for r in sorted(others, key=lambda r: -(r.tokens or 0)) if is_ready(own)]

    with connect() as graph:
        return read_whole(graph, read)


def _of_each_verb(own: Meanings, other: Meanings) -> dict[str, list[str]]:
    matcher = Matcher(own, other)
    return {
        own.entries[row].lemma: [found.lemma for found, _ in matcher.best(row, _MAPPED)]
        for row in own.verbs
    }


def _pair(now: Published, name: str, other: str) -> tuple[PublishedResource, PublishedResource]:
    resource, target = find_resource(now, name), find_resource(now, other)
    if resource.lang == target.lang:
        raise InputError(
            f"{resource.name} and {target.name} are in the same language.",
            "Give a resource of another language, or use `verbgraph compare`.",
        )
    for each in (resource, target):
        if not encoder_knows(each.lang):
            raise NotFoundError(
                f"The language of {each.name} ({each.lang}) has no multilingual vectors.",
                "Give resources in two of the 109 languages that the encoder LaBSE knows.",
            )
    return resource, target


def _both_meanings(
    graph: Graph,
    resource: PublishedResource,
    target: PublishedResource,
    reporter: Reporter,
    verb: str | None = None,
) -> list[Meanings]:
    """Use the encoder if a language has no vectors, or if it is at hand and the verb has none."""
    pair = resource, target
    encoded = not {each.lang for each in pair} <= set(languages_with_vectors())
    if verb and not encoded and has_encoder():
        encoded = verb not in read_vectors(load_pack(resource.lang)).lemmas
    return [_meanings(graph, each, encoded, reporter) for each in pair]


def _meanings(
    graph: Graph, resource: PublishedResource, encoded: bool, reporter: Reporter
) -> Meanings:
    def read() -> Meanings:
        verbs = graph.read(LOOKUPS["verbs-with-senses"].text, resource=resource.name)
        known = read_vectors(load_pack(resource.lang))
        if encoded and (known.lemmas.is_empty() or has_encoder()):
            lemmas = pl.Series([verb["lemma"] for verb in verbs], dtype=pl.String)
            known = completed(known, resource.lang, lemmas, reporter)
        return Meanings.of(verbs, known, [ENCODED] if encoded else ENCODERS)

    found = _MEANINGS[encoded].get(resource, read)
    if not found.entries:
        raise NotFoundError(
            f"The pack has a vector for no verb of {resource.name}.",
            "Give a resource that was built from a corpus.",
        )
    return found
