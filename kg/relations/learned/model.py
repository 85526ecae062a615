"""A stored relation model, and a pack's vectors: NumPy archives of plain arrays, without pickle."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from verbgraph.kg.base.model_files import ModelFile
from verbgraph.kg.lang import LanguagePack, languages, load_pack
from verbgraph.kg.relations.learned import MODEL_FILE, SOURCES, VECTORS_FILE
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.labels import NO_LABELS
from verbgraph.kg.relations.learned.network import Network
from verbgraph.kg.relations.learned.vectors import DIMENSIONS, NO_VECTORS, Vectors

_MODEL = ModelFile("a relation model", "Make a model with `verbgraph train relations`.")
_VECTORS = ModelFile("a file of verb vectors", "Restore it, or delete it.")


@dataclass(frozen=True)
class Model:
    lang: str
    features: list[str]
    network: Network
    labels: pl.DataFrame  # what its analogies draw on
    non_verbs: list[str]  # lemmatisers' inventions, which get no relations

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
    path = pack.folder / VECTORS_FILE
    if not path.exists():
        return NO_VECTORS
    with _VECTORS.read_arrays(path) as stored:
        lemmas = pl.Series(stored["lemmas"], dtype=pl.String)
        rows = {name: stored[name].reshape(len(lemmas), DIMENSIONS) for name in SOURCES}
        return Vectors.of(lemmas, {name: own.astype(float) for name, own in rows.items()})


def other_languages(pack: LanguagePack) -> list[Knowledge]:
    others = [load_pack(code) for code in languages() if code != pack.code]
    return [
        Knowledge(m.labels, pack_vectors(other)) for other in others if (m := pack_model(other))
    ]
