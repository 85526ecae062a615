"""`verb`, `why` and `query`."""

import shlex
from typing import Annotated

import typer

import verbgraph
from kg.schema import RELATIONS
from queries import RULES
from verbgraph.cli.options import Format, InResource, RowFormat
from verbgraph.cli.output import print_records, print_rows, say, show, table
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import Edge, VerbPage
from verbgraph.settings import QUERY_ROWS, QUERY_SECONDS

app = typer.Typer()

Lemma = Annotated[str, typer.Argument(help="A verb's infinitive.")]


@app.command()
def verb(lemma: Lemma, name: InResource = None, format: Format = RowFormat.TABLE) -> None:
    """Show a verb's relations."""
    pages = verbgraph.verb(lemma, name=name, reporter=CONSOLE)
    if format is not RowFormat.TABLE:
        print_records(Edge, [edge for page in pages for edge in page.edges], format)
        return
    for index, page in enumerate(pages):
        if index:
            show()
        show_page(page)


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
            f"{lemma1} and {lemma2} have no relation: either no pattern joins them, or neither is "
            "among the verbs most similar to the other."
        )


@app.command()
def query(
    cypher: Annotated[str, typer.Option(help="The query.")],
    timeout: Annotated[float, typer.Option(help="Give up after so many seconds.")] = QUERY_SECONDS,
    max_rows: Annotated[int, typer.Option(help="Refuse a longer answer.")] = QUERY_ROWS,
    format: Format = RowFormat.TABLE,
) -> None:
    """Run a read-only Cypher query."""
    answer = verbgraph.query(cypher=cypher, timeout=timeout, max_rows=max_rows, reporter=CONSOLE)
    print_rows(answer.columns, answer.rows, format)


def show_page(page: VerbPage) -> None:
    show(f"{page.lemma} in {page.resource}: seen {page.frequency:,} times")
    rows = []
    for relation in RELATIONS.values():
        edges = [edge for edge in page.edges if edge.relation == relation.name]
        read = [
            (relation.forward, edge.verb2, edge)
            if edge.verb1 == page.lemma
            else (relation.backward, edge.verb1, edge)
            for edge in edges
        ]
        for reading, other, edge in sorted(read, key=lambda row: row[0] != relation.forward):
            rows.append((reading, other, edge.confidence, edge.evidence[0].text))
    lines = table(("relation", "verb", "confidence", "example"), rows) if rows else ["no relations"]
    show("\n".join(f"  {line}" for line in lines))


def suggest(*arguments: str) -> None:
    quoted = (word if word.isalnum() else shlex.quote(word) for word in arguments)
    say(f"\nNext: verbgraph {' '.join(quoted)}")


def _explanation(edge: Edge, asked_first: str) -> str:
    relation = RELATIONS[edge.relation]
    first, second = edge.verb1, edge.verb2
    if relation.symmetric and second == asked_first:
        first, second = second, first
    verdict = "dropped" if edge.dropped else "made"
    lines = [
        f"{edge.resource}: {first} {relation.forward} {second}" + " (dropped)" * edge.dropped,
        f"  scores    confidence {edge.confidence:.2f}, frequency {edge.frequency:,}, "
        f"PMI {edge.pmi:.2f}, LMI {edge.lmi:.2f}, DIRT {edge.dirt:.3f}",
        f"  rule      {verdict} by {edge.rule}",
    ]
    if edge.rule in RULES:
        lines.append(f"            {RULES[edge.rule].summary}")
    lines.append("  patterns  " + "; ".join(f"{p} ({n:,})" for p, n in edge.patterns.items()))
    for index, sentence in enumerate(edge.evidence):
        lines.append(f"  {'' if index else 'evidence':10}{sentence.text}")
        lines.append(f"              {sentence.source}, by {sentence.pattern}")
    return "\n".join(lines)
