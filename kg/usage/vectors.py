"""Usage vectors: where any set of a verb's uses stands among the verbs, by its contexts alone.

A set's contexts are weighted into a profile x. Kernel ridge regression, fitted on the verbs that a
pack has vectors Y for, maps it to ŷ = x Xᵀ (X Xᵀ + λI)⁻¹ Y. The set's own verb is always left out
of that fit, so its vector says how this corpus uses it, whether or not the pack knows it.
"""

from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import linalg, sparse

from verbgraph.kg.usage.uses import Uses, UseTables

Dense = NDArray[np.floating[Any]]
Sparse = Any

FEWEST_USES = 10
# More uses of a verb, or more of their contexts, cost time and no longer move its vector.
MOST_USES = 2_000
_MOST_CONTEXTS = 1_500
_FEWEST_VERBS = 3  # that a context must be seen with
_SMOOTHING = 0.75
_RIDGE = 0.5
# The regression is fitted on so many known verbs at most, the commonest, and needs so many.
_MOST_ANCHORS, _FEWEST_ANCHORS = 1_500, 30
_COLUMNS = 1 << 24  # a context's column is its hash
# Contexts that more than this share of all pairs have in common multiply faster as a dense matrix.
_DENSE_SHARE = 0.005
_SHARING = Lock()  # the steps that share profiles run side by side


def use_contexts(batch: UseTables) -> Sparse:
    """Count the contexts of each row of `batch.uses`.

    They are each dependent with its label and marker, that dependent's kind without its lemma, the
    use's head, and the content words near it.
    """
    uses = batch.uses.select("id", "head", "near").with_row_index("row")
    # A particle is part of the lemma, and would make `give up` look like `pick up`.
    dependents = batch.dependents.filter(pl.col("role").ne_missing("particle"))
    dependents = dependents.join(uses.select("id", "row"), "id")
    kinds = (
        (dependents, ("label", "marker", "word")),
        (dependents, ("label", "marker", "word_class", "case")),
        (uses.drop_nulls("head"), ("head",)),
        (uses.select("row", "near").explode("near").drop_nulls(), ("near",)),
    )
    cells = pl.concat(
        rows.select("row", column=pl.struct(names).hash(seed) % _COLUMNS)
        for seed, (rows, names) in enumerate(kinds)
    )
    row, column = (cells[name].cast(pl.Int32).to_numpy() for name in cells.columns)
    return sparse.csr_array((np.ones(len(row), np.float32), (row, column)), (len(uses), _COLUMNS))


def sum_by(sets: NDArray[np.integer[Any]], contexts: Sparse) -> Sparse:
    """Add up the rows of each set. `sets` numbers them from 0, and is -1 for a row in none."""
    # A product of matrices would make room for every possible column. Sorting is faster.
    owners = np.repeat(sets.astype(np.int64), np.diff(contexts.indptr))
    cells = np.repeat(owners * _COLUMNS + contexts.indices, contexts.data.astype(np.int64))
    cells, counts = np.unique(cells[cells >= 0], return_counts=True)
    size = sets.max(initial=-1) + 1
    starts = np.searchsorted(cells, np.arange(size + 1) * _COLUMNS)
    return sparse.csr_array((counts.astype(np.float32), cells % _COLUMNS, starts), (size, _COLUMNS))


