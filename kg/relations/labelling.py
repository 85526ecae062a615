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
    """Return None where both use one and the same label, since κ is then undefined."""
    from sklearn.metrics import cohen_kappa_score  # scikit-learn is slow to import

    return float(cohen_kappa_score(one, other)) if len({*one, *other}) > 1 else None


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
        rows.append((name, len(both), (first == second).sum(), cohens_kappa(first, second)))
    schema = {"relation": pl.String, "pairs": pl.Int64, "agreed": pl.Int64, "kappa": pl.Float64}
    return pl.DataFrame(rows, pl.Schema(schema), orient="row")


def _label_sets(labels: pl.DataFrame, relations: Sequence[str]) -> pl.DataFrame:
    directed = pl.format("{} {}", "relation", pl.col("verb1") < pl.col("verb2"))
    wanted = directed.filter(pl.col("relation").is_in(relations))
    return labels.group_by(unordered()).agg(labels=wanted.sort().str.join(","))
