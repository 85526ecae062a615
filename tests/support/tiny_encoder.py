"""A BERT of one layer, which gives a few Polish verbs the vectors of their English translations."""

import json

import numpy as np
import polars as pl
from scipy.linalg import null_space

from verbgraph.kg.lang import load_pack
from verbgraph.kg.lang.encoder import PROJECTION
from verbgraph.kg.lang.encoder_files import VOCABULARY, WEIGHTS
from verbgraph.kg.lang.vectors import read_vectors

# Each verb's translation, and the object that it takes.
POLISH = {
    "kupić": ("buy", "dom"),
    "nabyć": ("purchase", "dom"),
    "sprzedać": ("sell", "dom"),
    "otworzyć": ("open", "okno"),
    "zamknąć": ("close", "okno"),
    "zacząć": ("begin", "praca"),
    "rozpocząć": ("start", "praca"),
    "skończyć": ("finish", "praca"),
    "czytać": ("read", "list"),
    "jeść": ("eat", "chleb"),
}
_MARKS = ["[UNK]", "[CLS]", "[SEP]"]
_WIDTH = 768


def encoder_files():
    """Attention spreads evenly, so the pooled vector points where the verb's embedding does."""
    words = np.vstack([np.eye(1, _WIDTH), np.zeros((2, _WIDTH)), _embeddings()])
    weights = {
        "embeddings.word_embeddings.weight": words,
        "embeddings.position_embeddings.weight": np.zeros((32, _WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((1, _WIDTH)),
    }
    layer, identity = "encoder.layer.0", np.eye(_WIDTH)
    dense = {
        f"{layer}.attention.self.query": identity[:64] * 0,
        f"{layer}.attention.self.key": identity[:64] * 0,
        f"{layer}.attention.self.value": identity,
        f"{layer}.attention.output.dense": identity,
        f"{layer}.intermediate.dense": np.zeros((1, _WIDTH)),
        f"{layer}.output.dense": np.zeros((_WIDTH, 1)),
        "pooler.dense": identity / 100,
    }
    for name, matrix in dense.items():
        weights |= {f"{name}.weight": matrix, f"{name}.bias": np.zeros(len(matrix))}
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights[f"{name}.LayerNorm.weight"] = np.ones(_WIDTH)
        weights[f"{name}.LayerNorm.bias"] = np.zeros(_WIDTH)
    return {VOCABULARY: "\n".join([*_MARKS, *POLISH]).encode(), WEIGHTS: _safetensors(weights)}


def _embeddings():
    """Return rows of length 1 and mean 0, which the projection maps to the English vectors."""
    english = pl.Series([translation for translation, _ in POLISH.values()])
    wanted = read_vectors(load_pack("en")).of(english)["labse"]
    with np.load(PROJECTION) as stored:
        weights = np.column_stack([stored["weights"].astype(float), np.ones(_WIDTH)])
        wanted = wanted / 4 + stored["centres"].mean(axis=0)
    rows = wanted @ np.linalg.pinv(weights)[:-1]
    return rows + np.sqrt(1 - (rows**2).sum(axis=1, keepdims=True)) * null_space(weights.T)[:, 0]


def _safetensors(weights):
    header, body = {}, b""
    for name, array in weights.items():
        start, body = len(body), body + array.astype("<f4").tobytes()
        header[name] = {"dtype": "F32", "shape": array.shape, "data_offsets": [start, len(body)]}
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    return len(text).to_bytes(8, "little") + text + body
