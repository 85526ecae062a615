"""`verb` and `why`."""

from collections import Counter
from dataclasses import astuple, fields
from enum import StrEnum
from typing import Annotated

import typer

import verbgraph
from verbgraph import CLUSTER_SLOTS, RELATIONS
from verbgraph.cli.options import Format, InResource, RowFormat
from verbgraph.cli.output import print_records, print_rows, say, show, table
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import Argument, Aspect, Edge, VerbPage
from verbgraph.settings import command_line

app = typer.Typer()

Lemma = Annotated[str, typer.Argument(help="A verb's infinitive.")]

# A model relates a common verb to a hundred others. A page shows so many of each kind, if so sure.
_SUREST, _SURE = 6, 0.75
# So that no page is bare, its first few edges need less.
_FIRST, _LIKELY = 5, 0.6
_CLUSTERS_SHOWN = 3  # for each slot


class Part(StrEnum):
    RELATIONS = "relations"
    ASPECT = "aspect"
    ARGUMENTS = "arguments"


@app.command()
def verb(
    lemma: Lemma,
    name: InResource = None,
    format: Format = RowFormat.TABLE,
    everything: Annotated[
        bool, typer.Option("--all", help="Show a model's less confident relations too.")
    ] = False,
    part: Annotated[
        Part | None,
        typer.Option(help="Print all rows of one part.", show_default="relations, as tsv or json"),
    ] = None,
) -> None:
    """Show a verb's aspect class, its relations and the nouns that it takes."""
    pages = verbgraph.verb(lemma, name=name, reporter=CONSOLE)
    if part or format is not RowFormat.TABLE:
        _print_part(pages, part or Part.RELATIONS, format)
        return
    for index, page in enumerate(pages):
        if index:
            show()
        show_page(page, everything)


@app.command()
def why(
    lemma1: Lemma, lemma2: Lemma, name: InResource = None, format: Format = RowFormat.TABLE
) -> None:
    """Show the evidence for the relations between two verbs."""
    edges = verbgraph.why(lemma1, lemma2, name=name, reporter=CONSOLE)
    if format is not RowFormat.TABLE:
        print_records(Edge, edges, format)
    elif edges:
        show("\n\n".join(_explanation(edge, lemma1) for edge in edges))
    else:
        show(
            f"{lemma1} and {lemma2} have no relation: the corpus lacks the evidence, or the "
            "pair scored too low."
        )


def show_page(page: VerbPage, everything: bool = False) -> None:
    seen = f": seen {page.frequency:,} times" if page.frequency else ""
    show(f"{page.lemma} in {page.resource}{seen}")
    if aspect := page.aspect:
        basis = f", {aspect.basis}" if aspect.basis else ""
        show(f"  aspect: {aspect.name} (confidence {aspect.confidence:.2f}{basis})")
    rows = []
    ranks: Counter[str] = Counter()
    for relation in RELATIONS.values():
        edges = [edge for edge in page.edges if edge.relation == relation.name]
        read = [
            (relation.forward, edge.verb2, edge)
            if edge.verb1 == page.lemma
            else (relation.backward, edge.verb1, edge)
            for edge in edges
        ]
        for reading, other, edge in sorted(read, key=lambda row: row[0] != relation.forward):
            ranks[reading] += 1
            lowest = _LIKELY if edge in page.edges[:_FIRST] else _SURE
            doubtful = ranks[reading] > _SUREST or edge.confidence < lowest
            if doubtful and edge.drivers and not (everything or edge.curation):
                continue
            mark = f"[{edge.curation}] " if edge.curation else ""
            example = edge.evidence[0].text if edge.evidence else edge.note or ""
            rows.append((reading, other, edge.confidence, mark + example))
    lines = table(("relation", "verb", "confidence", "example"), rows) if rows else ["no relations"]
    if hidden := len(page.edges) - len(rows):
        lines = [*(lines if rows else []), f"{hidden:,} more with --all"]
    if page.arguments:
        lines += ["", *_argument_lines(page.arguments)]
    show("\n".join(f"  {line}".rstrip() for line in lines))


def suggest(*arguments: str) -> None:
    say(f"\nNext: verbgraph {command_line(arguments)}")


def _print_part(pages: list[VerbPage], part: Part, format: RowFormat) -> None:
    if part is Part.RELATIONS:
        print_records(Edge, [edge for page in pages for edge in page.edges], format)
        return
    kind = Aspect if part is Part.ASPECT else Argument
    rows = [
        (page.resource, page.lemma, *astuple(record))
        for page in pages
        for record in (page.aspect, *page.arguments)
        if isinstance(record, kind)
    ]
    print_rows(["resource", "verb", *(field.name for field in fields(kind))], rows, format)


def _argument_lines(arguments: tuple[Argument, ...]) -> list[str]:
    rows = [
        (slot, f"{taken.share:4.0%}", taken.nouns, f"{taken.cluster}: {taken.label}")
        for slot in CLUSTER_SLOTS
        for taken in [each for each in arguments if each.slot == slot][:_CLUSTERS_SHOWN]
    ]
    return table(("takes as", "share", "nouns", "cluster"), rows)


def _explanation(edge: Edge, asked_first: str) -> str:
    relation = RELATIONS[edge.relation]
    first, second = edge.verb1, edge.verb2
    if relation.symmetric and second == asked_first:
        first, second = second, first
    scores = {
        "confidence": edge.confidence,
        "frequency": edge.frequency,
        "PMI": edge.pmi,
        "LMI": edge.lmi,
        "DIRT": edge.dirt,
    }
    lines = [
        f"{edge.resource}: {first} {relation.forward} {second}" + " (dropped)" * edge.dropped,
        "  scores    "
        + ", ".join(f"{name} {round(n, 3):,}" for name, n in scores.items() if n is not None),
        f"  rule      {'dropped' if edge.dropped else 'made'} by {edge.rule}",
    ]
    if summary := verbgraph.rule_summary(edge.rule):
        lines.append(f"            {summary}")
    if edge.curation:
        lines.append(f"  curator   {edge.curation}{f': {edge.note}' if edge.note else ''}")
    if edge.drivers:
        effects = (f"{group} {effect:+}" for group, effect in edge.drivers.items() if effect)
        lines.append(f"  drivers   {', '.join(effects)} (log-odds)")
    if edge.patterns:
        lines.append("  patterns  " + "; ".join(f"{p} ({n:,})" for p, n in edge.patterns.items()))
    if edge.drivers and not edge.evidence:
        lines.append("  evidence  no sentence: the model inferred it from the drivers above")
        if edge.precedents:
            lines.append(f"  labels    {'; '.join(edge.precedents)}")
    elif not edge.evidence:
        lines.append("  evidence  none: it was not found in a corpus")
    for index, sentence in enumerate(edge.evidence):
        lines.append(f"  {'' if index else 'evidence':10}{sentence.text}")
        lines.append(f"              {sentence.source}, by {sentence.pattern}")
    return "\n".join(lines)
