"""From the model's probabilities to candidate relations, each with what drove its score."""

import numpy as np
import polars as pl

from kg.counting import Tables
from kg.lang import LanguagePack
from kg.relations import scores
from kg.relations.evidence import all_patterns
from kg.relations.learned.features import Pairs, Rows
from kg.relations.learned.labels import LEARNED, PAIR
from kg.relations.learned.matrices import Values
from kg.relations.learned.model import Model
from kg.relations.splits import unordered
from kg.schema.verbs import RELATIONS
from kg.words.lexicon import Lexicon

# F1 is highest where the cut is about half of it.
LOWEST_CONFIDENCE = 0.25
# Machines differ in the last bits of a sum, and a release's bytes should not.
_DECIMALS = 3
_HIGHEST_CONFIDENCE = 0.99
_BLOCK_PAIRS = 400_000


def scored(known: Pairs, pairs: pl.DataFrame, model: Model) -> pl.DataFrame:
    """Return `verb1, relation, verb2, confidence, drivers, driver_effects`."""
    starts = range(0, max(len(pairs), 1), _BLOCK_PAIRS)
    blocks = (pairs.slice(start, _BLOCK_PAIRS) for start in starts)
    return pl.concat(likely_relations(block, known.rows(block), model) for block in blocks)


def likely_relations(pairs: pl.DataFrame, rows: Rows, model: Model) -> pl.DataFrame:
    values = rows.of(model.features)
    confidence = consistent(model.network.probabilities(values))
    confidence = confidence.clip(max=_HIGHEST_CONFIDENCE).round(_DECIMALS)
    likely = confidence >= LOWEST_CONFIDENCE
    likely[1][:, [RELATIONS[name].symmetric for name in LEARNED]] = False
    kept = np.flatnonzero(likely.any(axis=(0, 2)))
    way, pair, relation = cells = np.nonzero(likely[:, kept])
    effects = model.network.effects(Rows(model.features, values[:, kept]))
    by_group = np.stack([effect[cells] for effect in effects.values()], axis=1).round(1) + 0.0
    order = np.argsort(-by_group, axis=1, kind="stable")
    ends = pairs.select(PAIR)[kept].to_numpy()
    groups = pl.Series(list(effects)).gather(order.ravel()).reshape((-1, len(effects)))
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


def with_support(
    edges: pl.DataFrame, found: Tables, similar: pl.DataFrame, lexicon: Lexicon, pack: LanguagePack
) -> pl.DataFrame:
    """Add the paper's scores, and the patterns and sentences that the corpus has for each edge.

    An edge without a hit of its own relation shows those that join its verbs in no set order.
    """
    hits, sentences = (
        scores.by_relation(found[t], all_patterns(pack)) for t in ("hits", "evidence")
    )
    own = scores.support(hits, sentences, scores.KEY)
    own = edges.join(scores.with_scores(own, lexicon), scores.KEY)
    symmetric = pl.col("relation").is_in([name for name in LEARNED if RELATIONS[name].symmetric])
    hits, sentences = (t.filter(symmetric).with_columns(unordered()) for t in (hits, sentences))
    others = edges.join(own, scores.KEY, "anti").with_columns(unordered())
    others = others.join(scores.support(hits, sentences, ["pair"]), "pair", "left")
    return (
        pl.concat([own, others.drop("pair")], how="diagonal")
        .join(scores.both_orders(similar), PAIR, "left")
        .with_columns(pl.col(pl.Float64).round(scores.DECIMALS))
        .sort(scores.KEY)
    )
