"""Placing any language's verbs among the packs' verbs, by the encoder that their vectors are from.

A lemma is encoded once, and its vector is kept in the home.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import explaining_writes, sha256
from verbgraph.kg.base.home import private_folder
from verbgraph.kg.base.model_files import ModelFile
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.lang.bert import Bert, Floats
from verbgraph.kg.lang.encoder_files import VOCABULARY, WEIGHTS, encoder_folder
from verbgraph.kg.lang.files import DIMENSIONS, ENCODED, MULTILINGUAL
from verbgraph.kg.lang.vectors import PackVectors
from verbgraph.kg.lang.wordpieces import WordPieces

PROJECTION = MULTILINGUAL / "projection.npz"  # made by scripts/encoder_projection.py
_CACHED = ModelFile("a cache of verb vectors", "Delete it.")
# A language's centre is the mean of its verbs, and of so many at the centre of the packs.
_PRIOR_VERBS = 10


def encoded_verbs(lang: str, lemmas: pl.Series, reporter: Reporter) -> PackVectors:
    """Return the lemmas' vectors, less what all verbs of their language share.

    A ServerError means that some were not in the cache, and the encoder could not be had.
    """
    with np.load(PROJECTION) as stored:
        weights = stored["weights"].astype(np.float32)
        centres = dict(zip(stored["languages"].tolist(), stored["centres"], strict=True))
    path = private_folder("cache") / "vectors" / f"{lang}-{sha256(PROJECTION)[:12]}.npz"
    known = _read_cache(path)
    if new := sorted(set(lemmas) - known.keys()):
        # Rounded as the cache holds them, so that a later build gives the same release.
        rows = (encode(lang, new, reporter) @ weights).astype(np.float16)
        known |= zip(new, rows, strict=True)
        with explaining_writes(path.parent):
            path.parent.mkdir(exist_ok=True)
        _CACHED.write_arrays(path, {"lemmas": list(known), "rows": list(known.values())})
    found = np.array([known[lemma] for lemma in lemmas], float).reshape(-1, DIMENSIONS)
    prior = np.tile(np.mean(list(centres.values()), axis=0), (_PRIOR_VERBS, 1))
    centre = centres.get(lang, np.vstack([found, prior]).mean(axis=0))
    return PackVectors.encoded(lemmas, found - centre)


def completed(known: PackVectors, lang: str, lemmas: pl.Series, reporter: Reporter) -> PackVectors:
    """Give the lemmas their pack's vectors from the encoder, and encode those that it lacks."""
    rows = known.of(lemmas)[ENCODED]
    lacking = np.flatnonzero(~rows.any(axis=1))
    rows[lacking] = encoded_verbs(lang, lemmas.gather(lacking), reporter).rows[ENCODED]
    return PackVectors.encoded(lemmas, rows)


def encode(lang: str, lemmas: Sequence[str], reporter: Reporter) -> Floats:
    """Return the encoder's own vectors, of length 1."""
    folder = encoder_folder(reporter)
    with reporter.step("Placing new verbs among other languages' verbs", len(lemmas)) as advance:
        pieces = WordPieces(folder / VOCABULARY)
        # Without its "to", an English verb is mostly taken for a noun.
        texts = [pieces.of(f"to {lemma}" if lang == "en" else lemma) for lemma in lemmas]
        rows = Bert(folder / WEIGHTS).encode(texts, advance)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def _read_cache(path: Path) -> dict[str, Floats]:
    """A cache that is missing or damaged is simply filled again."""
    with suppress(InputError), _CACHED.read_arrays(path) as stored:
        rows = stored["rows"].reshape(-1, DIMENSIONS)
        return dict(zip(stored["lemmas"].tolist(), rows, strict=True))
    return {}
