"""Step 5: a vector for each word, from the words around it."""

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from verbgraph.kg.aspect.arrays import Floats, Ints, Matrix, pivot, positions
from verbgraph.kg.aspect.settings import WINDOWS
from verbgraph.kg.aspect.text import Text


def hal(distance: int, width: int) -> int:
    """The weight of a neighbour in the HAL model: width - distance + 1."""
    return width - distance + 1


def cooccurrences(text: Text, tokens: Ints, lemmas: pl.Series, words: int) -> Matrix:
    """Add up the tokens' weighted neighbours: `lemmas` by the most frequent `words`."""
    width = WINDOWS[words]
    row_of_word = positions(text.lemmas, lemmas)
    tokens = tokens[row_of_word[text.word[tokens]] >= 0].astype(np.int64)
    rows, places = row_of_word[text.word[tokens]], text.place[tokens]
    total: Matrix = sparse.csr_array((len(lemmas), words))
    for offset in (*range(-width, 0), *range(1, width + 1)):
        neighbours = text.word.take(tokens + offset, mode="clip")
        # The text's ends wrap round to places that fail this test, as other sentences' do.
        in_sentence = text.place.take(tokens + offset, mode="wrap") == places + offset
        counted = in_sentence & (neighbours < words)
        weights = np.full(counted.sum(), float(hal(abs(offset), width)))
        total += sparse.csr_array((weights, (rows[counted], neighbours[counted])), total.shape)
    return total


def tf_idf(counts: Matrix) -> Matrix:
    """w = tf ln(N / df), where df of the N rows have the column. Rows get unit length."""
    df = np.maximum((counts > 0).sum(axis=0), 1)
    return normalize(counts @ sparse.diags_array(np.log(counts.shape[0] / df)))


def ppmi(counts: Matrix) -> Matrix:
    """w = max(0, ln(P(column | row) / P(column))). Rows get unit length.

    P(column) is taken from the totals to the power of 0.75, which keeps rare columns in check.
    """
    cells = normalize(counts, "l1").tocoo()
    smoothed = counts.sum(axis=0) ** 0.75
    cells.data = np.log(cells.data * smoothed.sum() / smoothed[cells.col]).clip(0)
    return normalize(cells.tocsr())


def condensed(vectors: Matrix, dimensions: int) -> Floats:
    """U sqrt(S) of the truncated singular value decomposition. Rows get unit length."""
    left, values, _ = randomized_svd(vectors, dimensions, n_iter=3, random_state=0)
    return np.asarray(normalize(left * np.sqrt(values)))


def from_similarities(pairs: pl.DataFrame, nouns: pl.Series) -> Matrix:
    """Section 3.1.1: a noun's vector is its row of a symmetric table of similarities."""
    first, second, value = pl.col("noun1"), pl.col("noun2"), pl.col("similarity")
    both = pl.concat([pairs, pairs.select(noun1=second, noun2=first, similarity=value)])
    diagonal = both.select(first, noun2=first, similarity=value.max())
    cells = pl.concat([both, diagonal]).group_by(first, second).agg(value.max())
    return normalize(pivot(cells, nouns))
