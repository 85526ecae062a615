"""`sketch`, `uses`, `contrast`, `compare` and `parts`."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

import verbgraph
from verbgraph import LINE_ORDERS, SLOTS
from verbgraph.cli.lookup import Lemma
from verbgraph.cli.options import Format, InResource, ResourceName, RowFormat
from verbgraph.cli.output import print_records, say, show, table
from verbgraph.cli.progress import CONSOLE

if TYPE_CHECKING:
    from verbgraph import Collocation, Comparison, Concordance, Difference, Sketch

app = typer.Typer()

InPart = Annotated[str | None, typer.Option(help="Look in this part of the corpus alone.")]
Limit = Annotated[
    int | None,
    typer.Option(help="The most rows of each list.", show_default="the top, in a table; else all"),
]
_Side = Annotated[str, typer.Argument(help="A resource, or one of its parts as NAME:PART.")]

_IN_A_SLOT, _LINES, _ON_A_SIDE = 8, 25, 15
_ENOUGH_TYPICAL = 5  # with fewer, the table of a sketch has the other rows too
_CONTEXT = 45  # characters on each side of the verb
_EXAMPLE = 100


@app.command()
def sketch(
    lemma: Lemma,
    name: InResource = None,
    part: InPart = None,
    frames: Annotated[bool, typer.Option("--frames", help="Print the frames alone.")] = False,
    limit: Limit = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Show how a verb is used: its frames, and its collocates slot by slot."""
    most = _most(limit, format, _IN_A_SLOT)
    found = verbgraph.sketch(lemma, name=name, part=part, limit=most, reporter=CONSOLE)
    if frames:
        print_records(verbgraph.Frame, found.frames, format)
    elif format is RowFormat.TABLE:
        _show_sketch(found, typical_only=limit is None)
    else:
        print_records(verbgraph.Collocation, found.collocations, format)


