"""Training event models on annotated documents, and scoring them as the paper's section 5 does."""

import hashlib
from dataclasses import replace
from pathlib import Path

import polars as pl

from kg.errors import InputError
from kg.events.model import Recipe
from kg.events.scoring import summarised
from kg.events.storage import to_bytes
from kg.events.training import train
from kg.events.vectors import NO_VECTORS
from kg.files import replacing_file
from kg.home import private_folder
from kg.lang import LanguagePack, load_pack
from kg.progress import SILENT, Reporter
from kg.timelines.annotations import Annotations
from loaders.annotated import read_as_marked
from loaders.valence import read_valence
from verbgraph.event_extraction.corpus import Corpus, refuse_overlap
from verbgraph.event_extraction.models import load_cues, load_model, shipped_model
from verbgraph.paths import Paths, as_paths
from verbgraph.results import AnyPath
from verbgraph.settings import EVENT_CLASSIFIERS, METHODS, require_one_of, require_within


def train_events(
    data: Paths,
    lang: AnyPath,
    *,
    out: AnyPath | None = None,
    method: str = "best",
    classifier: str | None = None,
    silver: Paths = (),
    matres: Paths = (),
    valence: AnyPath | None = None,
    encoding: str = "utf-8",
    parser: str | None = None,
    reporter: Reporter = SILENT,
) -> Path:
    """Train on TimeML or event JSONL. Write the model to `out`, or in the home; return its path.

    `silver` adds machine-labelled documents, whose events count for less and whose links do not
    count. `matres` adds the orders of start points, and `valence` a table of `lemma` and `class`.
    """
    pack = load_pack(lang)
    recipe = recipes(pack, method, classifier, valence, encoding)[-1]
    gold = read_as_marked(as_paths(data), reporter, encoding)
    corpus = Corpus.of(gold, silver, matres, pack, parser, reporter, encoding)
    with reporter.step("Training"):
        model = train(recipe, corpus.labelled(recipe), corpus.rows())
    path = Path(out or private_folder("models") / f"events-{pack.code}-{method}.npz")
    with replacing_file(path) as stream:
        stream.write(to_bytes(model))
    return path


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
        corpus = Corpus.of(testing, (), matres, pack, parser, reporter)
        scores = corpus.score(trained, corpus.labelled(trained.recipe), corpus.rows())
        return summarised({trained.recipe.classifier: [scores]})

    gold = Annotations.joined([training, testing])
    corpus = Corpus.of(gold, silver, matres, pack, parser, reporter, encoding)
    return summarised({r.classifier: corpus.validate(r, splits, reporter) for r in tried})


def recipes(
    pack: LanguagePack,
    method: str,
    classifier: str | None = None,
    valence: AnyPath | None = None,
    encoding: str = "utf-8",
) -> list[Recipe]:
    """Return a recipe for that classifier, or for each of the method's, with its default last."""
    require_one_of("method", method, METHODS)
    names = EVENT_CLASSIFIERS[method]
    if classifier is not None:
        require_one_of("classifier", classifier := classifier.lower(), names)
    classes = {} if valence is None else read_valence(Path(valence), encoding)
    plain = Recipe(pack.code, "paper", "baseline", load_cues(pack), classes)
    # The pack's own model carries the language's word vectors.
    has_vectors = method == "best" and shipped_model(pack, method).is_file()
    vectors = load_model(pack, method, None).recipe.vectors if has_vectors else NO_VECTORS
    return [
        plain
        if name == "baseline"
        else replace(plain, method=method, classifier=name, vectors=vectors)
        for name in ([classifier] if classifier else names)
    ]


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
