"""`senses`, `curate sense` and `eval senses`, and a verb's entry as `verb` shows it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

import verbgraph
from verbgraph import SENSE_BASES
from verbgraph.cli import curate
from verbgraph.cli.options import (
    Corpus,
    Encoding,
    Format,
    InResource,
    Lang,
    ResourceName,
    RowFormat,
    evaluate,
)
from verbgraph.cli.output import print_frame, print_records, print_rows, show, show_published
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import Sense, SenseDecision, SenseNeighbour

app = typer.Typer()
curating = typer.Typer(help="Rename, merge and hide a verb's senses.", no_args_is_help=True)
curate.app.add_typer(curating, name="sense")

_Lemma = Annotated[str, typer.Argument(help='A verb, or a headword such as "vratiti se".')]
_Number = Annotated[str, typer.Argument(help="A sense's number or name, as `senses` shows it.")]
_Note = Annotated[str | None, typer.Option(help="Why.")]
_COLUMNS = (
    *("sense", "headword", "share", "words", "similar", "example"),
    *("name", "count", "frame", "similar_basis", "opposite", "opposite_basis", "source", "hidden"),
)
_MARKS = {"supported": "", "inferred": "*", "alike": "~"}


@app.command()
def senses(
    lemma: _Lemma,
    name: InResource = None,
    hidden: Annotated[bool, typer.Option("--hidden", help="Show hidden senses too.")] = False,
    format: Format = RowFormat.TABLE,
) -> None:
    """Show a verb's senses, each with its arguments, similar verbs and examples."""
    found = verbgraph.senses(lemma, name=name, hidden=hidden, reporter=CONSOLE)
    if format is not RowFormat.TABLE:
        print_rows(_COLUMNS, [_row(sense) for sense in found], format)
    elif found:
        show(f"{found[0].lemma} in {found[0].resource}")
        show("\n".join(f"  {line}".rstrip() for line in entry_lines(found, examples=3)))


def _row(sense: Sense) -> tuple[Any, ...]:
    similar, similar_basis, opposite, opposite_basis = (
        ", ".join(getattr(each, field) for each in neighbours)
        for neighbours in (sense.similar, sense.opposite)
        for field in ("headword", "basis")
    )
    text, source = next(((each.text, each.source) for each in sense.examples), (None, None))
    words = ", ".join(map(str, sense.words))
    return (
        *(sense.sense, sense.headword, sense.share, words, similar, text),
        *(sense.name, sense.count, sense.frame, similar_basis, opposite, opposite_basis),
        *(source, sense.hidden),
    )


def entry_lines(senses: Sequence[Sense], examples: int = 1) -> list[str]:
    """Lay senses out as a dictionary does: by headword, and the commonest first."""
    lines = []
    for headword in dict.fromkeys(sense.headword for sense in senses):
        lines += ["", headword]
        for sense in (each for each in senses if each.headword == headword):
            title = f"{sense.name}: " if sense.name else ""
            size = f"{sense.share:.0%}, {sense.count:,} uses" + ", hidden" * sense.hidden
            lines.append(f"{sense.sense:>3}  {title}[{sense.frame}] ({size})")
            slots = dict.fromkeys(word.slot for word in sense.words)
            facts = {s: ", ".join(str(w) for w in sense.words if w.slot == s) for s in slots}
            facts |= {"similar": _marked(sense.similar), "opposite": _marked(sense.opposite)}
            lines += [f"     {label + ':':15}{text}" for label, text in facts.items() if text]
            lines += [f"     > {each.text}" for each in sense.examples[:examples]]
    bases = {each.basis for sense in senses for each in (*sense.similar, *sense.opposite)}
    legend = [f"{_MARKS[b] or 'unmarked'} {b}: {SENSE_BASES[b]}" for b in _MARKS if b in bases]
    return [*lines, "", *legend] if legend else lines


def _marked(neighbours: Sequence[SenseNeighbour]) -> str:
    return ", ".join(
        each.headword
        + _MARKS.get(each.basis, "")
        + (f" ({each.shared.partition(': ')[2]})" if each.shared else "")
        for each in neighbours
    )


def _decide(name: str, action: str, lemma: str, *numbers: str, **details: str | None) -> None:
    resource = verbgraph.curate_sense(name, action, lemma, *numbers, reporter=CONSOLE, **details)
    show_published(resource)


@curating.command()
def rename(
    name: ResourceName,
    lemma: _Lemma,
    sense: _Number,
    title: Annotated[str, typer.Argument(help="Its new name, such as a short definition.")],
    note: _Note = None,
    curator: curate.Curator = None,
) -> None:
    """Give a sense a name."""
    _decide(name, "rename", lemma, sense, title=title, note=note, curator=curator)


@curating.command()
def merge(
    name: ResourceName,
    lemma: _Lemma,
    senses: Annotated[list[str], typer.Argument(help="Two or more. The first gives the headword.")],
    title: Annotated[str | None, typer.Option(help="A name for the merged sense.")] = None,
    note: _Note = None,
    curator: curate.Curator = None,
) -> None:
    """Make one sense of several."""
    _decide(name, "merge", lemma, *senses, title=title, note=note, curator=curator)


@curating.command()
def hide(
    name: ResourceName,
    lemma: _Lemma,
    sense: _Number,
    note: _Note = None,
    curator: curate.Curator = None,
) -> None:
    """Keep a sense out of the verb's entry."""
    _decide(name, "hide", lemma, sense, note=note, curator=curator)


@curating.command()
def undo(
    name: ResourceName,
    lemma: _Lemma,
    sense: Annotated[str | None, typer.Argument(help="A sense.", show_default="any")] = None,
    curator: curate.Curator = None,
) -> None:
    """Take back the last decision on a verb's senses, or on one of them."""
    _decide(name, "undo", lemma, *[sense] if sense else [], curator=curator)


@curating.command("list")
def list_decisions(name: ResourceName, format: Format = RowFormat.TABLE) -> None:
    """List your decisions on senses that stand, and the senses that they now apply to."""
    print_records(SenseDecision, verbgraph.sense_decisions(name, reporter=CONSOLE), format)


@evaluate.command("senses")
def evaluate_senses(
    corpus: Corpus,
    lang: Lang,
    gold: Annotated[Path, typer.Option(help="A table with the columns verb, sense and objects.")],
    encoding: Encoding = "utf-8",
    format: Format = RowFormat.TABLE,
) -> None:
    """Score how the senses group each verb's objects, beside two baselines."""
    scores = verbgraph.evaluate_senses(corpus, lang, gold, encoding=encoding, reporter=CONSOLE)
    print_frame(scores, format)
