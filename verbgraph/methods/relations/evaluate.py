"""Scoring a resource against labelled pairs, and getting such pairs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import polars as pl

from verbgraph.exports.ranking import at_least, named_bases, of_basis, precision_threshold, ranked
from verbgraph.kg.base.errors import InputError, require_within
from verbgraph.kg.base.files import AnyPath
from verbgraph.kg.base.outputs import Output
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.relations import labelling, splits, validation
from verbgraph.kg.relations.settings import SAMPLE_SIZE, SIMILAR_FROM_SCORE
from verbgraph.kg.release.tables import Release, in_stored_order
from verbgraph.kg.schema.verbs import SCORES, VERB
from verbgraph.loaders.gold import read_gold
from verbgraph.release.current import current_release

_LOWERED = pl.col("verb1", "verb2").str.to_lowercase()


@dataclass(frozen=True)
class RelationScores:
    """docs/evaluation.md says what each column means."""

    table: pl.DataFrame  # the paper's Table 4
    curve: pl.DataFrame  # the points of its Figure 1
    pairs: int  # the labelled pairs that were scored
    unknown_pairs: int  # those with a verb that the resource lacks
    calibration_error: float | None  # None where the confidence is no probability
    calibration_interval: tuple[float, float] | None

    def plot(self, path: AnyPath, *, force: bool = False) -> None:
        """Draw Figure 1 as SVG, PNG or PDF."""
        from verbgraph.methods.plots import draw_precision  # Matplotlib is slow to import

        draw_precision(self.curve, Output(path, force))


def evaluate_relations(
    name: str,
    gold: AnyPath,
    *,
    top: int | None = None,
    basis: str | Collection[str] | None = None,
    min_confidence: float | None = None,
    known_verbs: bool = False,
    reserved: bool = False,
    labels: Mapping[str, str] | None = None,
    min_score: float = SIMILAR_FROM_SCORE,
    encoding: str = "utf-8",
    reporter: Reporter = SILENT,
) -> RelationScores:
    """Score both variants of a resource, or else its `top` edges or those of `min_confidence`.

    `known_verbs` scores only pairs whose verbs the resource has, and `reserved` only test pairs.
    """
    require_within("top", top, 1, 10**9)
    require_within("min_confidence", min_confidence, -(10**12), 10**12)
    require_within("min_score", min_score, -(10**12), 10**12)
    given = read_gold(Path(gold), encoding, labels, min_score, reporter)
    release = _scores(name, basis, reporter)
    verbs = release.table(VERB)["lemma"].str.to_lowercase().implode()
    known = pl.all_horizontal(pl.col("verb1", "verb2").is_in(verbs))
    rows = given.rows.filter(known) if known_verbs else given.rows
    rows = rows.filter(splits.reserved()) if reserved else rows
    if rows.is_empty():
        raise InputError(
            f"{gold} has no pair left to score.",
            "Label more pairs, or leave out `known_verbs=True` and `reserved=True`.",
        )
    if not rows.select(known.any()).item():
        raise InputError(
            f"No pair of {gold} has both its verbs in {name}.",
            "Check that the two are of one language, and that the verbs are infinitives.",
        )

    def marked(edges: pl.DataFrame) -> pl.DataFrame:
        edges = in_stored_order(edges.with_columns(_LOWERED), "verb1", "verb2")
        edges = edges.unique(["verb1", "relation", "verb2"], keep="first", maintain_order=True)
        return validation.marked(edges, rows, given.relations)

    everything = marked(ranked(release))
    if curated := everything.drop_nulls(["right", "curation"]).height:
        reporter.note(f"{curated:,} of the judged edges were curated, and count as any other.")
    tables = [
        validation.partners_apart(marked(edges), rows, given.relations, given.partners).select(
            pl.lit(variant).alias("variant"), pl.all()
        )
        for variant, edges in _variants(release, top, min_confidence).items()
    ]
    calibrated = release.about.settings.get("relation_model")
    error = validation.calibration_error(everything) if calibrated else None
    return RelationScores(
        table=pl.concat(tables),
        curve=pl.concat(validation.precision_curve(everything, s) for s in ("confidence", *SCORES)),
        pairs=rows.select(splits.unordered()).n_unique(),
        unknown_pairs=rows.filter(~known).select(splits.unordered()).n_unique(),
        calibration_error=error,
        calibration_interval=None if error is None else validation.calibration_interval(everything),
    )


def sample_pairs(
    name: str,
    size: int = SAMPLE_SIZE,
    *,
    top: int | None = None,
    basis: str | Collection[str] | None = None,
    reserved: bool = False,
    seed: int = 0,
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Draw related pairs to label blind: `verb1, verb2` and an empty `relation`."""
    require_within("size", size, 1, 10**9)
    require_within("top", top, 1, 10**9)
    require_within("seed", seed, 0, 10**18)
    edges = ranked(_scores(name, basis, reporter))[:top]
    edges = edges.filter(splits.reserved()) if reserved else edges
    sample = labelling.blind_sample(edges, size, seed)
    if len(sample) < size:
        reporter.note(f"There are only {len(sample):,} pairs to draw from.")
    return sample


def label_agreement(
    files: Sequence[AnyPath],
    *,
    labels: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Return `file1, file2, relation, pairs, agreed, kappa` for each two files of labels."""
    if isinstance(files, str | Path) or len(files) < 2:
        raise InputError("Agreement needs two labellings.", "Give two or more files.")
    read = [(str(f), read_gold(Path(f), encoding, labels, reporter=reporter).rows) for f in files]
    tables = []
    for (file1, one), (file2, other) in combinations(read, 2):
        table = labelling.agreement(one, other)
        if not table["pairs"].max():
            raise InputError(
                f"{file1} and {file2} have no pair in common.", "Label copies of one sample."
            )
        tables.append(table.select(pl.lit(file1).alias("file1"), pl.lit(file2).alias("file2"), "*"))
    return pl.concat(tables)


def _scores(name: str, basis: str | Collection[str] | None, reporter: Reporter) -> Release:
    bases = named_bases(basis)
    release = current_release(name, reporter, scores_only=True)
    return of_basis(release, bases) if bases else release


def _variants(
    release: Release, top: int | None, min_confidence: float | None
) -> dict[str, pl.DataFrame]:
    chosen = {}
    if top is not None:
        chosen[f"top {top}"] = ranked(release).head(top)
    if min_confidence is not None:
        chosen[f"confidence {min_confidence:g}+"] = ranked(at_least(release, min_confidence))
    return chosen or {
        "precision": ranked(at_least(release, precision_threshold(release))),
        "coverage": ranked(release),
    }
