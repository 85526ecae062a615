"""Clustering nouns (section 3.1.2). Rows are unit vectors, sparse or dense."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans, MiniBatchKMeans, kmeans_plusplus
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from verbgraph.kg.aspect.arrays import Floats, Ints, Matrix

_SEED = 0
_STARTS = 3
_MOST_ROUNDS = 50
_BIC_CANDIDATES = (2, 3, 4, 5, 7, 10, 15, 20, 30, 40)


def lloyd(vectors: Matrix, k: int) -> Ints:
    """k-means that moves the centres once all rows are assigned."""
    model = KMeans(k, n_init=_STARTS, max_iter=_MOST_ROUNDS, random_state=_SEED)
    return np.asarray(model.fit_predict(vectors))


def macqueen(vectors: Matrix, k: int) -> Ints:
    """k-means that keeps each centre at the running mean of its rows, taken 64 at a time."""
    model = MiniBatchKMeans(
        k, batch_size=64, init_size=3_000, n_init=_STARTS, reassignment_ratio=0, random_state=_SEED
    )
    return np.asarray(model.fit_predict(vectors))


def medoids(vectors: Matrix, k: int) -> Ints:
    """k-medoids by turns: assign each row, then take each cluster's most central row.

    The row with the least cosine distance to its fellows is the one nearest to their sum, so no
    table of all distances is needed.
    """

    def settle(chosen: Ints) -> tuple[float, Ints]:
        for _ in range(_MOST_ROUNDS):
            cosines = safe_sparse_dot(vectors, vectors[chosen].T, dense_output=True)
            clusters = cosines.argmax(axis=1)
            order = np.lexsort((-centrality(vectors, clusters), clusters))
            central = order[np.unique(clusters[order], return_index=True)[1]]
            if np.array_equal(central, chosen):
                break
            chosen = central
        return cosines.max(axis=1).sum(), clusters

    starts = (kmeans_plusplus(vectors, k, random_state=_SEED + n)[1] for n in range(_STARTS))
    return max(map(settle, starts), key=lambda outcome: outcome[0])[1]


ALGORITHMS: dict[str, Callable[[Matrix, int], Ints]] = {
    "lloyd": lloyd,
    "macqueen": macqueen,
    "medoids": medoids,
}


def cluster(vectors: Matrix, algorithm: str, k: int | None) -> Ints:
    """Number each row's cluster. Without `k`, take the number of clusters with the lowest BIC."""
    rows, run = vectors.shape[0], ALGORITHMS[algorithm]
    # Equal rows cannot be told apart, and a cluster of one noun groups nothing.
    fingerprints = vectors @ np.random.default_rng(_SEED).random(vectors.shape[1])
    most = max(1, min(rows // 2, len(np.unique(fingerprints.round(6)))))
    sizes = sorted({min(size, most) for size in ([k] if k else _BIC_CANDIDATES)})
    return min((run(vectors, size) for size in sizes), key=lambda found: bic(vectors, found))


def bic(vectors: Matrix, clusters: Ints) -> float:
    """BIC = p ln n - 2 ln L, for k spherical Gaussians of one variance in d dimensions.

    p = k (d + 1), ln L = sum(n_c ln(n_c / n)) - n d / 2 (ln(2 pi variance) + 1), and the
    variance is the squared error over n d.
    """
    n, d = vectors.shape
    used, sizes = np.unique(clusters, return_counts=True)
    explained = (row_norms(_sums(vectors, clusters)[used], squared=True) / sizes).sum()
    variance = max(row_norms(vectors, squared=True).sum() - explained, 1e-9) / (n * d)
    likelihood = (sizes * np.log(sizes / n)).sum() - n * d / 2 * (np.log(2 * np.pi * variance) + 1)
    return float(len(sizes) * (d + 1) * np.log(n) - 2 * likelihood)


def centrality(vectors: Matrix, clusters: Ints) -> Floats:
    """The cosine between each row and the centre of its cluster."""
    centres = normalize(_sums(vectors, clusters))
    cosines = safe_sparse_dot(vectors, centres.T, dense_output=True)
    return np.asarray(cosines[np.arange(len(clusters)), clusters])


def _sums(vectors: Matrix, clusters: Ints) -> Matrix:
    members = sparse.csr_array((np.ones(len(clusters)), (clusters, np.arange(len(clusters)))))
    return members @ vectors
