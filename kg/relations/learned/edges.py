"""From the model's probabilities to candidate relations, each with what drove its score."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from verbgraph.kg.relations.learned.features import FeatureRows, PairFeatures
from verbgraph.kg.relations.learned.labels import LEARNED, PAIR, drop_denied_pairs
from verbgraph.kg.relations.learned.matrices import Values
from verbgraph.kg.relations.learned.model import Model
from verbgraph.kg.relations.learned.network import SYMMETRIC
from verbgraph.kg.schema.verbs import RELATIONS

# F1 is near its highest from 0.15 to here, and a lower cut only makes the graph larger.
LOWEST_CONFIDENCE = 0.4
# The multilingual model is seldom as sure, and at that cut finds a third as many relations.
_LOWEST_MULTILINGUAL = 0.3
# Under so many tokens a pattern seldom matches, so each hit is kept, whatever its confidence.
SMALL_CORPUS = 100_000
# Machines differ in the last bits of a sum, and a release's bytes should not.
_DECIMALS = 4
# No pair is certain. Scaling to this, where a cap would not, keeps the best pairs in order.
_HIGHEST_CONFIDENCE = 0.99
_DRIVERS = 3
_BLOCK_PAIRS = 200_000
_THREADS = 2


def score_pairs(known: PairFeatures, pairs: pl.DataFrame, model: Model) -> pl.DataFrame:
    """Return `verb1, relation, verb2, confidence, drivers, driver_effects`."""
    small = known.corpus.tokens < SMALL_CORPUS
    # Each fold has tables of its own to compute, so the threads take different folds.
    halves = (pairs.filter(known.folds(pairs) % _THREADS == part) for part in range(_THREADS))
    blocks = [block for half in halves for block in half.iter_slices(_BLOCK_PAIRS)] or [pairs]
    with ThreadPoolExecutor(_THREADS) as pool:
        found = pl.concat(
            pool.map(lambda block: _likely(block, known.rows(block), model, small), blocks)
        )
    found = drop_denied_pairs(found, model.labels)
    return pl.concat([found, _enablements(found, known.corpus.hits)])


def _enablements(edges: pl.DataFrame, hits: pl.DataFrame) -> pl.DataFrame:
    """A means comes before its end, so enablement is a happens-before that its patterns match.

    The confidence holds for it too, as measured from LOWEST_CONFIDENCE up.
    """
    earlier = edges.filter(pl.col("confidence") >= LOWEST_CONFIDENCE, relation="happens-before")
    matched = earlier.join(hits.filter(relation="enablement"), PAIR, "semi", maintain_order="left")
    return matched.with_columns(relation=pl.lit("enablement"))


def _likely(pairs: pl.DataFrame, rows: FeatureRows, model: Model, keep_hits: bool) -> pl.DataFrame:
    values = rows.of(model.features)
    confidence = consistent(model.network.probabilities(values))
    confidence = (confidence * _HIGHEST_CONFIDENCE).round(_DECIMALS)
    likely = confidence >= (_LOWEST_MULTILINGUAL if model.is_multilingual else LOWEST_CONFIDENCE)
    if keep_hits:
        likely |= rows.of([f"patterns: {name} surface" for name in LEARNED]) > 0
    likely[0][:, SYMMETRIC] |= likely[1][:, SYMMETRIC]
    likely[1][:, SYMMETRIC] = False
    kept = np.flatnonzero(likely.any(axis=(0, 2)))
    way, pair, relation = cells = np.nonzero(likely[:, kept])
    effects = model.network.effects(FeatureRows(model.features, values[:, kept]))
    by_group = np.stack([effect[cells] for effect in effects.values()], axis=1).round(1) + 0.0
    order = np.argsort(-np.abs(by_group), axis=1, kind="stable")[:, :_DRIVERS]
    ends = pairs.select(PAIR)[kept].to_numpy()
    groups = pl.Series(list(effects)).gather(order.ravel()).reshape(order.shape)
    return pl.DataFrame(
        {
            "verb1": pl.Series(ends[pair, way].tolist(), dtype=pl.String),
            "relation": pl.Series(LEARNED).gather(relation),
            "verb2": pl.Series(ends[pair, 1 - way].tolist(), dtype=pl.String),
            "confidence": confidence[:, kept][cells],
            "drivers": groups.arr.to_list(),
            "driver_effects": pl.Series(np.take_along_axis(by_group, order, 1)).arr.to_list(),
        }
    )


def consistent(probabilities: Values) -> Values:
    """Make no relation likelier than one that it implies."""
    ceilings = [LEARNED.index(RELATIONS[name].implies or name) for name in LEARNED]
    return np.asarray(np.minimum(probabilities, probabilities[..., ceilings]))
