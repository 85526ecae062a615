"""A stored relation model: a NumPy archive of plain arrays, without pickle."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from verbgraph.kg.base.model_files import ModelFile
from verbgraph.kg.lang import LanguagePack, languages, load_pack
from verbgraph.kg.lang.files import ENCODED
from verbgraph.kg.lang.vectors import read_vectors
from verbgraph.kg.relations.learned import MODEL_FILE
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.labels import NO_LABELS
from verbgraph.kg.relations.learned.likeness import UNKNOWN
from verbgraph.kg.relations.learned.network import Network
from verbgraph.kg.relations.learned.vectors import Vectors

ANY_LANGUAGE = "mul"  # the code of the model that needs no labels of a language
_MODEL = ModelFile("a relation model", "Make a model with `verbgraph train relations`.")


@dataclass(frozen=True)
class Model:
    lang: str
    features: list[str]
    network: Network
    labels: pl.DataFrame  # what its analogies draw on
    non_verbs: list[str]  # lemmatisers' inventions, which get no relations

    @property
    def knows_usage(self) -> bool:
        """Models of earlier versions were trained without usage vectors."""
        return UNKNOWN in self.features

    @property
    def is_multilingual(self) -> bool:
        """That model's network does without the labels of the language itself."""
        return not any(name.startswith("analogies") for name in self.features)

    @property
    def needs_vectors(self) -> bool:
        """Tell whether its verbs had pretrained vectors in training."""
        name = f"vectors: {ENCODED}"
        return name in self.features and bool(
            self.network.limits[:, self.features.index(name)].any()
        )

    @property
    def verbs(self) -> pl.Series:
        return pl.concat([self.labels["verb1"], self.labels["verb2"]])


def write_model(path: Path, model: Model) -> None:
    arrays: dict[str, Any] = {name: a.astype(np.float32) for name, a in vars(model.network).items()}
    arrays |= {column.name: column.to_list() for column in model.labels}
    arrays |= {"features": model.features, "non_verbs": np.array(model.non_verbs, str)}
    _MODEL.write_arrays(path, {"format": _MODEL.format, "lang": model.lang, **arrays})


def read_model(path: Path, lang: str) -> Model:
    with _MODEL.read_arrays(path) as stored:
        _MODEL.require_usable(path, int(stored["format"]), str(stored["lang"]), lang)
        network = Network(*(stored[field.name].astype(float) for field in fields(Network)))
        features, non_verbs = stored["features"].tolist(), stored["non_verbs"].tolist()
        trial = network.log_odds(np.zeros((2, 1, len(features))))
        if len(features) != len(network.usual) or not np.isfinite(trial).all():
            raise ValueError
        labels = pl.DataFrame({name: stored[name] for name in NO_LABELS.columns}, NO_LABELS.schema)
        return Model(lang, features, network, labels, non_verbs)


def pack_model(pack: LanguagePack) -> Model | None:
    path = pack.folder / MODEL_FILE
    return read_model(path, pack.code) if path.exists() else None


def pack_vectors(pack: LanguagePack) -> Vectors:
    stored = read_vectors(pack)
    return Vectors.of(stored.lemmas, stored.rows)


def other_languages(pack: LanguagePack) -> list[Knowledge]:
    others = [load_pack(code) for code in languages() if code != pack.code]
    return [
        Knowledge(m.labels, pack_vectors(other)) for other in others if (m := pack_model(other))
    ]
