"""`train aspect` and `eval aspect`."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from verbgraph import ASPECT_CLASSES, AspectSettings, InputError
from verbgraph.cli.aspect_options import (
    Clustering,
    Clusters,
    Column,
    ContextWords,
    Counting,
    Gold,
    NounSimilarity,
    Seeds,
    TableEncoding,
)
from verbgraph.cli.options import (
    Columns,
    Corpus,
    Encoding,
    Force,
    Format,
    Lang,
    Method,
    Parser,
    RowFormat,
    Scheduler,
    evaluate,
    train,
)
from verbgraph.cli.output import print_records, say, show, table
from verbgraph.cli.progress import CONSOLE
from verbgraph.results import AblationRow, AspectScore, GridRow
from verbgraph.settings import REPEATS, SHUFFLES, Settings


@train.command("aspect")
def train_aspect(
    corpus: Corpus,
    lang: Lang,
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    force: Force = False,
    gold: Gold = None,
    column: Column = AspectSettings.column,
    method: Method = Settings.method,
    seeds: Seeds = AspectSettings.seeds,
    table_encoding: TableEncoding = AspectSettings.encoding,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    parser: Parser = None,
    scheduler: Scheduler = None,
) -> None:
    """Learn aspect classes on a corpus, for `build --aspect-model` on another."""
    aspect = AspectSettings(gold=gold, column=column, seeds=seeds, encoding=table_encoding)
    settings = Settings(method, encoding=encoding, columns=columns, parser=parser, aspect=aspect)
    model = verbgraph.train_aspect(
        corpus, lang, out, settings=settings, scheduler=scheduler, force=force, reporter=CONSOLE
    )
    show(
        f"Wrote {model.path}: {model.verbs:,} labelled verbs, with an accuracy of "
        f"{model.accuracy:.2f} in cross-validation on {model.tested:,} of them."
    )


@evaluate.command("aspect")
def evaluate_aspect(
    corpus: Corpus,
    lang: Lang,
    gold: Gold = None,
    column: Column = AspectSettings.column,
    method: Method = Settings.method,
    seeds: Seeds = AspectSettings.seeds,
    grid: Annotated[
        bool, typer.Option("--grid", help="Score `paper` in each configuration (its Table 1).")
    ] = False,
    ablation: Annotated[
        Path | None,
        typer.Option(
            help="Plot `paper` for each choice of features (its Figure 4): svg, png, pdf."
        ),
    ] = None,
    force: Force = False,
    repeats: Annotated[int, typer.Option(help="How often to draw the ten folds.")] = REPEATS,
    shuffles: Annotated[
        int, typer.Option(help="How often to shuffle the labels, for the permutation test.")
    ] = SHUFFLES,
    noun_similarity: NounSimilarity = None,
    context_words: ContextWords = AspectSettings.context_words,
    clustering: Clustering = AspectSettings.clustering,
    clusters: Clusters = None,
    counting: Counting = AspectSettings.counting,
    table_encoding: TableEncoding = AspectSettings.encoding,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    parser: Parser = None,
    scheduler: Scheduler = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Cross-validate aspect classes on a gold table, or else on the pack's labelled verbs."""
    if grid and ablation:
        raise InputError("--grid and --ablation print different tables.", "Give one at a time.")
    aspect = AspectSettings(
        gold=gold,
        column=column,
        seeds=seeds,
        similarity=noun_similarity,
        encoding=table_encoding,
        context_words=context_words,
        clustering=clustering,
        clusters=clusters,
        counting=counting,
    )
    settings = Settings(method, encoding=encoding, columns=columns, parser=parser, aspect=aspect)
    evaluation = verbgraph.evaluate_aspect(
        corpus, lang, settings=settings, repeats=repeats, scheduler=scheduler, reporter=CONSOLE
    )
    if grid:
        print_records(GridRow, evaluation.grid(), format)
    elif ablation:
        print_records(AblationRow, evaluation.ablation(ablation, force=force), format)
        say(f"Wrote {ablation}.")
    elif format is RowFormat.TABLE:
        _show_score(evaluation.score(shuffles))
    else:
        print_records(AspectScore, [evaluation.score(shuffles)], format)


def _show_score(score: AspectScore) -> None:
    seeds = f", and {score.seed_verbs:,} others to learn from" if score.seed_verbs else ""
    show(f"Method {score.method}, 10-fold cross-validation on {score.verbs:,} verbs{seeds}.")
    each = " ".join(f"{accuracy:.3f}" for accuracy in score.accuracies)
    show(f"  accuracy  {score.accuracy:.3f}, the mean of {each}")
    show(f"  kappa     {score.kappa:.3f}")
    show(f"  majority  {score.majority:.3f}")
    if score.chance is not None:
        show(f"  shuffled  {score.chance:.3f}, p = {score.p_value:.3g}")
    show("\nThe confusion matrix, summed over the repeats:")
    numbers = [ASPECT_CLASSES[name].code for name in score.confusion]
    rows = [
        (f"{number} {name}", *predicted.values())
        for number, (name, predicted) in zip(numbers, score.confusion.items(), strict=True)
    ]
    show("\n".join(f"  {line}" for line in table(("true \\ predicted", *numbers), rows)))
