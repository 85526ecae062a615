"""`build`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph import AspectSettings
from verbgraph.cli import aspect_options
from verbgraph.cli.lookup import suggest
from verbgraph.cli.options import (
    Citation,
    Columns,
    Encoding,
    Force,
    Lang,
    Licence,
    Method,
    Parser,
    Scheduler,
)
from verbgraph.cli.output import say, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import BuildSummary
from verbgraph.settings import SCORES, STEPS, Settings

app = typer.Typer()

_SCALED = "scales with the corpus"


@app.command()
def build(
    corpus: Annotated[
        list[Path],
        typer.Argument(
            help="Files or folders of CoNLL, vertical text, plain text, JSONL or TEI, compressed "
            "or not; - is standard input."
        ),
    ],
    lang: Lang,
    name: Annotated[
        str | None,
        typer.Option(help="The resource to make or replace.", show_default="the language"),
    ] = None,
    steps: Annotated[
        str | None,
        typer.Option(
            help=f"Some of: {','.join(STEPS)}.", show_default="all that the pack supports"
        ),
    ] = None,
    method: Method = Settings.method,
    score: Annotated[
        str | None,
        typer.Option(
            help=f"Rank by one of the paper's scores, without the model: {', '.join(SCORES)}.",
            show_default=f"{SCORES[0]}, with --method paper",
        ),
    ] = Settings.score,
    relation_model: Annotated[
        str | None, typer.Option(help="A model from `train relations`.", show_default="the pack's")
    ] = None,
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
    trust_lemmas: Annotated[
        bool, typer.Option("--trust-lemmas", help="Keep verbs that the lemmatiser seems to invent.")
    ] = False,
    aspect_gold: aspect_options.AspectGold = None,
    aspect_column: aspect_options.AspectColumn = AspectSettings.column,
    aspect_seeds: aspect_options.Seeds = AspectSettings.seeds,
    aspect_model: aspect_options.AspectModel = None,
    noun_similarity: aspect_options.NounSimilarity = None,
    table_encoding: aspect_options.TableEncoding = AspectSettings.encoding,
    context_words: aspect_options.ContextWords = AspectSettings.context_words,
    clustering: aspect_options.Clustering = AspectSettings.clustering,
    clusters: aspect_options.Clusters = None,
    counting: aspect_options.Counting = AspectSettings.counting,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    text_field: Annotated[
        str, typer.Option(help="The field of a JSONL line that holds its text.")
    ] = Settings.text_field,
    parser: Parser = None,
    part_by: Annotated[
        str | None,
        typer.Option(
            help="Divide the corpus into parts by this metadata key, such as genre or year.",
            show_default="by file or folder",
        ),
    ] = None,
    sample_above: Annotated[
        int, typer.Option(help="Of a corpus with more tokens, study a sample of up to this size.")
    ] = Settings.sample_above,
    event_budget: Annotated[
        int, typer.Option(help="Find events in a sample of documents, of at most so many tokens.")
    ] = Settings.event_budget,
    event_seed: Annotated[int, typer.Option(help="Draws that sample.")] = Settings.event_seed,
    event_model: Annotated[
        str | None, typer.Option(help="A file from `train events`.", show_default="the pack's")
    ] = None,
    scheduler: Scheduler = None,
    list_skipped: Annotated[
        bool, typer.Option("--list-skipped", help="Name every skipped sentence and invented verb.")
    ] = False,
    out: Annotated[Path | None, typer.Option(help="Also write the release to this folder.")] = None,
    force: Force = False,
    licence: Licence = None,
    citation: Citation = None,
) -> None:
    """Build a verb graph from a corpus and publish it."""
    settings = Settings(
        method=method,
        score=score,
        relation_model=relation_model,
        min_verb_frequency=min_verb_frequency,
        min_noun_frequency=min_noun_frequency,
        max_gap=max_gap,
        max_malformed=max_malformed,
        steps=steps,
        trust_lemmas=trust_lemmas,
        encoding=encoding,
        columns=columns,
        text_field=text_field,
        parser=parser,
        part_by=part_by,
        sample_above=sample_above,
        event_budget=event_budget,
        event_seed=event_seed,
        event_model=event_model,
        aspect=AspectSettings(
            gold=aspect_gold,
            column=aspect_column,
            seeds=aspect_seeds,
            model=aspect_model,
            similarity=noun_similarity,
            encoding=table_encoding,
            context_words=context_words,
            clustering=clustering,
            clusters=clusters,
            counting=counting,
        ),
    )
    summary = verbgraph.build(
        corpus,
        lang,
        name=name,
        settings=settings,
        licence=licence,
        citation=citation,
        out=out,
        force=force,
        scheduler=scheduler,
        list_skipped=list_skipped,
        reporter=CONSOLE,
    )
    show_summary(summary)
    if summary.best_verb:
        suggest("verb", summary.best_verb, "--name", summary.resource.name)
    elif "relations" in summary.steps:
        say("No relation was found. The method needs a larger corpus.")


def show_summary(summary: BuildSummary) -> None:
    resource = summary.resource
    counted = summary.tokens - summary.cached_tokens
    pace = f"counted at {counted / summary.counting_seconds:,.0f} tokens/s"
    if summary.cached_tokens:
        pace = f"{counted:,} tokens counted and the rest from the cache"
    kinds = ", ".join(f"{edges:,} {relation}" for relation, edges in summary.relations.items())
    show(f"Published {resource.name} (release {resource.release}) in {summary.seconds:.1f} s.")
    show(
        f"  corpus     {summary.tokens:,} tokens in {summary.sentences:,} sentences and "
        f"{summary.files:,} file(s), {pace}"
    )
    if len(summary.skipped):
        show(f"  skipped    {len(summary.skipped):,} malformed sentence(s)")
    show(f"  verbs      {resource.verbs:,} seen {summary.min_verb_frequency:,} times or more")
    if invented := len(summary.corrections):
        merged = summary.corrections["real"].count()
        show(f"  invented   {merged:,} merged with the real verb, {invented - merged:,} left out")
    show(f"  nouns      {summary.nouns:,} seen {summary.min_noun_frequency:,} times or more")
    for word, line in summary.findings.items():
        show(f"  {word:10} {line}")
    show(f"  relations  {resource.relations:,}{': ' if kinds else ''}{kinds}")
    if summary.bases:
        show(f"  basis      {', '.join(f'{n:,} {basis}' for basis, n in summary.bases.items())}")
    if alone := summary.verbs_without_relations:
        named = ", ".join(alone[:8]) + ", …" * (len(alone) > 8)
        show(f"  unrelated  {len(alone):,} frequent verb(s) got no relation: {named}")
    show(f"  release    {summary.folder}")
