"""`eval aspect`: the paper's section 4."""

from dataclasses import replace
from itertools import combinations, product
from statistics import fmean

import numpy as np
import polars as pl

from verbgraph.kg.aspect import validation
from verbgraph.kg.aspect.arrays import Ints
from verbgraph.kg.aspect.classifier import FOLDS, NONE_LABELLED, Labelled, svm
from verbgraph.kg.aspect.features import PARTS, verb_vectors
from verbgraph.kg.aspect.settings import (
    CLUSTERINGS,
    COUNTINGS,
    NOUN_SETTINGS,
    REPEATS,
    SHUFFLES,
    WINDOWS,
    AspectSettings,
)
from verbgraph.kg.aspect.study import Study
from verbgraph.kg.base.errors import InputError, require_within
from verbgraph.kg.base.files import AnyPath, Paths
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.methods.aspect.inputs import (
    Inputs,
    class_sizes,
    missing_verbs,
    named_sizes,
    note_small_classes,
    study_corpus,
    tested_verbs,
)
from verbgraph.results import AblationRow, AspectScore, GridRow
from verbgraph.settings import Settings


def evaluate_aspect(
    corpus: Paths,
    lang: AnyPath,
    *,
    settings: Settings = Settings(),
    repeats: int = REPEATS,
    scheduler: str | None = None,
    reporter: Reporter = SILENT,
) -> "AspectEvaluation":
    """Read a corpus, to test on the verbs of `settings.aspect.gold` or else on the pack's own."""
    require_within("repeats", repeats, 1, 1_000)
    study, inputs = study_corpus(corpus, lang, settings, reporter, scheduler)
    return AspectEvaluation(study, inputs, repeats, reporter)


class AspectEvaluation:
    """A corpus and labelled verbs, ready to be cross-validated in three ways."""

    def __init__(self, study: Study, inputs: Inputs, repeats: int, reporter: Reporter) -> None:
        self._study, self._inputs, self._repeats, self._reporter = study, inputs, repeats, reporter
        self._gold, self._seeds = _test_and_seed_verbs(study, inputs, reporter)

    def score(self, shuffles: int = SHUFFLES) -> AspectScore:
        """Cross-validate the settings' method, and again on `shuffles` shuffles of the labels."""
        require_within("shuffles", shuffles, 0, 100_000)
        gold, seeds = self._gold, self._seeds
        self._note_what_is_not_scored()
        with self._reporter.step("Cross-validating", shuffles) as advance:
            classifier, _ = self._study.classifiers(gold.plus(seeds).rows)
            confusions = validation.cross_validate(classifier, gold, seeds, self._repeats)
            by_chance = []
            for value in validation.chance_accuracies(classifier, gold, seeds, shuffles):
                by_chance.append(value)
                advance(len(by_chance))
        accuracy, kappa = _means(confusions)
        total, names = confusions.sum(axis=0), list(ASPECT_CLASSES)
        present = np.unique(gold.classes)
        return AspectScore(
            method=self._study.method,
            verbs=len(gold.rows),
            seed_verbs=len(seeds.rows),
            accuracy=accuracy,
            kappa=kappa,
            accuracies=[validation.accuracy(confusion) for confusion in confusions],
            majority=validation.majority(gold),
            chance=fmean(by_chance) if by_chance else None,
            p_value=validation.p_value(accuracy, by_chance) if by_chance else None,
            confusion={names[a]: {names[b]: int(total[a, b]) for b in present} for a in present},
            missing=missing_verbs(self._study, self._inputs),
        )

    def grid(self) -> list[GridRow]:
        """Table 1: the paper's method with every way of clustering and counting nouns."""
        study = replace(self._study, method="paper")
        sources = {
            f"{words} words, window {width}": replace(
                study, similarities=None, settings=replace(study.settings, context_words=words)
            )
            for words, width in WINDOWS.items()
        }
        if study.similarities is not None:
            sources = {"similarity table": study, **sources}
        cells = list(product(sources, CLUSTERINGS, ("3-5-3", "10")))
        rows = []
        with self._reporter.step("Cross-validating the grid", len(cells)) as advance:
            for done, (source, clustering, clusters) in enumerate(cells, 1):
                chosen = replace(sources[source].settings, clustering=clustering, clusters=clusters)
                members = replace(sources[source], settings=chosen).members
                for counting in COUNTINGS:
                    figures = self._paper(members, counting, "".join(PARTS))
                    rows.append(GridRow(source, clustering, clusters, counting, *figures))
                advance(done)
        return rows

    def ablation(self, plot: AnyPath | None = None, *, force: bool = False) -> list[AblationRow]:
        """Figure 4: the paper's method with each choice of features. `plot` is an image to draw."""
        if plot is not None:
            Output(plot, force).check()
        study = replace(self._study, method="paper")
        choices = ["".join(c) for size in range(len(PARTS)) for c in combinations(PARTS, size + 1)]
        with self._reporter.step("Cross-validating each choice of features"):
            rows = [
                AblationRow(parts, *self._paper(study.members, study.settings.counting, parts))
                for parts in choices
            ]
        if plot is not None:
            from verbgraph.methods.plots import draw_ablation  # Matplotlib is slow to import

            draw_ablation(rows, validation.majority(self._gold), Output(plot, force))
        return rows

    def _note_what_is_not_scored(self) -> None:
        own, defaults = self._study.settings, AspectSettings()
        chosen = any(getattr(own, name) != getattr(defaults, name) for name in NOUN_SETTINGS)
        if chosen and self._study.method != "paper":
            self._reporter.note(
                "The options for nouns change the score only with `method='paper'`."
            )
        tested = class_sizes(self._study, self._inputs.gold)
        if untested := sorted(class_sizes(self._study, self._inputs.seeds).keys() - tested):
            self._reporter.note(
                f"Not in the table, so never predicted here: {', '.join(untested)}. A build does "
                "predict them from the pack's verbs, unless given `aspect.seeds=False`."
            )

    def _paper(self, members: pl.DataFrame, counting: str, parts: str) -> tuple[float, float]:
        classifier = svm(verb_vectors(self._study.evidence, members, counting, parts))
        return _means(
            validation.cross_validate(classifier, self._gold, NONE_LABELLED, self._repeats)
        )


def _means(confusions: Ints) -> tuple[float, float]:
    return fmean(map(validation.accuracy, confusions)), fmean(map(validation.kappa, confusions))


def _test_and_seed_verbs(
    study: Study, inputs: Inputs, reporter: Reporter
) -> tuple[Labelled, Labelled]:
    sizes = class_sizes(study, inputs.gold)
    if sum(sizes.values()) < FOLDS or len(sizes) < 2:
        raise InputError(
            f"The corpus has too few of the labelled verbs: {named_sizes(sizes) or 'none'}.",
            f"Cross-validation takes {FOLDS} verbs of two or more classes. Give a larger corpus or "
            "table, in the language of `lang=`.",
        )
    note_small_classes(sizes, reporter)
    if not study.settings.gold:
        reporter.note("With no gold table, this tests agreement with the pack's own labels.")
    # A table in Vendler's four classes counts the fifth among its accomplishments.
    merged = {name: each.vendler for name, each in ASPECT_CLASSES.items() if name not in sizes}
    seeds = inputs.seeds.with_columns(pl.col("aspect").replace(merged))
    seeds = seeds.filter(pl.col("aspect").is_in(list(sizes)))
    return tested_verbs(study, inputs), study.labelled(seeds)
