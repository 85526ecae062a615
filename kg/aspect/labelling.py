"""Giving words a label, such as a noun's type, from the labels that a pack has for some of them."""

from collections.abc import Sequence

import polars as pl
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from verbgraph.kg.aspect.arrays import Matrix, positions

_PENALTY = 30.0


def label_words(
    words: pl.Series, views: Sequence[Matrix], labels: pl.DataFrame, basis: str
) -> pl.DataFrame:
    """Return `word, label, basis, confidence`, by logistic regression on the `word, label, basis`.

    Each view has a row for each word. A labelled word keeps its label, and has no confidence.
    """
    features = sparse.hstack([sparse.csr_array(view) for view in views], format="csr")
    model = LogisticRegression(C=_PENALTY, max_iter=300, tol=1e-3)
    model.fit(features[positions(labels["word"], words)], labels["label"].to_numpy())
    probabilities = model.predict_proba(features)
    predicted = pl.DataFrame({"word": words}).with_columns(
        label=pl.Series(model.classes_.tolist()).gather(probabilities.argmax(axis=1)),
        basis=pl.lit(basis),
        confidence=probabilities.max(axis=1).round(3),
    )
    return pl.concat([labels, predicted.join(labels, on="word", how="anti")], how="diagonal")
