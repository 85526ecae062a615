"""`train aspect` and `eval aspect`, and the options that `build` shares with them."""

from pathlib import Path
from typing import Annotated

import typer

import verbgraph
from kg.aspect.settings import CLUSTERINGS, COUNTINGS, REPEATS, SHUFFLES, WINDOWS, AspectSettings
from kg.errors import InputError
from kg.schema.aspect import CLASSES
from verbgraph.aspect.results import AblationRow, AspectScore, GridRow
from verbgraph.cli.models import evaluate, train
from verbgraph.cli.options import Encoding, Format, RowFormat
from verbgraph.cli.output import print_records, say, show, table
from verbgraph.cli.progress import CONSOLE
from verbgraph.settings import METHODS, Settings

Corpus = Annotated[list[Path], typer.Argument(help="Files or folders, as for `build`.")]
Lang = Annotated[str, typer.Option(help="The corpus's language, or a pack's folder.")]
Method = Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")]
Parser = Annotated[str | None, typer.Option(help="A spaCy model or its folder, for raw text.")]
Columns = Annotated[str | None, typer.Option(help="The columns of a vertical file.")]
Scheduler = Annotated[str | None, typer.Option(help="Count on the Dask cluster at this address.")]

_GOLD = "A table of verbs and their aspect classes."
_COLUMN = "The column of that table that holds the classes."
Gold = Annotated[Path | None, typer.Option("--gold", "--aspect-gold", help=_GOLD)]
Column = Annotated[str, typer.Option("--column", "--aspect-column", help=_COLUMN)]
AspectGold = Annotated[Path | None, typer.Option(help=_GOLD)]
AspectColumn = Annotated[str, typer.Option(help=_COLUMN)]
AspectModel = Annotated[Path | None, typer.Option(help="A model made by `train aspect`.")]
Seeds = Annotated[
    bool | None,
    typer.Option(help="Learn from the pack's verbs beside the table's.", show_default="with best"),
]
NounSimilarity = Annotated[
    Path | None, typer.Option(help="A table of noun1, noun2, similarity, to cluster nouns by.")
]
TableEncoding = Annotated[str, typer.Option(help="The encoding of the gold and similarity tables.")]
ContextWords = Annotated[
    int, typer.Option(help=f"The dimensions of a noun's vector: {', '.join(map(str, WINDOWS))}.")
]
Clustering = Annotated[str, typer.Option(help=f"How to cluster nouns: {', '.join(CLUSTERINGS)}.")]
Clusters = Annotated[
    str | None,
    typer.Option(
        help="Noun clusters for each slot: a number, three as in 3-5-3, or bic.",
        show_default="up to 40, or 10 with paper",
    ),
]
Counting = Annotated[
    str, typer.Option(help=f"What `paper` counts of a verb's nouns: {', '.join(COUNTINGS)}.")
]


@train.command("aspect")
def train_aspect(
    corpus: Corpus,
    lang: Lang,
    out: Annotated[Path, typer.Option(help="The model file to write.")],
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
        corpus, lang, out, settings=settings, scheduler=scheduler, reporter=CONSOLE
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
        print_records(AblationRow, evaluation.ablation(ablation), format)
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
    numbers = [CLASSES[name].code for name in score.confusion]
    rows = [
        (f"{number} {name}", *predicted.values())
        for number, (name, predicted) in zip(numbers, score.confusion.items(), strict=True)
    ]
    show("\n".join(f"  {line}" for line in table(("true \\ predicted", *numbers), rows)))