class Profiles:
    """The weighted contexts of each verb that has enough uses."""

    def __init__(self, verbs: pl.DataFrame, counts: Sparse) -> None:
        """`verbs` has `verb, uses`, sorted, and `counts` a row of contexts for each."""
        self.lemmas, self.uses = verbs["verb"], verbs["uses"].to_numpy()
        cells = pl.DataFrame({"hash": counts.indices, "count": counts.data})
        totals = cells.cast({"hash": pl.Int64, "count": pl.Float64}).group_by("hash")
        shared = totals.agg(pl.sum("count"), pl.len()).filter(pl.col("len") >= _FEWEST_VERBS)
        shared = shared.sort("hash").with_columns(column=pl.int_range(pl.len(), dtype=pl.Int32))
        self._columns = shared.select("hash", "column")
        smoothed = shared["count"].to_numpy() ** _SMOOTHING
        self._chances = smoothed / smoothed.sum()
        self.rows = self.weighted(counts)
        self._space: UsageVectors | None = None

    def among(self, lemmas: pl.Series, vectors: Dense) -> "UsageVectors":
        """Return the space of these known verbs. The steps of a build share its one fit."""
        has_vector = np.flatnonzero(vectors.any(axis=1))
        lemmas, vectors = lemmas.gather(has_vector), vectors[has_vector]
        with _SHARING:
            last = self._space
            if not (
                last
                and last.known_lemmas.equals(lemmas)
                and np.array_equal(last.known_vectors, vectors)
            ):
                last = self._space = UsageVectors(self, lemmas, vectors)
            return last

    def weighted(self, counts: Sparse) -> Sparse:
        """x = max(0, ln(P(c | set) / P(c))) √ln(1 + count), scaled to length 1, for each set."""
        counts = counts.tocsr()
        rows = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        cells = pl.DataFrame({"row": rows, "hash": counts.indices, "count": counts.data})
        cells = cells.cast({"hash": pl.Int64, "count": pl.Float64})
        cells = cells.join(self._columns, "hash", maintain_order="left")
        row, column, count = (cells[name].to_numpy() for name in ("row", "column", "count"))
        share = count / np.bincount(row, count)[row]
        x = (np.log(share / self._chances[column]) * np.sqrt(np.log1p(count))).round(5)
        kept = x > 0
        crowded = np.flatnonzero(kept & (np.bincount(row, kept) > _MOST_CONTEXTS)[row])
        ranked = pl.DataFrame({"row": row[crowded], "x": x[crowded]}).select(
            pl.col("x").rank("ordinal", descending=True).over("row") <= _MOST_CONTEXTS
        )
        kept[crowded] = ranked.to_series().to_numpy()
        row, column, x = row[kept], column[kept], x[kept]
        starts = np.searchsorted(row, np.arange(counts.shape[0] + 1))
        x /= np.sqrt(np.bincount(row, x**2))[row]
        return sparse.csr_array((x, column, starts), (counts.shape[0], len(self._columns)))


_PROFILES: WeakKeyDictionary[Uses, Profiles] = WeakKeyDictionary()


def verb_profiles(uses: Uses) -> Profiles:
    """Describe the verbs of a corpus. The steps of a build share the result."""
    with _SHARING:
        if uses not in _PROFILES:
            _PROFILES[uses] = _profiles(uses)
        return _PROFILES[uses]


def _profiles(uses: Uses) -> Profiles:
    verbs = [pl.DataFrame(schema={"verb": pl.String, "uses": pl.UInt32})]
    counts = [sparse.csr_array((0, _COLUMNS), dtype=np.float32)]
    for batch in uses.samples():
        own = batch.uses.select("id", "verb", "head", "near", "word_class")
        own = own.filter(word_class="verb").filter(
            pl.len().over("verb") >= FEWEST_USES,
            pl.int_range(pl.len()).over("verb") < MOST_USES,
        )
        sets = own["verb"].rle_id().cast(pl.Int64).to_numpy()
        verbs.append(own.group_by("verb", maintain_order=True).len("uses"))
        counts.append(sum_by(sets, use_contexts(batch._replace(uses=own))))
    return Profiles(pl.concat(verbs), sparse.vstack(counts, format="csr"))


