"""`train relations`, `train patterns`, `eval relations`, `eval sample` and `eval agreement`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import verbgraph
from verbgraph.cli.options import (
    Columns,
    Corpus,
    Encoding,
    Force,
    Format,
    Label,
    Lang,
    Parser,
    ResourceName,
    RowFormat,
    Scheduler,
    evaluate,
    key_values,
    train,
)
from verbgraph.cli.output import print_frame, print_rows, say, show
from verbgraph.cli.progress import CONSOLE
from verbgraph.settings import PATTERNS_PER_RELATION, SAMPLE_SIZE, SIMILAR_FROM_SCORE, Settings

if TYPE_CHECKING:
    import polars as pl

Top = Annotated[int | None, typer.Option(help="Take this many of the most confident edges.")]
Basis = Annotated[list[str] | None, typer.Option(help="Take only the edges of this basis.")]
Reserved = Annotated[
    bool, typer.Option("--reserved", help="Take only the 30% of pairs that are kept for testing.")
]


@evaluate.command("relations")
def evaluate_relations(
    name: ResourceName,
    gold: Annotated[Path, typer.Option(help="A table of verb1, verb2 and relation.")],
    plot: Annotated[
        Path | None, typer.Option(help="Draw precision against size (Figure 1): svg, png or pdf.")
    ] = None,
    force: Force = False,
    top: Top = None,
    basis: Basis = None,
    min_confidence: Annotated[
        float | None, typer.Option(help="Take the edges with at least this confidence.")
    ] = None,
    known_verbs: Annotated[
        bool, typer.Option("--known-verbs", help="Take only pairs whose verbs the resource has.")
    ] = False,
    reserved: Reserved = False,
    label: Label = None,
    min_score: Annotated[
        float, typer.Option(help="In a table with a score, the lowest that means similarity.")
    ] = SIMILAR_FROM_SCORE,
    encoding: Encoding = Settings.encoding,
    format: Format = RowFormat.TABLE,
) -> None:
    """Score a resource's relations against labelled pairs (the paper's Table 4)."""
    scores = verbgraph.evaluate_relations(
        name,
        gold,
        top=top,
        basis=basis,
        min_confidence=min_confidence,
        known_verbs=known_verbs,
        reserved=reserved,
        labels=key_values(label or []),
        min_score=min_score,
        encoding=encoding,
        reporter=CONSOLE,
    )
    if plot:
        scores.plot(plot, force=force)
    if format is RowFormat.TABLE:
        _show_with_intervals(scores.table)
    else:
        print_frame(scores.table, format)
    say(f"{scores.pairs:,} pairs; {scores.unknown_pairs:,} have a verb that {name} lacks.")
    if scores.calibration_interval:
        low, high = scores.calibration_interval
        say(f"Calibration error: {scores.calibration_error:.3f} ({low:.3f}-{high:.3f})")


@evaluate.command()
def sample(
    name: ResourceName,
    size: Annotated[int, typer.Option(help="How many pairs to draw.")] = SAMPLE_SIZE,
    top: Top = None,
    basis: Basis = None,
    reserved: Reserved = False,
    seed: Annotated[int, typer.Option(help="Another seed draws another sample.")] = 0,
    format: Format = RowFormat.TSV,
) -> None:
    """Draw related pairs to label, without showing what was predicted."""
    pairs = verbgraph.sample_pairs(
        name, size, top=top, basis=basis, reserved=reserved, seed=seed, reporter=CONSOLE
    )
    print_frame(pairs, format)


@evaluate.command()
def agreement(
    files: Annotated[list[Path], typer.Argument(help="Two or more labellings of the same pairs.")],
    label: Label = None,
    encoding: Encoding = Settings.encoding,
    format: Format = RowFormat.TABLE,
) -> None:
    """Give Cohen's kappa between files of labelled pairs."""
    labels = key_values(label or [])
    print_frame(
        verbgraph.label_agreement(files, labels=labels, encoding=encoding, reporter=CONSOLE), format
    )


@train.command()
def patterns(
    corpus: Corpus,
    lang: Lang,
    seeds: Annotated[Path, typer.Option(help="A table of verb1, verb2 and relation.")],
    out: Annotated[Path, typer.Option(help="The pack file to write.")],
    force: Force = False,
    per_relation: Annotated[
        int, typer.Option(help="The most patterns to propose for a relation.")
    ] = PATTERNS_PER_RELATION,
    label: Label = None,
    table_encoding: Annotated[str, typer.Option(help="The seeds' encoding.")] = Settings.encoding,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    parser: Parser = None,
    scheduler: Scheduler = None,
    format: Format = RowFormat.TABLE,
) -> None:
    """Harvest tree patterns from seed pairs, as a pack file to review."""
    found = verbgraph.harvest_patterns(
        corpus,
        lang,
        seeds,
        out,
        per_relation=per_relation,
        labels=key_values(label or []),
        seeds_encoding=table_encoding,
        settings=Settings(encoding=encoding, columns=columns, parser=parser),
        scheduler=scheduler,
        force=force,
        reporter=CONSOLE,
    )
    print_frame(found.drop("example") if format is RowFormat.TABLE else found, format)
    say(f"Wrote {out}. Its first lines say how to use it.")


def _show_with_intervals(table: "pl.DataFrame") -> None:
    measures = [name for name in table.columns if f"{name}_low" in table.columns]
    plain = table.columns[: table.columns.index(measures[0])]
    rows = [
        [*(row[name] for name in plain), *(_with_interval(row, name) for name in measures)]
        for row in table.iter_rows(named=True)
    ]
    print_rows([*plain, *measures], rows, RowFormat.TABLE)


def _with_interval(row: dict[str, float | None], name: str) -> str:
    if row[name] is None:
        return "-"
    return f"{row[name]:.2f} ({row[f'{name}_low']:.2f}-{row[f'{name}_high']:.2f})"


@train.command()
def relations(
    corpus: Corpus,
    lang: Lang,
    out: Annotated[Path, typer.Option(help="The model file to write.")],
    force: Force = False,
    gold: Annotated[Path | None, typer.Option(help="A table of verb1, verb2 and relation.")] = None,
    curation: Annotated[
        str | None, typer.Option(help="A resource whose curation to learn from.")
    ] = None,
    label: Label = None,
    with_reserved: Annotated[
        bool,
        typer.Option("--with-reserved", help="Learn also from the 30% of pairs kept for testing."),
    ] = False,
    table_encoding: Annotated[str, typer.Option(help="The table's encoding.")] = Settings.encoding,
    encoding: Encoding = Settings.encoding,
    columns: Columns = None,
    parser: Parser = None,
    scheduler: Scheduler = None,
) -> None:
    """Learn relations from your labels and curation, for `build --relation-model`."""
    model = verbgraph.train_relations(
        corpus,
        lang,
        out,
        gold=gold,
        curation=curation,
        labels=key_values(label or []),
        gold_encoding=table_encoding,
        with_reserved=with_reserved,
        settings=Settings(encoding=encoding, columns=columns, parser=parser),
        scheduler=scheduler,
        force=force,
        reporter=CONSOLE,
    )
    network = f"Its network learnt from the {model.fitted_pairs:,} judged pairs in the corpus."
    if not model.fitted_pairs:
        network = "Few of them are yours, so the pack's network was kept."
    show(f"Wrote {model.path}, with {model.labelled_pairs:,} labelled pairs. {network}")
