"""A BERT encoder's forward pass in NumPy, which spares the user a deep-learning framework."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

Floats = NDArray[np.floating[Any]]

_HEAD_WIDTH = 64
_BATCH_PIECES = 512
_THREADS = 2


class Bert:
    def __init__(self, weights: Path) -> None:
        self._weights = _mapped_safetensors(weights)
        self._layers = sum(name.endswith("query.bias") for name in self._weights)

    def encode(self, texts: Sequence[list[int]], advance: Callable[[int], None]) -> Floats:
        """Return the pooled vector of each text, which is given as the numbers of its pieces."""
        lengths = np.array([len(text) for text in texts])
        found = np.zeros((len(texts), len(self._weights["pooler.dense.bias"])), np.float32)
        # Texts of one length need no padding.
        batches = [
            batch
            for length in np.unique(lengths)
            for own in [np.flatnonzero(lengths == length)]
            for batch in np.array_split(own, len(own) * length // _BATCH_PIECES + 1)
        ]
        ids, done = (np.array([texts[place] for place in batch]) for batch in batches), 0
        with ThreadPoolExecutor(_THREADS) as pool:
            for batch, rows in zip(batches, pool.map(self._pooled, ids), strict=True):
                found[batch] = rows
                advance(done := done + len(batch))
        return found

    def _pooled(self, ids: NDArray[np.int64]) -> Floats:
        words, positions, types = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        x = self._normalised(words[ids] + positions[: ids.shape[1]] + types[0], "embeddings")
        for layer in (f"encoder.layer.{number}" for number in range(self._layers)):
            x = self._added(x, self._attention(x, layer), f"{layer}.attention.output")
            x = self._added(
                x, _gelu(self._dense(x, f"{layer}.intermediate.dense")), f"{layer}.output"
            )
        return np.tanh(self._dense(x[:, 0], "pooler.dense"))

    def _attention(self, x: Floats, layer: str) -> Floats:
        """softmax(Q Kᵀ / √d) V, for each head."""
        query, key, value = (
            self._dense(x, f"{layer}.attention.self.{part}")
            .reshape(*x.shape[:2], -1, _HEAD_WIDTH)
            .swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        shares = softmax(query @ key.swapaxes(2, 3) / _HEAD_WIDTH**0.5, axis=-1)
        return np.asarray((shares @ value).swapaxes(1, 2).reshape(x.shape))

    def _added(self, x: Floats, update: Floats, name: str) -> Floats:
        return self._normalised(x + self._dense(update, f"{name}.dense"), name)

    def _dense(self, x: Floats, name: str) -> Floats:
        # One large product is several times faster than one for each text.
        flat = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.weight"].T
        return flat.reshape(*x.shape[:-1], -1) + self._weights[f"{name}.bias"]

    def _normalised(self, x: Floats, name: str) -> Floats:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        x = x - x.mean(axis=-1, keepdims=True)
        return np.asarray(x / np.sqrt((x * x).mean(axis=-1, keepdims=True) + 1e-12) * scale + shift)


def _gelu(x: Floats) -> Floats:
    """x Φ(x), by Hendrycks and Gimpel's approximation."""
    return x * (0.5 + 0.5 * np.tanh(x * (0.7978846 + 0.0356774 * x * x)))


def _mapped_safetensors(path: Path) -> dict[str, Floats]:
    """Map the weights without reading them: most are rows for pieces that no verb has."""
    data = np.asarray(np.memmap(path, mode="r"))
    start = 8 + int(data[:8].view("<u8")[0])
    return {
        name: data[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(data[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }
