"""Features from spelling: prefix pairs, aspect partners and particles, with no rule of a language.

Two verbs of one stem differ by an alternation, such as `u-/iz-` or `-iti/-ovati`. The labels of
other pairs tell what that alternation tends to mean.
"""

import numpy as np
import polars as pl
from scipy import sparse

from verbgraph.kg.relations.learned.labels import LEARNED, PAIR
from verbgraph.kg.relations.learned.matrices import Features, Places, Sparse, Verbs

_LETTERS = 24
_LONGEST_PREFIX = 8
_SHORTEST_BASE = 4
# A shared end includes the infinitive's ending, so it must be longer to be a stem.
_SHARED_START, _SHARED_END = 3, 4


def families(verbs: Verbs) -> Sparse:
    """Pair the verbs that add a prefix or a particle to the same verb, and that verb with them."""
    lemma = pl.col("verb1")
    bases = [lemma.str.slice(cut) for cut in range(_LONGEST_PREFIX + 1)]
    members = pl.concat(
        verbs.lemmas.to_frame("verb1").with_columns(verb2=base)
        for base in (*bases, lemma.str.extract(r"^(\S+) "))
    )
    base = pl.col("verb2")
    membership = verbs.matrix(
        members.filter(base.is_in(verbs.lemmas.implode()), base.str.len_chars() >= _SHORTEST_BASE)
    )
    return membership @ membership.T


def compared(verbs: Verbs, first: Places, second: Places) -> pl.DataFrame:
    """Return how many letters each pair shares at its `start` and `end`, and its `alternation`."""
    pairs = pl.DataFrame(
        {
            "verb1": verbs.lemmas.gather(first),
            "verb2": verbs.lemmas.gather(second),
            "start": _shared(verbs.lemmas, first, second),
            "end": _shared(verbs.lemmas.str.reverse(), first, second),
        }
    )
    start, end = pl.col("start"), pl.col("end")
    endings = (pl.col(verb).str.slice(start) for verb in PAIR)
    prefixes = (pl.col(verb).str.head(pl.col(verb).str.len_chars() - end) for verb in PAIR)
    return pairs.with_columns(
        alternation=pl.when(end >= _SHARED_END, end > start)
        .then(pl.format("{}-/{}-", *prefixes))
        .when(start >= _SHARED_START)
        .then(pl.format("-{}/-{}", *endings))
    )


def shape_features(pairs: pl.DataFrame) -> Features:
    length = pl.col("verb1").str.len_chars()
    shapes = pairs.select(
        pl.col("start", "end") / length,
        contained=pl.max_horizontal("start", "end") == length,
        particle=pl.col("verb1").str.contains(" "),
        length=length.log(),
    )
    return {column.name: column.cast(pl.Float64).to_numpy() for column in shapes}


def trigrams(verbs: Verbs) -> Sparse:
    """Return a row of length 1 for each verb, over the runs of three letters that it has."""
    padded = pl.format("  {}  ", "lemma")
    runs = pl.concat(
        verbs.lemmas.to_frame().with_row_index().with_columns(run=padded.str.slice(start, 3))
        for start in range(_LETTERS)
    )
    runs = runs.filter(pl.col("run").str.len_chars() == 3).unique(maintain_order=True)
    weights, rows, columns = runs.select(
        pl.len().over("index") ** -0.5, "index", pl.col("run").rank("dense")
    )
    shape = len(verbs), runs["run"].n_unique() + 1
    return sparse.csr_array((weights.to_numpy(), (rows.to_numpy(), columns.to_numpy())), shape)


def alternation_features(pairs: pl.DataFrame, labels: pl.DataFrame) -> Features:
    """Give each relation's share of the labels that have the pair's alternation."""
    shares = labels.group_by("alternation").agg(
        *(((pl.col("relation") == name).sum() / (pl.len() + 1)).alias(name) for name in LEARNED),
        seen=pl.len().log1p(),
    )
    found = pairs.select("alternation").join(shares, "alternation", "left", maintain_order="left")
    return {f"alternation {c.name}": c.fill_null(0).to_numpy() for c in found.drop("alternation")}


def _shared(lemmas: pl.Series, first: Places, second: Places) -> Places:
    letters = lemmas.to_numpy().astype(f"U{_LETTERS}").view(np.uint32).reshape(-1, _LETTERS)
    same = (letters[first] == letters[second]) & (letters[first] > 0)
    return np.asarray(np.logical_and.accumulate(same, axis=1).sum(axis=1))
