"""A verb's sketch: the words that it goes with, slot by slot, and its frames."""

from dataclasses import dataclass, fields

import polars as pl

from verbgraph.kg.base.errors import require_within
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.schema.usage import SLOTS
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published, find_resource
from verbgraph.lookup.corpora import Corpus, find_corpus
from verbgraph.notebook.tables import Page, shown_as_table
from verbgraph.queries import LOOKUPS
from verbgraph.release.reading import read_whole


@dataclass(frozen=True, slots=True)
class Collocation:
    """`uses` with its slot, marker, case and word gives its lines."""

    slot: str
    marker: str  # a preposition or conjunction, or ""
    case: str  # "" where the slot leaves no choice
    word: str
    count: int  # in all uses of the verb
    logdice: float
    example: str | None  # None in a release that was exported without text
    example_source: str | None
    lines: int  # in the concordance: fewer than `count` only if the verb is sampled
    typical: bool  # it is no name, and is well attested in different sentences


@dataclass(frozen=True, slots=True)
class Frame:
    """What a use takes beside its subject. `uses` with its frame gives its lines."""

    frame: str
    count: int  # of lines
    share: float
    example: str


@dataclass(frozen=True)
class Part:
    name: str
    tokens: int
    count: int  # of the verb's uses, or of all verbs'


@dataclass(frozen=True)
class Sketch(Page):
    """Without a concordance, `lines` is 0 and only the graph's collocations are given."""

    resource: str
    part: str | None
    lemma: str
    frequency: int
    lines: int  # how many of its uses the concordance has
    collocations: tuple[Collocation, ...]  # by slot, the best first
    frames: tuple[Frame, ...] = ()  # the commonest first
    parts: tuple[Part, ...] = ()  # those that have the verb


def sketch(
    lemma: str,
    *,
    name: str | None = None,
    part: str | None = None,
    limit: int | None = None,
    reporter: Reporter = SILENT,
) -> Sketch:
    """Return how a verb is used, with at most `limit` frames, and collocations in each slot."""
    require_within("limit", limit, 1, 10**9)

    def read(now: Published) -> Sketch:
        corpus, (verb,) = find_corpus(graph, now, [lemma], name, part, reporter)
        if corpus.has_usage and not corpus.has_concordance and not corpus.headwords:
            reporter.note("This home has no concordance, so these are only the best collocations.")
            return _from_graph(graph, corpus, verb, limit)
        return _from_concordance(corpus, verb, limit)

    with connect(reporter) as graph:
        return read_whole(graph, read)


@shown_as_table
def parts(name: str, *, reporter: Reporter = SILENT) -> list[Part]:
    """Return the parts of a resource's corpus, by name."""

    def read(now: Published) -> list[Part]:
        with Corpus(find_resource(now, name)).opened() as concordance:
            counts = concordance.verb_in_parts(None)
            return [Part(p, tokens, counts.get(p, 0)) for p, tokens in concordance.parts.items()]

    with connect(reporter) as graph:
        return read_whole(graph, read)


def _from_concordance(corpus: Corpus, verb: str, limit: int | None) -> Sketch:
    with corpus.opened() as concordance:
        uses, found = concordance.sketch(verb, corpus.part)
        counts = concordance.verb_in_parts(verb).items()
        in_parts = tuple(Part(part, concordance.parts[part], count) for part, count in counts)
    if limit:
        found = found.filter(pl.int_range(pl.len()).over("slot") < limit)
    frames = (
        uses.lines.sort("goodness", "text", descending=[True, False])
        .group_by("frame")
        .agg(count=pl.len(), example=pl.first("text"))
        .sort("count", "frame", descending=[True, False])
        .select(
            "frame", "count", (pl.col("count") / pl.sum("count")).round(4).alias("share"), "example"
        )
    )
    rows = found.select(field.name for field in fields(Collocation)).iter_rows()
    return Sketch(
        corpus.resource.name,
        corpus.part,
        verb,
        uses.frequency,
        len(uses.lines),
        tuple(Collocation(*row) for row in rows),
        tuple(Frame(*row) for row in frames.slice(0, limit).iter_rows()),
        in_parts,
    )


def _from_graph(graph: Graph, corpus: Corpus, verb: str, limit: int | None) -> Sketch:
    (row,) = graph.read(LOOKUPS["verb-collocations"].text, resource=corpus.title, lemma=verb)
    edges = sorted(row["collocations"], key=lambda edge: (SLOTS.index(edge["slot"]), edge["rank"]))
    found = (
        Collocation(**edge, lines=0, typical=True)
        for edge in edges
        if edge.pop("rank") <= (limit or len(edges))
    )
    return Sketch(corpus.title, None, verb, row["frequency"] or 0, 0, tuple(found))