@dataclass(frozen=True)
class UsageVectors:
    """Places sets of uses in the space of a pack's vectors.

    Where the pack knows too few of the corpus's verbs, or none, `is_fitted` is false. The space is
    then one of the corpus's own, in which a vector only serves to be compared with another.
    """

    profiles: Profiles
    known_lemmas: pl.Series
    known_vectors: Dense  # the pack's, of length 1

    @cached_property
    def verbs(self) -> Dense:
        """The vector of each verb of `profiles`, from all its uses."""
        return self._placed(self.profiles.rows, self.profiles.lemmas)

    def place(self, counts: Sparse, verbs: pl.Series) -> Dense:
        """Return a vector of length 1 for each row of context counts, which is a set of uses of
        the verb in the same place of `verbs`. A set without any shared context gets zeros."""
        return self._placed(self.profiles.weighted(counts), verbs)

    @cached_property
    def references(self) -> Dense:
        """What to compare a placed vector with: for each verb, the best guess at its meaning.

        That is the pack's vector. For a verb that the pack lacks it is the verb's own, shortened to
        the cosine that such vectors have with the pack's, so that they compete on equal terms.
        """
        if not self.is_fitted:
            return self.verbs
        places = places_among(self.profiles.lemmas, self.known_lemmas)
        known = unit_rows(self.known_vectors[places] - self._centre)
        has, size = places >= 0, np.log(self.profiles.uses)
        fidelity = np.einsum("ij,ij->i", known, self.verbs)
        trend = np.linalg.lstsq(np.vander(size[has], 2), fidelity[has])[0]
        guessed = self.verbs * np.polyval(trend, size).clip(0.1, 1)[:, None]
        return np.where(has[:, None], known, guessed)

    @cached_property
    def is_fitted(self) -> bool:
        return bool(
            self.profiles.lemmas.is_in(self.known_lemmas.implode()).sum() >= _FEWEST_ANCHORS
        )

    @cached_property
    def _centre(self) -> Dense:
        """The mean of the pack's vectors. It tells no verb from another, so it is taken off."""
        return np.asarray(self.known_vectors.mean(axis=0))

    @cached_property
    def _anchors(self) -> NDArray[np.intp]:
        known = self.profiles.lemmas.is_in(self.known_lemmas.implode()).to_numpy()
        rows = np.flatnonzero(known | (not self.is_fitted))
        commonest = np.argsort(-self.profiles.uses[rows].astype(int), kind="stable")
        return np.sort(rows[commonest[:_MOST_ANCHORS]])

    @cached_property
    def _kernel(self) -> Dense:
        return cosines(self.profiles.rows, self.profiles.rows[self._anchors])

    @cached_property
    def _fit(self) -> tuple[Dense, Dense]:
        """Return G⁻¹ and G⁻¹ Y, where G = X Xᵀ + λI."""
        gram = self._kernel[self._anchors]
        inverse = linalg.inv(gram + _RIDGE * np.eye(len(gram)))
        if self.is_fitted:
            places = places_among(self.profiles.lemmas[self._anchors], self.known_lemmas)
            targets: Dense = self.known_vectors[places] - self._centre
        else:
            targets = _principal_components(gram)
        return inverse, inverse @ targets

    def _placed(self, rows: Sparse, verbs: pl.Series) -> Dense:
        if not len(self._anchors):
            return np.zeros((len(verbs), 1))
        own = rows is self.profiles.rows
        kernel = self._kernel if own else cosines(rows, self.profiles.rows[self._anchors])
        inverse, weights = self._fit
        found = kernel @ weights
        # Leaving anchor v out of the fit takes (k G⁻¹)ᵥ / G⁻¹ᵥᵥ times its row off the result.
        anchor = places_among(verbs, self.profiles.lemmas[self._anchors])
        sets = np.flatnonzero(anchor >= 0)
        anchor = anchor[sets]
        share = np.einsum("ij,ij->i", kernel[sets], inverse[anchor]) / inverse[anchor, anchor]
        found[sets] -= share[:, None] * weights[anchor]
        return unit_rows(found * kernel.any(axis=1, keepdims=True))


def cosines(left: Sparse, right: Sparse) -> Dense:
    """Return left @ right.T for rows of `Profiles`."""
    left, right = left.tocsc(), right.tocsc()
    pairs = np.diff(left.indptr).astype(np.int64) * np.diff(right.indptr)
    common = pairs > _DENSE_SHARE * left.shape[0] * right.shape[0]
    found = left[:, common].toarray() @ right[:, common].toarray().T
    return np.asarray(found + (left[:, ~common].tocsr() @ right[:, ~common].T).toarray())


def unit_rows(rows: Dense) -> Dense:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6))


def _principal_components(gram: Dense, most: int = 100) -> Dense:
    centred = gram - gram.mean(axis=0) - gram.mean(axis=1, keepdims=True) + gram.mean()
    first = max(len(gram) - most, 0)
    values, axes = linalg.eigh(centred, subset_by_index=(first, len(gram) - 1))
    return unit_rows(axes * np.sqrt(values.clip(0)))


def places_among(lemmas: pl.Series, among: pl.Series) -> NDArray[np.int64]:
    """Return each lemma's place among the others, or -1."""
    found = lemmas.cast(pl.Enum(among), strict=False).to_physical()
    return found.cast(pl.Int64).fill_null(-1).to_numpy()