@app.command()
def uses(
    lemma: Lemma,
    name: InResource = None,
    word: Annotated[
        str | None, typer.Option("--with", help="Only uses with this collocate, as a lemma.")
    ] = None,
    slot: Annotated[str | None, typer.Option(help=f"One of: {', '.join(SLOTS)}.")] = None,
    marker: Annotated[str | None, typer.Option(help="A preposition or conjunction.")] = None,
    case: Annotated[str | None, typer.Option(help="A case as the sketch shows it: Dat.")] = None,
    frame: Annotated[str | None, typer.Option(help="A frame as the sketch shows it.")] = None,
    sense: Annotated[str | None, typer.Option(help="Only uses of this sense.")] = None,
    part: InPart = None,
    sort: Annotated[
        str, typer.Option(help=f"One of: {', '.join(LINE_ORDERS)}. Good examples come first.")
    ] = LINE_ORDERS[0],
    limit: Limit = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Show a verb in its sentences, as a concordance."""
    found = verbgraph.uses(
        lemma,
        name=name,
        part=part,
        word=word,
        slot=slot,
        marker=marker,
        case=case,
        frame=frame,
        sense=sense,
        sort=sort,
        limit=_most(limit, format, _LINES),
        reporter=CONSOLE,
    )
    if format is RowFormat.TABLE:
        _show_lines(found)
        return
    print_records(verbgraph.Line, found.lines, format)
    if found.kept < found.frequency:
        say(f"{_heading(found, found.kept)}.")


@app.command()
def contrast(
    lemma1: Lemma,
    lemma2: Lemma,
    name: InResource = None,
    part: InPart = None,
    limit: Limit = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Show the collocates that two verbs share, and those that set them apart."""
    most = _most(limit, format, _ON_A_SIDE)
    found = verbgraph.contrast(lemma1, lemma2, name=name, part=part, limit=most, reporter=CONSOLE)
    _print_comparison(found, format)


@app.command()
def compare(
    a: _Side,
    b: _Side,
    verb: Annotated[str | None, typer.Option(help="Compare this verb's sketches.")] = None,
    limit: Limit = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Show the key verbs of two corpora or parts, or how they use one verb."""
    most = _most(limit, format, _ON_A_SIDE)
    _print_comparison(verbgraph.compare(a, b, verb=verb, limit=most, reporter=CONSOLE), format)


@app.command()
def parts(name: ResourceName, format: Format = RowFormat.TABLE) -> None:
    """List the parts of a resource's corpus, with their tokens and their uses of verbs."""
    print_records(verbgraph.Part, verbgraph.parts(name, reporter=CONSOLE), format)


def _most(limit: int | None, format: RowFormat, in_a_table: int) -> int | None:
    return in_a_table if limit is None and format is RowFormat.TABLE else limit


def _heading(found: "Sketch | Concordance", kept: int) -> str:
    where = found.resource + (f":{found.part}" if found.part else "")
    sample = f", with a random {kept:,} as lines" if 0 < kept < found.frequency else ""
    return f"{found.lemma} in {where}: seen {found.frequency:,} times{sample}"


def _show_sketch(found: "Sketch", typical_only: bool) -> None:
    show(_heading(found, found.lines))
    frames = [(f.frame, f"{f.share:4.0%}", f.count, _cut(f.example)) for f in found.frames]
    _show_table(("frame", "share", "lines", "example"), frames)
    typical = [each for each in found.collocations if each.typical]
    shown = typical if typical_only and len(typical) >= _ENOUGH_TYPICAL else found.collocations
    rows = [
        (c.slot, _phrase(c) + ("" if c.typical else " *"), c.count, c.logdice, _cut(c.example))
        for c in shown
    ]
    _show_table(("slot", "word", "count", "logDice", "example"), rows)
    if len(shown) > len(typical):
        show("\n  * not typical: a name, or a word with too little evidence")


def _show_lines(found: "Concordance") -> None:
    show(_heading(found, found.kept))
    lefts = [line.left[-_CONTEXT:].rstrip() for line in found.lines]
    width = max(map(len, lefts), default=0)
    rows = [
        (left.rjust(width), line.verb, line.right[:_CONTEXT].strip(), line.sense, line.source)
        for left, line in zip(lefts, found.lines, strict=True)
    ]
    columns = ["left".rjust(width), "verb", "right", "sense", "source"]
    kept = [n for n in range(len(columns)) if any(row[n] is not None for row in rows)]
    _show_table([columns[n] for n in kept], [[row[n] for n in kept] for row in rows])
    more = "; --limit or --format tsv gives more" if len(rows) < found.matching else ""
    show(f"\n{len(rows):,} of {found.matching:,} lines{more}" if rows else "No line fits.")


def _print_comparison(found: "Comparison", format: RowFormat) -> None:
    a, b, of_verbs = found.a, found.b, found.a.lemma is None
    if format is not RowFormat.TABLE:
        kind = verbgraph.KeyVerb if of_verbs else verbgraph.Difference
        print_records(kind, found.verbs or found.collocations, format)
        return
    unit = "tokens" if of_verbs else "uses"
    show(f"{a.title} ({a.size:,} {unit}) and {b.title} ({b.size:,} {unit})")
    headings = {"a": f"more with {a.title}", "b": f"more with {b.title}", "both": "shared"}
    tests, shown = ("log-likelihood", "log ratio"), 0
    for side, heading in headings.items():
        if of_verbs:
            columns = [heading.replace(" with ", " in ", 1), a.title, b.title, *tests]
            rows: list[Sequence[Any]] = [
                (v.verb, v.count_a, v.count_b, v.log_likelihood, v.log_ratio)
                for v in found.verbs
                if v.side == side != "both"
            ]
        else:
            columns = [heading, "slot", a.title, b.title, "example"]
            rows = [
                (_phrase(d), d.slot, d.count_a, d.count_b, _cut(_example(d)))
                for d in found.collocations
                if d.side == side
            ]
        _show_table(columns, rows)
        shown += len(rows)
    if not shown:
        show("Nothing sets them apart beyond chance. --format tsv gives all the counts.")


def _example(difference: "Difference") -> str | None:
    return difference.example_b if difference.side == "b" else difference.example_a


def _phrase(each: "Collocation | Difference") -> str:
    return " ".join(filter(None, (each.marker, each.word, each.case and f"({each.case})")))


def _cut(example: str | None) -> str | None:
    return example[: _EXAMPLE - 1] + "…" if example and len(example) > _EXAMPLE else example


def _show_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    if rows := list(rows):
        show("\n" + "\n".join(f"  {line}" for line in table(columns, rows)))
