"""A pack's pretrained verb vectors, as `scripts/verb_vectors.py` makes them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from verbgraph.kg.base.model_files import ModelFile
from verbgraph.kg.lang import LanguagePack
from verbgraph.kg.lang.files import DIMENSIONS, ENCODED, SOURCES, VECTORS_FILE

_VECTORS = ModelFile("a file of verb vectors", "Restore it, or delete it.")


@dataclass(frozen=True)
class PackVectors:
    lemmas: pl.Series
    rows: dict[str, NDArray[np.floating[Any]]]  # by source, as they are stored

    @classmethod
    def encoded(cls, lemmas: pl.Series, rows: NDArray[np.floating[Any]]) -> "PackVectors":
        """Hold the encoder's rows, and zeros for the other sources."""
        return cls(lemmas, dict.fromkeys(SOURCES, np.zeros_like(rows)) | {ENCODED: rows})

    def of(self, verbs: pl.Series) -> dict[str, NDArray[np.floating[Any]]]:
        """Return each source's rows for these verbs: of length 1, or 0 for a verb that it lacks."""
        places = pl.int_range(len(self.lemmas), eager=True)
        at = verbs.replace_strict(self.lemmas, places, default=-1, return_dtype=pl.Int64).to_numpy()
        found = {name: np.r_[own, np.zeros((1, DIMENSIONS))][at] for name, own in self.rows.items()}
        return {
            name: own / np.linalg.norm(own, axis=1, keepdims=True).clip(1e-9)
            for name, own in found.items()
        }


def read_vectors(pack: LanguagePack) -> PackVectors:
    """Read the pack's vectors. A pack without the file has none."""
    path = pack.folder / VECTORS_FILE
    if not path.exists():
        no_lemmas = pl.Series(dtype=pl.String)
        return PackVectors(no_lemmas, {name: np.zeros((0, DIMENSIONS)) for name in SOURCES})
    with _VECTORS.read_arrays(path) as stored:
        lemmas = pl.Series(stored["lemmas"], dtype=pl.String)
        rows = {name: stored[name].reshape(len(lemmas), DIMENSIONS) for name in SOURCES}
        return PackVectors(lemmas, {name: own.astype(float) for name, own in rows.items()})


def only_encoded(vectors: PackVectors, lemmas: pl.Series) -> PackVectors:
    """Keep what the encoder alone would give these verbs."""
    return PackVectors.encoded(lemmas, vectors.of(lemmas)[ENCODED])
