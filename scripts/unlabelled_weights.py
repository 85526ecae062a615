"""Fit the weights of kg/relations/unlabelled.py, and print them.

    python scripts/unlabelled_weights.py hr news.conllu hr.tsv  de wiki.conllu de.tsv  ...

Each corpus comes with its language and the `export --format tsv` of a large build by its pack's
model. The model's confidence is the target, so no label of the other languages is needed.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from sklearn.linear_model import LogisticRegression

from verbgraph.corpus.words import count_with_uses
from verbgraph.kg.base.progress import SILENT
from verbgraph.kg.lang import load_pack
from verbgraph.kg.relations.evidence import EvidenceCounter, gather_evidence
from verbgraph.kg.relations.scores import KEY
from verbgraph.kg.relations.splits import reserved
from verbgraph.kg.relations.unlabelled import WEIGHTS, pair_features
from verbgraph.kg.usage.vectors import verb_profiles
from verbgraph.loaders.corpus.files import find_files
from verbgraph.settings import Settings

UNLISTED = 0.03  # the target for a pair that the model's graph lacks


def examples(lang: str, corpus: str, graph: str) -> pl.DataFrame:
    """Return each candidate as the pack finds it, and as a language without patterns would."""
    pack, files = load_pack(lang), find_files([Path(corpus)], SILENT)
    counts, lexicon, uses = count_with_uses(
        "relations", EvidenceCounter.of(pack), files, pack, Settings(), SILENT, None
    )
    found = gather_evidence(counts, lexicon)
    candidates = pl.concat(
        pairs.with_columns(features=features)
        for tables in (found, found | {"hits": found["hits"].clear()})
        for pairs, features in [pair_features(tables, verb_profiles(uses), lexicon, pack)]
    )
    edges = pl.read_csv(graph, separator="\t", quote_char=None, columns=[*KEY, "confidence"])
    return candidates.filter(~reserved()).join(edges, KEY, "left")


def fit(rows: pl.DataFrame) -> tuple[float, ...]:
    features, target = rows["features"].to_numpy(), rows["confidence"].fill_null(UNLISTED)
    model = LogisticRegression(max_iter=1_000).fit(
        np.vstack([features, features]), np.repeat([1, 0], len(rows)), np.r_[target, 1 - target]
    )
    return tuple(np.r_[model.intercept_, model.coef_[0]].round(2).tolist())


if __name__ == "__main__":
    given = sys.argv[1:]
    table = pl.concat(examples(*given[at : at + 3]) for at in range(0, len(given), 3))
    for relation in WEIGHTS:
        print(f'    "{relation}": {fit(table.filter(relation=relation))},')
