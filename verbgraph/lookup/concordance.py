"""A verb's uses as keyword-in-context lines."""

import re
from dataclasses import dataclass
from itertools import starmap

import polars as pl

from verbgraph.kg.base.errors import require_one_of, require_within
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.base.text import as_lemma, as_typed
from verbgraph.kg.schema.senses import members_of
from verbgraph.kg.schema.usage import LINE_ORDERS, SLOTS
from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.resources import Published
from verbgraph.kg.usage.concordance import VerbUses
from verbgraph.lookup.corpora import find_corpus
from verbgraph.lookup.nouns import nouns_of_cluster
from verbgraph.lookup.senses import Entry, find_sense, read_senses
from verbgraph.notebook.tables import Page
from verbgraph.release.reading import read_whole

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Line:
    """`left`, `verb` and `right` together are the sentence."""

    left: str
    verb: str
    right: str
    sense: str | None
    source: str  # file:line, and the sentence's id where it has one
    part: str
    frame: str


@dataclass(frozen=True)
class Concordance(Page):
    resource: str
    part: str | None
    lemma: str
    frequency: int  # of the verb
    kept: int  # its uses that the concordance has: all, or a sample of a very frequent verb
    matching: int  # those that pass the filters
    lines: tuple[Line, ...]  # those within `offset` and `limit`


def uses(
    lemma: str,
    *,
    name: str | None = None,
    part: str | None = None,
    word: str | None = None,
    slot: str | None = None,
    marker: str | None = None,
    case: str | None = None,
    cluster: str | None = None,
    frame: str | None = None,
    sense: str | None = None,
    sort: str = LINE_ORDERS[0],
    limit: int | None = None,
    offset: int = 0,
    reporter: Reporter = SILENT,
) -> Concordance:
    """Return a verb's lines. `word`, `slot`, `marker` and `case` must all fit one dependent.

    A `marker` or `case` of "" asks for none. A `word` by itself may also be a marker.
    A `cluster`, such as object-01, asks for any of its nouns in its slot.
    """
    require_one_of("order", sort, LINE_ORDERS)
    require_within("limit", limit, 1, 10**9)
    require_within("offset", offset, 0, 10**9)
    given = {"word": word, "slot": slot, "marker": marker, "case": case}
    dependent = {key: as_lemma(value) for key, value in given.items() if value is not None}
    if slot is not None:
        require_one_of("slot", dependent["slot"], SLOTS)

    def read(now: Published) -> Concordance:
        corpus, (verb,) = find_corpus(graph, now, [lemma], name, part, reporter)
        with corpus.opened() as concordance:
            found = concordance.uses(verb, corpus.part)
        rows = _with_dependent(found, dependent)
        if cluster is not None:
            filled, nouns = nouns_of_cluster(graph, corpus.resource.name, cluster)
            having = found.slots.filter(pl.col("slot") == filled, pl.col("word").is_in(nouns))
            rows = rows.join(having, on="id", how="semi", maintain_order="left")
        if frame is not None:
            wanted = " ".join(as_typed(frame).lower().replace("+", " + ").split())
            rows = rows.filter(pl.col("frame").cast(pl.String).str.to_lowercase() == wanted)
        entry = Entry(corpus.headwords[verb][0], verb) if corpus.headwords else Entry(verb)
        senses = read_senses(graph, corpus.resource.name, entry)
        # The concordance has the numbers of the build, which a curator may have merged or hidden.
        numbers = {member: each.sense for each in senses for member in members_of(each.sense)}
        rows = rows.with_columns(
            pl.col("sense").replace_strict(numbers, default=None, return_dtype=pl.String)
        )
        if sense is not None:
            rows = rows.filter(sense=find_sense(senses, sense, entry).sense)
        shown = _in_order(rows, sort, slice(offset, limit and offset + limit))
        sizes = found.frequency, len(found.lines), len(rows)
        return Concordance(corpus.resource.name, corpus.part, verb, *sizes, tuple(shown))

    with connect(reporter) as graph:
        return read_whole(graph, read)


def _with_dependent(found: VerbUses, wanted: dict[str, str]) -> pl.DataFrame:
    if not wanted:
        return found.lines
    tests = [pl.col(key).cast(pl.String).str.to_lowercase() == wanted[key] for key in wanted]
    if list(wanted) == ["word"]:
        tests = [tests[0] | (pl.col("marker") == wanted["word"])]
    return found.lines.join(found.slots.filter(tests), on="id", how="semi", maintain_order="left")


def _in_order(rows: pl.DataFrame, sort: str, shown: slice) -> list[Line]:
    """The rows come in the order of their ids, which is a random one."""
    if sort == "good":
        # The copies of a repeated sentence go last.
        rows = rows.sort("goodness", "text", descending=[True, False], maintain_order=True)
        rows = rows.sort(~pl.col("passage").is_first_distinct(), maintain_order=True)
    elif sort == "source":
        place = pl.col("source").str.extract_groups(r"^(.*?):(\d+)(?: \(|$)").struct
        rows = rows.sort(place[0], place[1].cast(pl.Int64), "letters", maintain_order=True)
    elif sort in ("left", "right"):
        pieces = starmap(_split, rows.select("text", "form", "letters").iter_rows())
        contexts = [left[-40:] if sort == "left" else right[:40] for left, _, right in pieces]
        words = (
            pl.Series(contexts, dtype=pl.String).str.to_lowercase().str.extract_all(_WORD.pattern)
        )
        nearest_first = words.list.reverse() if sort == "left" else words
        # A space sorts before any letter, so this compares word by word.
        rows = rows.sort(pl.lit(nearest_first.list.join(" ")), maintain_order=True)
    columns = rows[shown].select(
        "text", "form", "letters", pl.col("sense").cast(pl.String), "source", "part", "frame"
    )
    return [Line(*_split(*row[:3]), *row[3:]) for row in columns.iter_rows()]


def _split(text: str, form: str, letters: int) -> tuple[str, str, str]:
    """Cut a sentence around its verb, which comes after so many letters that are not spaces.

    A text can differ from its words, as "zum" does from "zu dem", so the nearest place is taken.
    """
    if text.count(form) == 1:
        return text.partition(form)
    spans = [found.span() for found in re.finditer(re.escape(form), text)]
    spans = spans or [found.span() for found in _WORD.finditer(text)] or [(0, 0)]
    start, end = min(spans, key=lambda span: abs(span[0] - text.count(" ", 0, span[0]) - letters))
    return text[:start], text[start:end], text[end:]
