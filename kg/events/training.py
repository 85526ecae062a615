"""Training a model's three classifiers."""

from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.events.classifiers import Classifier, Linear
from verbgraph.kg.events.decoding import RELATIONS
from verbgraph.kg.events.encoding import Vocabulary
from verbgraph.kg.events.fitting import NEVER, Examples, fit_logistic, fit_paper
from verbgraph.kg.events.labels import START_ORDERS, Labelled
from verbgraph.kg.events.model import NO_EVENT, EventModel, Recipe
from verbgraph.kg.events.words import MAY_BE_EVENT
from verbgraph.kg.schema.algebra import UNDETERMINED
from verbgraph.kg.schema.events import EVENT, EVENT_CLASSES

# Chosen by cross-validation on development documents.
_PENALTIES = {"identifier": 5.0, "classifier": 3.0, "relator": 14.0}
_EVENT_WEIGHT = 1.5  # F1 is highest where a missed event costs more than a false one
_RARITY = 0.4  # a label weighs its share to the power of minus this, for the macro-average's sake


def train(recipe: Recipe, labelled: Labelled, texts: pl.Series) -> EventModel:
    """Train a model on the documents whose rows `texts` lists."""
    chosen = pl.col("text").is_in(texts.implode())
    words = labelled.words.filter(chosen, MAY_BE_EVENT)
    if words["class"].count() == 0:
        raise InputError(
            "The training documents have no event with a class.",
            'Give TimeML with EVENT elements, or event JSONL with "events".',
        )
    return EventModel(
        recipe,
        _identifier(recipe, labelled, words),
        _classifier(recipe, labelled, words),
        _relator(recipe, labelled, labelled.pairs.filter(chosen)),
    )


def _identifier(recipe: Recipe, labelled: Labelled, words: pl.DataFrame) -> Classifier:
    features = recipe.word_features(labelled.words, words["row"])
    is_event = words["is_event"].to_numpy()
    weights = words["weight"].to_numpy()
    if recipe.method == "best":
        weights = weights * np.where(is_event, _EVENT_WEIGHT, 1)
    right = np.column_stack([~is_event, is_event])
    return _fit(recipe, "identifier", Examples(features, (NO_EVENT, EVENT), right, weights))


def _classifier(recipe: Recipe, labelled: Labelled, words: pl.DataFrame) -> Classifier:
    """The paper gives every word a class, NO_EVENT among them. `best` classifies events alone."""
    has_class = pl.col("class").is_not_null()
    words = words.filter(has_class if recipe.method == "best" else has_class | ~pl.col("is_event"))
    classes = words["class"].fill_null(NO_EVENT)
    # TimeML may have classes of its own, which come last.
    ranked = dict.fromkeys([*EVENT_CLASSES, *classes.unique().sort()])
    labels = tuple(name for name in ranked if name in classes)
    right = np.column_stack([classes == name for name in labels])
    features = recipe.word_features(labelled.words, words["row"])
    weights = words["weight"].to_numpy() * _rarity(recipe, right)
    return _fit(recipe, "classifier", Examples(features, labels, right, weights))


def _relator(recipe: Recipe, labelled: Labelled, pairs: pl.DataFrame) -> Classifier:
    if recipe.method == "paper":
        pairs = pairs.filter(~pl.col("apart"))
    exact = np.column_stack([pairs["relation"].eq_missing(name) for name in RELATIONS])
    coarse = np.zeros_like(exact)
    for order, relations in START_ORDERS.items():
        coarse |= np.outer(pairs["start_order"].eq_missing(order), np.isin(RELATIONS, relations))
    # Where a link disagrees with MATRES, whose annotators agreed far better, MATRES counts.
    overruled = coarse.any(axis=1) & ~(coarse & exact).any(axis=1)
    right = np.where(overruled[:, None], coarse, exact)
    weights = labelled.words["weight"].gather(pairs["a"]).to_numpy()
    weights = weights * np.where(coarse.any(axis=1), 1, _rarity(recipe, right))
    features = recipe.pair_features(labelled.words, pairs)
    return _fit(recipe, "relator", Examples(features, RELATIONS, right, weights))


def _rarity(recipe: Recipe, right: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Weigh examples with rare labels more, and leave the mean weight at 1."""
    if recipe.method == "paper" or not len(right):
        return np.ones(len(right))
    weights = (right @ right.sum(axis=0)) ** -_RARITY
    return np.asarray(weights / weights.mean())


def _fit(recipe: Recipe, part: str, examples: Examples) -> Classifier:
    examples = replace(examples, weights=examples.weights.astype(np.float32))
    if not len(examples.right):  # documents without relations
        bias = np.where(np.equal(examples.labels, UNDETERMINED), 0, NEVER).astype(np.float32)
        return Linear(examples.labels, Vocabulary({}), np.zeros((0, len(bias)), np.float16), bias)
    if recipe.method == "best":
        return fit_logistic(examples, _PENALTIES[part])
    return fit_paper(examples, recipe.classifier)
