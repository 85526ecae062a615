"""A stored event model: a NumPy archive of plain arrays, one of them JSON. Nothing is pickled."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from scipy.sparse import csr_array

from verbgraph.kg.base.model_files import ModelFile
from verbgraph.kg.events.classifiers import Classifier, Linear, Neighbours
from verbgraph.kg.events.decoding import RELATIONS
from verbgraph.kg.events.encoding import Vocabulary
from verbgraph.kg.events.language import Cues
from verbgraph.kg.events.model import EventModel, Recipe
from verbgraph.kg.events.vectors import WordVectors

# Raise the format, and keep reading the old one, when a stored feature's name changes its meaning.
_FILE = ModelFile("an event model", "Give a file that `verbgraph train events` wrote.", format=1)
_PARTS = ("identifier", "classifier", "relator")


class _Versioned(msgspec.Struct):
    format: int
    lang: str = ""


class _About(msgspec.Struct):
    format: int
    lang: str
    method: str
    classifier: str
    cues: Cues
    valence: dict[str, str]
    lemmas: list[str]
    labels: dict[str, tuple[str, ...]]
    vocabularies: dict[str, dict[str, list[str]]]


def write_model(path: Path, model: EventModel) -> None:
    recipe = model.recipe
    parts: dict[str, Classifier] = {name: getattr(model, name) for name in _PARTS}
    about = _About(
        *(_FILE.format, recipe.lang, recipe.method, recipe.classifier),
        cues=recipe.cues,
        valence=recipe.valence,
        lemmas=recipe.vectors.lemmas,
        labels={name: part.labels for name, part in parts.items()},
        vocabularies={name: part.vocabulary.values for name, part in parts.items()},
    )
    arrays: dict[str, Any] = {
        "about": np.frombuffer(msgspec.json.encode(about), np.uint8),
        "vectors": recipe.vectors.steps,
    }
    for name, part in parts.items():
        if isinstance(part, Linear):
            arrays |= {f"{name}.weights": part.weights, f"{name}.bias": part.bias}
        else:
            arrays |= {f"{name}.ones": part.examples.nonzero(), f"{name}.answers": part.answers}
    _FILE.write_arrays(path, arrays)


def read_model(path: Path, lang: str | None) -> EventModel:
    with _FILE.read_arrays(path) as arrays:
        header = msgspec.json.decode(arrays["about"].tobytes(), type=_Versioned)
        _FILE.require_usable(path, header.format, header.lang, lang)
        about = msgspec.json.decode(arrays["about"].tobytes(), type=_About)
        vectors = WordVectors(about.lemmas, arrays["vectors"])
        if len(vectors.steps) != len(vectors.lemmas) or about.labels["relator"] != RELATIONS:
            raise ValueError("its parts do not fit together")
        recipe = Recipe(
            about.lang, about.method, about.classifier, about.cues, about.valence, vectors
        )
        return EventModel(recipe, *(_classifier(part, about, arrays) for part in _PARTS))


def _classifier(part: str, about: _About, arrays: dict[str, Any]) -> Classifier:
    labels, vocabulary = about.labels[part], Vocabulary(about.vocabularies[part])
    if f"{part}.weights" in arrays:
        return Linear(labels, vocabulary, arrays[f"{part}.weights"], arrays[f"{part}.bias"])
    (rows, columns), answers = arrays[f"{part}.ones"], arrays[f"{part}.answers"]
    ones = np.ones(len(rows), np.float32)
    examples = csr_array((ones, (rows, columns)), shape=(len(answers), len(vocabulary)))
    return Neighbours(labels, vocabulary, examples, answers)
