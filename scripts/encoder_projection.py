"""Fit the linear map from the encoder's output to the packs' vectors.

    uv run python scripts/encoder_projection.py

Run it again after `verb_vectors.py`, whose projection it recovers by ridge regression.
"""

import numpy as np

from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import languages_with_vectors, load_pack
from verbgraph.kg.lang.encoder import PROJECTION, encode
from verbgraph.kg.lang.files import ENCODED
from verbgraph.kg.lang.vectors import read_vectors

RIDGE = 0.1


def write_projection(encoded, wanted):
    """Both hold rows by language. A pack's vectors are centred on its own verbs."""
    centres = {code: rows.mean(axis=0) for code, rows in encoded.items()}
    inputs = np.vstack([rows - centres[code] for code, rows in encoded.items()])
    inputs /= np.linalg.norm(inputs, axis=1, keepdims=True)
    gram = inputs.T @ inputs + RIDGE * np.eye(inputs.shape[1])
    weights = np.linalg.solve(gram, inputs.T @ np.vstack(list(wanted.values()))).astype(np.float16)
    projected = [centre @ weights for centre in centres.values()]
    np.savez_compressed(PROJECTION, weights=weights, languages=list(centres), centres=projected)


if __name__ == "__main__":
    packs = {code: read_vectors(load_pack(code)) for code in languages_with_vectors()}
    write_projection(
        {code: encode(code, own.lemmas.to_list(), SILENT) for code, own in packs.items()},
        {code: own.of(own.lemmas)[ENCODED] for code, own in packs.items()},
    )
