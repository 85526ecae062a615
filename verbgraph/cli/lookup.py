"""`verb` and `why`."""

from collections import Counter
from dataclasses import astuple, fields
from enum import StrEnum
from typing import Annotated

import typer

import verbgraph
from verbgraph import BASES, CLUSTER_SLOTS, RELATIONS
from verbgraph.cli.options import Format, InResource, RowFormat
from verbgraph.cli.output import print_records, print_rows, say, show, table
from verbgraph.cli.progress import CONSOLE
from verbgraph.cli.senses import entry_lines
from verbgraph.results import Argument, Aspect, Edge, VerbPage
from verbgraph.settings import command_line

app = typer.Typer()

Lemma = Annotated[str, typer.Argument(help="A verb's infinitive.")]

# A model relates a common verb to a hundred others. A page shows so many of each kind, if so sure.
_SUREST, _SURE = 6, 0.75
# So that no page is bare, its first few edges need less.
_FIRST, _LIKELY = 5, 0.6
_INFERRED = "inferred"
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
        basis = f", {_aspect_basis(aspect.basis)}" if aspect.basis else ""
        show(f"  aspect: {aspect.name} (confidence {aspect.confidence:.2f}{basis})")
    if grammatical := page.grammatical_aspect:
        named = (f"{partner.lemma} ({_aspect_basis(partner.basis)})" for partner in page.partners)
        paired = f", paired with {', '.join(named)}" if page.partners else ""
        show(f"  {grammatical.name} ({_aspect_basis(grammatical.basis)}){paired}")
    lines = entry_lines(page.senses)
    if page.verb:
        lines += ["", f"The relations and aspect of the whole verb are under {page.verb}."]
    else:
        if lines:
            lines += ["", "in all its senses:"]
        lines += _relation_lines(page, everything)
    if page.arguments:
        lines += ["", *_argument_lines(page.arguments)]
    show("\n".join(f"  {line}".rstrip() for line in lines))


def _aspect_basis(basis: str | None) -> str | None:
    return "inferred from the pack, not the corpus" if basis == _INFERRED else basis


def _relation_lines(page: VerbPage, everything: bool) -> list[str]:
    """List the relations that the corpus backs, and apart from them those that were inferred."""
    shown = page.edges if everything else _surest(page)
    lines = []
    if backed := [edge for edge in shown if edge.basis != _INFERRED]:
        rows = [
            (*_seen_from(page.lemma, edge), edge.confidence, edge.basis, _example(edge, page.lemma))
            for edge in _by_reading(page.lemma, backed)
        ]
        lines += table(("relation", "verb", "confidence", "basis", "example"), rows)
    if inferred := [edge for edge in shown if edge.basis == _INFERRED]:
        guesses = [
            (*_seen_from(page.lemma, edge), edge.confidence, _example(edge, page.lemma))
            for edge in _by_reading(page.lemma, inferred)
        ]
        if lines:
            lines.append("")
        lines.append("inferred by the model, not found in this corpus:")
        lines += table(("relation", "verb", "confidence", ""), guesses)
    if hidden := len(page.edges) - len(shown):
        lines.append(f"{hidden:,} more with --all")
    return lines or ["no relations"]


def _surest(page: VerbPage) -> list[Edge]:
    kept = []
    ranks: Counter[tuple[str, bool]] = Counter()
    for place, edge in enumerate(page.edges):
        inferred = edge.basis == _INFERRED
        ranks[kind := (_seen_from(page.lemma, edge)[0], inferred)] += 1
        lowest = _SURE if inferred and place >= _FIRST else _LIKELY
        sure = ranks[kind] <= _SUREST and edge.confidence >= lowest
        by_model = edge.drivers or edge.in_order
        if sure or edge.curation or not by_model or (edge.in_order and ranks[kind] <= _SUREST):
            kept.append(edge)
    return kept


def _seen_from(lemma: str, edge: Edge) -> tuple[str, str]:
    """Return how the relation reads from this verb, and the other verb."""
    relation = RELATIONS[edge.relation]
    return (
        (relation.forward, edge.verb2) if edge.verb1 == lemma else (relation.backward, edge.verb1)
    )


def _by_reading(lemma: str, edges: list[Edge]) -> list[Edge]:
    readings = [way for kind in RELATIONS.values() for way in (kind.forward, kind.backward)]
    return sorted(edges, key=lambda edge: readings.index(_seen_from(lemma, edge)[0]))


def _example(edge: Edge, lemma: str) -> str:
    mark = f"[{edge.curation}] " if edge.curation else ""
    if edge.in_order:
        mark += f"({edge.in_order:,}:{edge.in_reverse:,} documents) "
    if edge.basis == "supported" and edge.evidence:
        # The evidence has a sentence of verb1 and then one of verb2. The other verb's is news.
        other = edge.evidence[edge.verb1 == lemma]
        return f"{mark}(both {other.pattern.partition(' ')[2]}) {other.text}"
    return mark + (edge.evidence[0].text if edge.evidence else edge.note or "")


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
        (
            slot,
            f"{taken.share:4.0%}",
            taken.type or "",
            taken.nouns,
            f"{taken.cluster}: {taken.label}",
        )
        for slot in CLUSTER_SLOTS
        for taken in [each for each in arguments if each.slot == slot][:_CLUSTERS_SHOWN]
    ]
    return table(("takes as", "share", "type", "nouns", "cluster"), rows)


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
        "likeness": edge.likeness,
    }
    lines = [
        f"{edge.resource}: {first} {relation.forward} {second}" + " (dropped)" * edge.dropped,
        f"  basis     {edge.basis}: {BASES.get(edge.basis or '')}",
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
    if edge.in_order:
        lines.append(
            f"  order     this way in {edge.in_order:,} documents, the other way in "
            f"{edge.in_reverse:,} (sign test, p = {edge.p_value:.2g})"
        )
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
