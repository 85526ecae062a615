"""Two verbs side by side, and two corpora: their key verbs, or one verb's sketch in each."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import polars as pl

from verbgraph.kg.base.errors import InputError, NotFoundError, require_within
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.schema.senses import members_of
from verbgraph.kg.store.connection import Graph, connect
from verbgraph.kg.store.resources import Published
from verbgraph.kg.usage.collocations import COLLOCATION, log_dice
from verbgraph.kg.usage.keyness import SIGNIFICANT, log_likelihood, log_ratio
from verbgraph.lookup.corpora import Corpus, find_corpus, named_corpus
from verbgraph.lookup.senses import read_senses, resolve_entries
from verbgraph.notebook.tables import Page
from verbgraph.queries import LOOKUPS
from verbgraph.release.reading import note_sample, read_whole
from verbgraph.results import Sense

_KEY = COLLOCATION[1:]
_A, _B = pl.col("count_a"), pl.col("count_b")


@dataclass(frozen=True)
class Side:
    """One of the two things compared. Its first three fields are what `uses` takes."""

    resource: str
    part: str | None
    lemma: str | None  # None where whole corpora are compared
    title: str
    size: int  # the verb's uses, or the corpus's tokens
    senses: tuple[tuple[str, int], ...] = ()  # from `compare`: each sense's number, and its lines


@dataclass(frozen=True, slots=True)
class Difference:
    """A collocation that is typical of one side at least."""

    slot: str
    marker: str
    case: str
    word: str
    side: str  # "a" or "b" if that side clearly prefers it, "both" if they share it, else "unclear"
    count_a: int
    count_b: int
    logdice_a: float | None
    logdice_b: float | None
    log_likelihood: float
    log_ratio: float  # above 0 if a greater share of a's uses has it
    example_a: str | None
    example_b: str | None


@dataclass(frozen=True, slots=True)
class KeyVerb:
    verb: str
    side: str  # "a" or "b" if it is clearly more frequent there, else "both"
    count_a: int
    count_b: int
    per_million_a: float
    per_million_b: float
    log_likelihood: float
    log_ratio: float


@dataclass(frozen=True)
class Comparison(Page):
    """It has `verbs` or `collocations`. What a prefers comes first, then b's, then the rest."""

    a: Side
    b: Side
    verbs: tuple[KeyVerb, ...] = ()
    collocations: tuple[Difference, ...] = ()


def contrast(
    lemma1: str,
    lemma2: str,
    *,
    name: str | None = None,
    part: str | None = None,
    limit: int | None = None,
    reporter: Reporter = SILENT,
) -> Comparison:
    """Return the collocations that set two verbs apart or join them, `limit` for each side."""
    require_within("limit", limit, 1, 10**9)

    def read(now: Published) -> Comparison:
        corpus, verbs = find_corpus(graph, now, [lemma1, lemma2], name, part, reporter)
        return _differences(*(_Sketched.of(corpus, verb, verb) for verb in verbs), limit=limit)

    with connect(reporter) as graph:
        return read_whole(graph, read)


def compare(
    a: str,
    b: str,
    *,
    verb: str | None = None,
    limit: int | None = None,
    reporter: Reporter = SILENT,
) -> Comparison:
    """Return the key verbs of two resources or NAME:PARTs, or how one verb's sketch differs."""
    require_within("limit", limit, 1, 10**9)

    def read(now: Published) -> Comparison:
        first, second = corpora = named_corpus(now, a), named_corpus(now, b)
        if first.resource.lang != second.resource.lang:
            raise InputError(
                f"{first.title} and {second.title} are in different languages.",
                "Compare two resources of one language, or two parts: NAME:PART.",
            )
        for resource in {each.resource.name: each.resource for each in corpora}.values():
            note_sample(resource, reporter)
        if verb is None:
            return _key_verbs(graph, first, second, limit)
        sketches = []
        for each in corpora:
            (entries,) = resolve_entries(graph, [verb], [each.resource.name], reporter).values()
            senses = read_senses(graph, each.resource.name, entries[0])
            corpus = each.with_entries(graph, entries)
            sketches.append(_Sketched.of(corpus, str(*entries), each.title, senses))
        return _differences(*sketches, limit=limit)

    with connect(reporter) as graph:
        return read_whole(graph, read)


