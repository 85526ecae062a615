"""A stored relation model, and a pack's vectors: NumPy archives of plain arrays, without pickle."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import replacing_file
from verbgraph.kg.base.model_files import stored_arrays
from verbgraph.kg.lang import LanguagePack, languages, load_pack
from verbgraph.kg.relations.learned import MODEL_FILE, SOURCES, VECTORS_FILE
from verbgraph.kg.relations.learned.analogy import Knowledge
from verbgraph.kg.relations.learned.labels import NO_LABELS
from verbgraph.kg.relations.learned.network import Network
from verbgraph.kg.relations.learned.vectors import DIMENSIONS, NO_VECTORS, Vectors

FORMAT = 1
_MOST_BYTES = 1 << 28
_REMEDY = "Make a model with `verbgraph train relations`."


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
    with replacing_file(path) as stream:
        np.savez_compressed(stream, format=FORMAT, lang=model.lang, **arrays)


def read_model(path: Path, lang: str) -> Model:
    with stored_arrays(path, path, "a relation model", _REMEDY, _MOST_BYTES) as stored:
        if stored["format"] != FORMAT:
            raise InputError(
                f"{path} has format {stored['format']}, and this version reads format {FORMAT}.",
                "Upgrade verbgraph, or train the model again.",
            )
        if stored["lang"] != lang:
            raise InputError(f"{path} is a model for {stored['lang']}, not {lang}.", _REMEDY)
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
    remedy = "Restore it, or delete it."
    with stored_arrays(path, path, "a file of verb vectors", remedy, _MOST_BYTES) as stored:
        lemmas = pl.Series(stored["lemmas"], dtype=pl.String)
        rows = {name: stored[name].reshape(len(lemmas), DIMENSIONS) for name in SOURCES}
        return Vectors.of(lemmas, {name: own.astype(float) for name, own in rows.items()})


def other_languages(pack: LanguagePack) -> list[Knowledge]:
    others = [load_pack(code) for code in languages() if code != pack.code]
    return [
        Knowledge(m.labels, pack_vectors(other)) for other in others if (m := pack_model(other))
    ]
