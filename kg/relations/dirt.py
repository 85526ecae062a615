"""Section 4.2: DIRT (Lin and Pantel 2001) finds verbs that take the same subjects and objects.

The verb-by-verb matrix is computed in tiles and never held whole.
"""

import itertools
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from verbgraph.kg.relations.counts import SLOTS

MIN_SHARED_PERCENT = 1
MOST_SIMILAR = 50

_TILE_VERBS = 1024
# A noun that more than this share of a tile's verb pairs have in common multiplies faster dense.
_DENSE_SHARE = 0.005
_DENSE_NOUNS = 2048
# Rounding makes equal similarities equal whatever order the machine summed them in.
_DECIMALS = 10

Matrix = NDArray[np.floating[Any]]


def mutual_information() -> pl.Expr:
    """mi(p, s, w) = ln(|p,s,w| |*,s,*| / (|p,s,*| |*,s,w|)), over the rows of one slot.

    It is clipped at 0, since two negative slot similarities would have a positive mean.
    """
    count = pl.col("count").cast(pl.Float64)
    ratio = count * count.sum() / (count.sum().over("verb") * count.sum().over("noun"))
    return ratio.log().clip(lower_bound=0)


def slot_similarity(shared_mi: Matrix, totals1: Matrix, totals2: Matrix) -> Matrix:
    """ssim(p1, p2, s) = sum over shared w of (mi(p1,s,w) + mi(p2,s,w)) / all mi of p1 and p2."""
    totals = np.add.outer(totals1, totals2)
    return np.divide(shared_mi, totals, out=totals, where=totals > 0)


def path_similarity(subjects: Matrix, objects: Matrix) -> Matrix:
    """sim(p1, p2) = sqrt(ssim(p1, p2, subject) * ssim(p1, p2, object))."""
    return np.sqrt(subjects * objects).round(_DECIMALS)


def similar_verbs(fillers: pl.DataFrame, most: int = MOST_SIMILAR) -> pl.DataFrame:
    """Return `verb1, verb2, dirt`: for each verb1, its most similar verbs.

    `fillers` has `verb, slot, noun, count`. Ties go to the lemma that sorts first.
    """
    # Verbs with about as many nouns share a tile, so that a tile is dense or sparse throughout.
    verbs = fillers.group_by("verb").len().sort("len", "verb")["verb"].cast(pl.String)
    nouns = fillers["noun"].unique().cast(pl.String).sort()
    coded = fillers.with_columns(
        pl.col("verb").cast(pl.Enum(verbs)).to_physical(),
        pl.col("noun").cast(pl.Enum(nouns)).to_physical(),
    )
    subjects, objects = (_tiles(coded.filter(slot=slot), len(verbs), len(nouns)) for slot in SLOTS)
    features = [s.features + o.features for s, o in zip(subjects, objects, strict=True)]
    found = [pl.DataFrame(schema={"verb1": pl.Int64, "verb2": pl.Int64, "dirt": pl.Float64})]
    for a, b in itertools.combinations_with_replacement(range(len(subjects)), 2):
        of_subjects, shared_subjects = subjects[a].compare(subjects[b])
        of_objects, shared_objects = objects[a].compare(objects[b])
        similarity = path_similarity(of_subjects, of_objects)
        shared = shared_subjects + shared_objects
        if a == b:
            np.fill_diagonal(similarity, 0)
        else:
            found.append(_best(similarity.T, shared.T, features[b], (b, a), most))
        found.append(_best(similarity, shared, features[a], (a, b), most))
    return (
        pl.concat(found)
        .with_columns(pl.lit(verbs).gather(pl.col(name)).alias(name) for name in ("verb1", "verb2"))
        .sort("verb1", -pl.col("dirt"), "verb2")
        .filter(pl.int_range(pl.len()).over("verb1") < most)
    )


class _Tile:
    """One slot's mutual information for a run of verbs."""

    def __init__(self, mi: sparse.csr_array) -> None:
        self.features = np.diff(mi.indptr)
        self._totals = mi.sum(axis=1)
        self._mi: Any = mi.tocsc()
        self._noun_share = np.diff(self._mi.indptr) / mi.shape[0]

    def compare(self, other: "_Tile") -> tuple[Matrix, Matrix]:
        """Return the slot similarity of each pair of verbs, and how many nouns they share."""
        pair_share = self._noun_share * other._noun_share
        rare = np.flatnonzero((pair_share > 0) & (pair_share <= _DENSE_SHARE))
        mi1, mi2 = self._mi[:, rare].tocsr(), other._mi[:, rare].T
        # The imaginary part counts the shared nouns in the same pass.
        both = (_with_data(mi1, mi1.data + 1j) @ _ones(mi2)).toarray()
        shared_mi, shared = both.real + (_ones(mi1) @ mi2).toarray(), both.imag
        common = np.flatnonzero(pair_share > _DENSE_SHARE)
        for start in range(0, len(common), _DENSE_NOUNS):
            nouns = common[start : start + _DENSE_NOUNS]
            mi1, mi2 = self._mi[:, nouns], other._mi[:, nouns]
            ones1, ones2 = _ones(mi1).toarray(), _ones(mi2).toarray()
            shared += ones1 @ ones2.T
            shared_mi += mi1.toarray() @ ones2.T + ones1 @ mi2.toarray().T
        return slot_similarity(shared_mi, self._totals, other._totals), shared


def _tiles(slot: pl.DataFrame, verbs: int, nouns: int) -> list[_Tile]:
    values = slot.select(mutual_information()).to_series().to_numpy()
    # A noun whose mi is 0 still belongs to T(p, s), so zeros stay stored.
    places = (slot["verb"].to_numpy(), slot["noun"].to_numpy())
    mi = sparse.csr_array((values, places), shape=(verbs, nouns))
    return [_Tile(mi[start : start + _TILE_VERBS]) for start in range(0, verbs, _TILE_VERBS)]


def _with_data(matrix: Any, data: NDArray[Any]) -> Any:
    return type(matrix)((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def _ones(matrix: Any) -> Any:
    return _with_data(matrix, np.ones(matrix.nnz, np.float32))


def _best(
    similarity: Matrix, shared: Matrix, features: NDArray[Any], tile: tuple[int, int], most: int
) -> pl.DataFrame:
    """Apply the 1% cut to a tile, and return each row's best cells, with any that tie."""
    passes = shared * 100 >= features[:, None] * MIN_SHARED_PERCENT
    kept = np.where(passes, similarity, 0)
    rank = min(most, kept.shape[1])
    lowest = np.partition(kept, -rank, axis=1)[:, [-rank]]
    rows, columns = np.nonzero((kept >= lowest) & (kept > 0))
    first_row, first_column = (index * _TILE_VERBS for index in tile)
    return pl.DataFrame(
        {"verb1": rows + first_row, "verb2": columns + first_column, "dirt": kept[rows, columns]}
    )