class _Sketched(NamedTuple):
    side: Side
    rows: pl.DataFrame  # all its collocations, also those that have no line

    @classmethod
    def of(cls, corpus: Corpus, verb: str, title: str, senses: Sequence[Sense] = ()) -> "_Sketched":
        with corpus.opened() as concordance:
            uses, ranked = concordance.sketch(verb, corpus.part)
            counts = concordance.counts(verb, corpus.part)
        if not uses.frequency:
            raise NotFoundError(
                f"'{verb}' does not occur in {corpus.title}.", "Choose another verb or part."
            )
        rows = counts.join(ranked.select(*_KEY, "typical", "example"), on=_KEY, how="left")
        lines = tuple(
            (each.sense, int(uses.lines["sense"].is_in(members_of(each.sense)).sum()))
            for each in senses
        )
        side = Side(corpus.resource.name, corpus.part, verb, title, uses.frequency, lines)
        return cls(
            side, rows.select(*_KEY, "count", "typical", "example", logdice=log_dice().round(2))
        )


def _differences(*sketches: _Sketched, limit: int | None) -> Comparison:
    a, b = sketches
    first, second = (
        rows.rename({name: f"{name}_{side}" for name in rows.columns if name not in _KEY})
        for side, rows in (("a", a.rows), ("b", b.rows))
    )
    rows = first.join(second, on=_KEY, how="full", coalesce=True)
    rows = _tested(rows.filter(pl.col("typical_a") | pl.col("typical_b")), a.side, b.side)
    weaker = pl.min_horizontal("logdice_a", "logdice_b")
    unclear = (pl.col("side") == "both") & (pl.min_horizontal(_A, _B) < 2)
    side = pl.when(unclear).then(pl.lit("unclear")).otherwise("side")
    # What sets a side apart should also be typical of it, which "then" or "also" never is.
    own = pl.when(pl.col("side") == "a").then("logdice_a").otherwise("logdice_b")
    rows = rows.with_columns(side=side).with_columns(
        strength=pl.when(pl.col("side").is_in(["a", "b"])).then(own).otherwise(weaker)
    )
    found = _best(rows, "strength", _KEY, limit).select(f.name for f in fields(Difference))
    return Comparison(a.side, b.side, collocations=tuple(Difference(*r) for r in found.rows()))


def _key_verbs(graph: Graph, a: Corpus, b: Corpus, limit: int | None) -> Comparison:
    (side_a, first), (side_b, second) = _frequencies(graph, a), _frequencies(graph, b)
    rows = first.join(second, on="verb", how="full", coalesce=True, suffix="_b")
    rows = rows.rename({"count": "count_a"}).filter(pl.col("listed") | pl.col("listed_b"))
    # The graph alone cannot tell a verb that is absent from one that was too rare to be listed.
    rows = rows.filter(_A.is_not_null() | a.has_concordance, _B.is_not_null() | b.has_concordance)
    rows = _tested(rows, side_a, side_b).with_columns(
        per_million_a=(_A * 1e6 / side_a.size).round(2),
        per_million_b=(_B * 1e6 / side_b.size).round(2),
    )
    found = _best(rows, "log_likelihood", ["verb"], limit).select(f.name for f in fields(KeyVerb))
    return Comparison(side_a, side_b, verbs=tuple(KeyVerb(*row) for row in found.rows()))


def _frequencies(graph: Graph, corpus: Corpus) -> tuple[Side, pl.DataFrame]:
    """Return `verb, count, listed`."""
    if not (tokens := corpus.resource.tokens):
        raise corpus.lacking()
    if corpus.has_concordance:
        with corpus.opened() as concordance:
            counts = concordance.frequencies(corpus.part)
            parts = concordance.parts
            tokens = sum(parts.values()) if corpus.part is None else parts[corpus.part]
    else:
        (row,) = graph.read(LOOKUPS["verb-frequencies"].text, resource=corpus.title)
        counts = pl.DataFrame(row["verbs"], {"verb": pl.String, "count": pl.Int64}, orient="row")
        counts = counts.with_columns(listed=True)
    return Side(corpus.resource.name, corpus.part, None, corpus.title, tokens), counts


def _tested(rows: pl.DataFrame, a: Side, b: Side) -> pl.DataFrame:
    """A side prefers what it has significantly more often, and at least twice as often."""
    likelihood, ratio = pl.col("log_likelihood"), pl.col("log_ratio")
    rows = rows.with_columns(_A.fill_null(0), _B.fill_null(0)).with_columns(
        log_likelihood=log_likelihood(_A, _B, a.size, b.size).round(2),
        log_ratio=log_ratio(_A, _B, a.size, b.size).round(2),
    )
    clear = (likelihood >= SIGNIFICANT) & (ratio.abs() >= 1)
    side = pl.when(~clear).then(pl.lit("both")).when(ratio > 0).then(pl.lit("a"))
    return rows.with_columns(side=side.otherwise(pl.lit("b")))


def _best(rows: pl.DataFrame, score: str, key: Sequence[str], limit: int | None) -> pl.DataFrame:
    rows = rows.sort("side", -pl.col(score), *key)
    return rows.filter(pl.int_range(pl.len()).over("side") < limit) if limit else rows
