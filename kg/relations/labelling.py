"""Section 5.1: drawing pairs to label, and how far two labellings agree."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from verbgraph.kg.relations.settings import UNRELATED
from verbgraph.kg.relations.splits import unordered
from verbgraph.kg.schema.verbs import RELATIONS

_VERBS = ("verb1", "verb2")


def blind_sample(edges: pl.DataFrame, size: int, seed: int) -> pl.DataFrame:
    """Draw pairs at random. Neither their order nor their verbs' tells what was predicted."""
    pairs = edges.select(verb1=pl.min_horizontal(_VERBS), verb2=pl.max_horizontal(_VERBS))
    pairs = pairs.unique().sort(_VERBS)
    random = np.random.default_rng(seed)
    pairs = pairs[random.permutation(len(pairs))[:size]]
    turned = pl.Series(random.random(len(pairs)) < 0.5)
    return pairs.select(
        verb1=pl.when(turned).then("verb2").otherwise("verb1"),
        verb2=pl.when(turned).then("verb1").otherwise("verb2"),
        relation=pl.lit(None, pl.String),
    )


def cohens_kappa(one: pl.Series, other: pl.Series) -> float | None:
    """κ = (observed - chance) / (1 - chance). It is undefined where both use a single label."""
    shares = [labels.alias("label").value_counts(normalize=True) for labels in (one, other)]
    both = shares[0].join(shares[1], "label").sort("label")
    chance = float((both["proportion"] * both["proportion_right"]).sum())
    observed = int((one == other).sum()) / len(one)
    return None if chance == 1 else (observed - chance) / (1 - chance)


def agreement(one: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """Return `relation, pairs, agreed, kappa` over the pairs that both label.

    In the row `all`, two labellings of a pair agree only if their whole sets of labels do.
    """
    used = {*one["relation"], *other["relation"]}
    views = {name: [name] for name in RELATIONS if name in used} | {"all": [*RELATIONS, UNRELATED]}
    rows = []
    for name, relations in views.items():
        both = _label_sets(one, relations).join(_label_sets(other, relations), "pair")
        first, second = both["labels"], both["labels_right"]
        kappa = cohens_kappa(first, second) if len(both) else None
        rows.append((name, len(both), (first == second).sum(), kappa))
    schema = {"relation": pl.String, "pairs": pl.Int64, "agreed": pl.Int64, "kappa": pl.Float64}
    return pl.DataFrame(rows, pl.Schema(schema), orient="row")


def _label_sets(labels: pl.DataFrame, relations: Sequence[str]) -> pl.DataFrame:
    directed = pl.format("{} {}", "relation", pl.col("verb1") < pl.col("verb2"))
    wanted = directed.filter(pl.col("relation").is_in(relations))
    return labels.group_by(unordered()).agg(labels=wanted.sort().str.join(","))
