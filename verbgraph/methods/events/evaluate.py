"""Scoring event models as the paper's section 5 does."""

import hashlib

import polars as pl

from verbgraph.kg.base.errors import InputError, require_within
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.events.scoring import average_folds
from verbgraph.kg.lang import load_pack
from verbgraph.kg.timelines.annotations import Annotations
from verbgraph.loaders.annotated import read_as_marked
from verbgraph.methods.events.inputs import TrainingCorpus, refuse_overlap
from verbgraph.methods.events.model import load_model
from verbgraph.methods.events.train import recipes


def evaluate_events(
    data: Paths,
    lang: AnyPath,
    *,
    test: Paths = (),
    folds: int = 10,
    model: AnyPath | None = None,
    method: str = "best",
    classifier: str | None = None,
    silver: Paths = (),
    matres: Paths = (),
    valence: AnyPath | None = None,
    encoding: str = "utf-8",
    parser: str | None = None,
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Return `table, row, count, classifier, f1, sd`: the paper's Tables 3 and 4, and MATRES.

    With `data` alone, cross-validate in folds of whole documents. With `test` too, train on `data`
    and score on `test`. With `test` alone, score `model`, or else the pack's own.
    """
    pack = load_pack(lang)
    require_within("folds", folds, 2, 100)
    training, testing = (read_as_marked(as_paths(p), reporter, encoding) for p in (data, test))
    if len(training.documents):
        if model is not None:
            raise InputError("--model is trained already.", "Give its documents as --test alone.")
        tried = recipes(pack, method, classifier, valence, encoding)
        splits = _splits(training.documents, testing.documents, folds)
    elif not len(testing.documents):
        raise InputError("There are no documents to score.", "Give annotated files, or --test.")
    elif classifier or valence or silver:
        raise InputError(
            "--classifier, --silver and --valence need training.", "Give files to train on."
        )
    else:
        trained = load_model(pack, method, model)
        if model is None:
            reporter.note(f"{pack.folder / 'events.md'} lists the documents that it has seen.")
        corpus = TrainingCorpus.of(testing, (), matres, pack, parser, reporter)
        scores = corpus.score(trained, corpus.labelled(trained.recipe), corpus.rows())
        return average_folds({trained.recipe.classifier: [scores]})

    gold = Annotations.joined([training, testing])
    corpus = TrainingCorpus.of(gold, silver, matres, pack, parser, reporter, encoding)
    return average_folds({r.classifier: corpus.validate(r, splits, reporter) for r in tried})


def _splits(training: pl.DataFrame, testing: pl.DataFrame, folds: int) -> list[pl.Series]:
    """Mark the documents to score: the test set, or each fold. Equal texts share a fold."""
    if len(testing):
        refuse_overlap(testing, training)
        return [pl.int_range(len(training) + len(testing), eager=True) >= len(training)]
    lots = pl.Series([hashlib.sha256(text.encode()).hexdigest() for text in training["text"]])
    if lots.n_unique() < folds:
        raise InputError(
            f"{lots.n_unique()} different document(s) cannot make {folds} folds.",
            "Give more documents, fewer --folds, or a --test set.",
        )
    return [lots.rank("dense") % folds == fold for fold in range(folds)]
