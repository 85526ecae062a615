"""Labelled verb pairs, in the layouts that docs/evaluation.md lists."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError, use_one_of
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.relations.learned.labels import with_implied
from verbgraph.kg.relations.settings import PARTNERS, SIMILAR_FROM_SCORE, UNRELATED
from verbgraph.kg.relations.splits import unordered
from verbgraph.kg.schema.verbs import RELATIONS
from verbgraph.loaders.pairs import orient_pairs, relation_spelling
from verbgraph.loaders.sheets import Sheet, read_sheet
from verbgraph.loaders.table_files import open_table

_LABEL_COLUMNS = ("relation", "relations", "label", "labels")
_LETTERS = {kind.letter: name for name, kind in RELATIONS.items()} | {"n": UNRELATED, "p": PARTNERS}
_OTHER_NAMES = {"ant": "antonymy", "unrelated": UNRELATED, "no-relation": UNRELATED}
_OTHER_NAMES |= dict.fromkeys(("aspect-partner", "partner", "partners"), PARTNERS)
# Relations of WordNet, SimVerb, and Tremper and Frank, which say nothing about ours.
_FOREIGN = ("entails", "causes", "hyper/hyponyms", "cohyponyms", "pre", "ent", "tmp")
_ORDERS = {"before": "happens-before", "after": "happens-after"} | dict.fromkeys(
    ("during", "indef", "undefined"), UNRELATED
)
_LABEL = pl.col("relation")


@dataclass(frozen=True)
class Gold:
    rows: pl.DataFrame  # verb1, relation, verb2; `none` for a pair that has no relation
    relations: tuple[str, ...]  # the relations that the file was labelled for
    partners: pl.Series  # the similar pairs that are one verb in two aspects


def read_gold(
    path: Path,
    encoding: str = "utf-8",
    labels: Mapping[str, str] | None = None,
    min_score: float = SIMILAR_FROM_SCORE,
    reporter: Reporter = SILENT,
) -> Gold:
    """`labels` maps a file's own labels to ours. A `score` from `min_score` up is similarity."""
    columns = (*_LABEL_COLUMNS, "score", "order")
    sheet = read_sheet(open_table(path, encoding), ("verb1", "verb2"), columns)
    sheet = Sheet(path, sheet.rows.with_columns(pl.col("verb1", "verb2").str.to_lowercase()))
    named, scored, ordered = _named(sheet, labels or {}), _scored(sheet, min_score), _ordered(sheet)
    partners = named.filter(relation=PARTNERS).select(unordered())["pair"]
    named = named.with_columns(_LABEL.replace(PARTNERS, "similarity"))
    if len(scored):
        named = named.filter(_LABEL.ne("similarity"), ~_LABEL.str.starts_with("synonym"))
    rows = pl.concat([named, scored, ordered])
    if rows.is_empty():
        raise InputError(
            f"{path} has no labelled pair.",
            f"Under a column `relation`, write one of: {', '.join(RELATIONS)}, {UNRELATED}.",
        )
    if left_out := len(sheet.rows) - rows["line"].n_unique():
        reporter.note(f"{path}: left out {left_out:,} line(s) with no label, or none of ours.")

    advice = f" Or {UNRELATED}. Map a label of your own with `labels={{LABEL: RELATION}}`."
    related = orient_pairs(Sheet(path, rows.filter(_LABEL.ne(UNRELATED))), advice=advice)
    related = with_implied(related.select(verb1="source", relation="relation", verb2="target"))
    unrelated = rows.filter(~unordered().is_in(related.select(unordered())["pair"].implode()))
    ends = ("verb1", "verb2")
    unrelated = unrelated.select(
        verb1=pl.min_horizontal(ends), relation="relation", verb2=pl.max_horizontal(ends)
    )
    # A file that has "none" was labelled for every relation, but a list of antonyms only for one.
    exhaustive = UNRELATED in named["relation"] and not len(scored) and not len(ordered)
    judged = RELATIONS.keys() if exhaustive else set(related["relation"])
    return Gold(
        pl.concat([related, unrelated]).unique().sort(pl.all()),
        tuple(name for name in RELATIONS if name in judged),
        partners,
    )


def _named(sheet: Sheet, labels: Mapping[str, str]) -> pl.DataFrame:
    """Give each label of a cell its own row: `similarity, intensity`, or in letters `SI`."""
    own = {label.lower(): relation for label, relation in labels.items()}
    cell = pl.coalesce(_LABEL_COLUMNS).str.to_lowercase().replace(own)
    label = _LABEL.str.strip_chars().replace(own)
    # A word such as "nein" or "pass" is no run of codes, for it repeats one or has N beside others.
    related = "".join(_LETTERS.keys() - {"n"})
    letters = label.str.contains(f"^[{related}]+$")
    letters &= label.str.extract_all(".").list.n_unique() == label.str.len_chars()
    return (
        _with_label(sheet, cell.str.extract_all(r"[^,;+|]+"))
        .explode("relation")
        .with_columns(
            pl.when(letters).then(label.str.extract_all(".")).otherwise(pl.concat_list(label))
        )
        .explode("relation")
        .with_columns(relation_spelling().replace(_LETTERS | _OTHER_NAMES))
        .filter(~_LABEL.is_in((*_FOREIGN, "")))
    )


def _scored(sheet: Sheet, min_score: float) -> pl.DataFrame:
    similar = sheet.numbers("score") >= min_score
    return _with_label(
        sheet, pl.when(similar).then(pl.lit("similarity")).when(~similar).then(pl.lit(UNRELATED))
    )


def _ordered(sheet: Sheet) -> pl.DataFrame:
    order = pl.col("order").str.to_lowercase()
    sheet.refuse(~order.is_in(list(_ORDERS)), "order", "{} is not an order", use_one_of(_ORDERS))
    return _with_label(sheet, order.replace(_ORDERS))


def _with_label(sheet: Sheet, label: pl.Expr) -> pl.DataFrame:
    return sheet.rows.select("line", "verb1", "verb2", relation=label).drop_nulls()
