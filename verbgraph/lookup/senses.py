"""A verb's senses, and the headwords that a user may type in place of a lemma."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from verbgraph.kg.base.errors import NotFoundError
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma
from verbgraph.kg.schema.senses import HIDDEN, NEIGHBOURS, SENSE, members_of
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, find_resource, resource_names
from verbgraph.lookup.lemmas import resolve_lemmas
from verbgraph.notebook.tables import shown_as_table
from verbgraph.queries import LOOKUPS
from verbgraph.release.reading import read_whole
from verbgraph.results import Edge, Sense, SenseExample, SenseNeighbour, SenseWord, VerbPage


class Entry(NamedTuple):
    """What a user asked for: a whole verb, or one of its other headwords."""

    verb: str
    headword: str | None = None

    def __str__(self) -> str:
        return self.headword or self.verb


@shown_as_table
def senses(
    lemma: str, *, name: str | None = None, hidden: bool = False, reporter: Reporter = SILENT
) -> list[Sense]:
    """Return the senses of a verb or a headword, commonest first. A rare verb has none.

    Without `name`, they are those of the largest resource that has any. `hidden` adds those that
    a curator has hidden.
    """

    def read(now: Published) -> list[Sense]:
        entries = resolve_entries(graph, [lemma], resource_names(now, name), reporter)
        resources = sorted((find_resource(now, r) for r in entries), key=lambda r: -(r.tokens or 0))
        found = {r.name: read_senses(graph, r.name, entries[r.name][0], hidden) for r in resources}
        chosen, *others = [r for r in found if found[r]] or [resources[0].name]
        if others:
            reporter.note(f"This is {chosen}. With `name=`, look in: {', '.join(others)}.")
        if not any("senses" in (r.about.settings.get("steps") or ()) for r in resources):
            if not found[chosen]:
                raise NotFoundError(
                    f"{chosen} has no senses: it was not built with the step 'senses'.",
                    "A default `verbgraph build` of its corpus adds them; your decisions stay.",
                )
        elif not found[chosen]:
            reporter.note(f"In {chosen}, {entries[chosen][0]} is too rare to have senses.")
        return found[chosen]

    with connect(reporter) as graph:
        return read_whole(graph, read)


def resolve_entries(
    graph: Graph, typed: Sequence[str], resources: Sequence[str], reporter: Reporter = SILENT
) -> dict[str, list[Entry]]:
    """Like `resolve_lemmas`, but a headword leads to its verb. "se vratiti" is found too."""
    verbs, headwords = list(typed), {}
    for place, words in enumerate(as_lemma(each).split() for each in typed):
        if len(words) < 2:
            continue
        spellings = [" ".join(words), " ".join(words[::-1])]
        query = LOOKUPS["headwords-named"].text
        if rows := graph.read(query, headwords=spellings, resources=list(resources)):
            verbs[place], headwords[place] = rows[0]["verb"], rows[0]["headword"]
            resources = [r["resource"] for r in rows if r["headword"] == headwords[place]]
    try:
        found = resolve_lemmas(graph, verbs, resources, reporter)
    except NotFoundError:
        if len(verbs) == 1:
            _refuse_phrase(graph, as_lemma(verbs[0]).split(), resources)
        raise
    return {
        resource: [Entry(verb, headwords.get(place)) for place, verb in enumerate(lemmas)]
        for resource, lemmas in found.items()
    }


def _refuse_phrase(graph: Graph, words: list[str], resources: Sequence[str]) -> None:
    """Say which headwords a verb has, if one of several typed words is a verb with senses."""
    for resource in resources if len(words) > 1 else ():
        for word in words:
            if known := {sense.headword for sense in read_senses(graph, resource, Entry(word))}:
                raise NotFoundError(
                    f"'{' '.join(words)}' is neither a verb nor a headword of {resource}.",
                    f"Its uses are under {word}, whose headwords are: {', '.join(sorted(known))}.",
                )


def read_senses(graph: Graph, resource: str, entry: Entry, hidden: bool = False) -> list[Sense]:
    rows = graph.read(LOOKUPS["verb-senses"].text, resource=resource, lemma=entry.verb)
    found = [_as_sense(resource, **row) for row in rows]
    found.sort(key=lambda sense: (-sense.share, len(sense.sense), sense.sense))
    return [s for s in found if entry.headword in (None, s.headword) and (hidden or not s.hidden)]


def _as_sense(resource: str, sense: dict[str, Any], neighbours: list[dict[str, Any]]) -> Sense:
    (words, slots, markers, counts), examples = (
        [sense.get(name, ()) for name in part.lists] for part in SENSE.parts
    )
    related = {kind.edge_type: list[SenseNeighbour]() for kind in NEIGHBOURS.values()}
    for edge in neighbours:
        related[edge.pop("type")].append(SenseNeighbour(**edge))
    similar, opposite = map(tuple, related.values())
    return Sense(
        resource=resource,
        lemma=sense["verb"],
        sense=sense["number"],
        headword=sense["headword"],
        name=sense.get("title"),
        share=sense["share"],
        count=sense["count"],
        frame=sense["frame"],
        words=tuple(map(SenseWord, slots, markers, words, counts)),
        similar=similar,
        opposite=opposite,
        # A release that was exported without text has only the sources.
        examples=tuple(each for each in map(SenseExample, *examples) if each.text),
        hidden=sense.get("withdrawn") == HIDDEN,
    )


def find_sense(among: Sequence[Sense], typed: object, entry: Entry) -> Sense:
    """Find a sense by its number, by that of a sense merged into it, or by a curator's name."""
    wanted = " ".join(as_lemma(str(typed)).split())
    number = wanted.replace(" ", "")
    fitting = [s for s in among if number in (s.sense, *members_of(s.sense))]
    if fitting := fitting or [s for s in among if s.name and as_lemma(s.name) == wanted]:
        return fitting[0]
    raise NotFoundError(
        f"{entry} has no sense '{typed}'.",
        f"Use one of: {', '.join(sense.sense for sense in among)}."
        if among
        else "Only a frequent verb has senses, and only after a build with the step 'senses'.",
    )


def headword_page(graph: Graph, resource: str, entry: Entry) -> VerbPage:
    """The verb's own relations may be those of another meaning, so this has only its senses'."""
    own = read_senses(graph, resource, entry)
    edges: dict[tuple[str, str], Edge] = {}
    for sense in own:
        for relation, neighbours in zip(NEIGHBOURS, (sense.similar, sense.opposite), strict=True):
            for other in neighbours:
                ends = resource, str(entry), relation, other.headword
                scores: dict[str, Any] = dict.fromkeys(("frequency", "pmi", "lmi", "dirt"))
                edge = Edge(
                    *ends,
                    confidence=other.score,
                    rule="sense",
                    curation=None,
                    note=None,
                    dropped=False,
                    patterns={},
                    evidence=(),
                    drivers={},
                    basis=other.basis,
                    **scores,
                )
                edges.setdefault((relation, other.headword), edge)
    frequency = sum(sense.count for sense in own)
    return VerbPage(
        resource, str(entry), frequency, tuple(edges.values()), senses=tuple(own), verb=entry.verb
    )
