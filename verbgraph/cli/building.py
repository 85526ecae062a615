"""`build` and `demo`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from kg.schema.verbs import SCORES
from verbgraph.cli.lookup import show_page, suggest
from verbgraph.cli.options import Citation, Licence
from verbgraph.cli.output import say, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import BuildSummary
from verbgraph.settings import METHODS, Settings

app = typer.Typer()

_SCALED = "scales with the corpus"


@app.command()
def demo() -> None:
    """Build a small bundled corpus and show a verb."""
    _show_summary(verbgraph.demo(reporter=CONSOLE))
    show()
    (page,) = verbgraph.verb("kupiti", name="demo")
    show_page(page)
    suggest("why", "kupiti", "prodati")


@app.command()
def build(
    corpus: Annotated[
        list[Path], typer.Argument(help="CoNLL-U files or folders of them: plain, gz, xz or zst.")
    ],
    lang: Annotated[str, typer.Option(help="The corpus's language, such as hr.")],
    name: Annotated[
        str | None,
        typer.Option(help="The resource to make or replace.", show_default="the language"),
    ] = None,
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")] = Settings.method,
    score: Annotated[
        str, typer.Option(help=f"The score that serves as confidence: {', '.join(SCORES)}.")
    ] = Settings.score,
    min_verb_frequency: Annotated[
        int | None, typer.Option(help="Leave out rarer verbs.", show_default=_SCALED)
    ] = None,
    min_noun_frequency: Annotated[
        int | None, typer.Option(help="Leave out rarer nouns.", show_default=_SCALED)
    ] = None,
    max_gap: Annotated[
        int | None,
        typer.Option(help="The most tokens that * spans in a pattern.", show_default="by language"),
    ] = None,
    max_malformed: Annotated[
        float, typer.Option(help="Stop if more than this percentage of sentences is malformed.")
    ] = Settings.max_malformed,
    list_skipped: Annotated[
        bool, typer.Option("--list-skipped", help="Name every skipped sentence.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="Also write the release to this folder.")] = None,
    licence: Licence = None,
    citation: Citation = None,
) -> None:
    """Build a verb graph from a parsed corpus and publish it."""
    settings = Settings(
        method, score, min_verb_frequency, min_noun_frequency, max_gap, max_malformed
    )
    summary = verbgraph.build(
        corpus,
        lang,
        name=name,
        settings=settings,
        licence=licence,
        citation=citation,
        out=out,
        list_skipped=list_skipped,
        reporter=CONSOLE,
    )
    _show_summary(summary)
    if summary.best_verb:
        suggest("verb", summary.best_verb, "--name", summary.resource.name)
    else:
        say("No pattern matched a pair of similar verbs. The method needs a larger corpus.")


def _show_summary(summary: BuildSummary) -> None:
    resource = summary.resource
    rate = summary.tokens / summary.counting_seconds
    kinds = ", ".join(f"{edges:,} {relation}" for relation, edges in summary.relations.items())
    show(f"Published {resource.name} (release {resource.release}) in {summary.seconds:.1f} s.")
    show(
        f"  corpus     {summary.tokens:,} tokens in {summary.sentences:,} sentences and "
        f"{summary.files:,} file(s), counted at {rate:,.0f} tokens/s"
    )
    if len(summary.skipped):
        show(f"  skipped    {len(summary.skipped):,} malformed sentence(s)")
    show(f"  verbs      {resource.verbs:,} seen {summary.min_verb_frequency:,} times or more")
    show(f"  nouns      {summary.nouns:,} seen {summary.min_noun_frequency:,} times or more")
    show(f"  pairs      {summary.similar_pairs:,} similar, with {summary.candidates:,} candidates")
    show(f"  relations  {resource.relations:,}{': ' if kinds else ''}{kinds}")
    show(f"  release    {summary.folder}")
