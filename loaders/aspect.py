"""A user's tables for the aspect step: verbs with their classes, and similarities of nouns."""

import re
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError, use_one_of
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.schema.aspect import ASPECT_CLASSES
from verbgraph.kg.words.tokens import folded
from verbgraph.loaders.sheets import plain_name, read_sheet
from verbgraph.loaders.table_files import open_table

_ENCODING_OPTION = "`aspect.encoding=`"  # the corpus has its own
_MOST_NAMED = 20  # of the wrong rows of a table
_NO_CLASS = ("none", "0")
_SPELLINGS = {
    spelling: each.name
    for each in ASPECT_CLASSES.values()
    for spelling in (plain_name(each.name), each.code)
}
# What a class may be written with: plurals, the paper's "with an affected subject", and 4.0.
_TRIMMINGS = r"[()]|\bwith( an)?\b|(?<=ment|tate)s(?![a-z])|(?<=^\d)[.,]0$"


def read_labels(path: Path, column: str, encoding: str, reporter: Reporter) -> pl.DataFrame:
    """Return `verb, aspect`, with the classes that stand under `column`."""
    column = plain_name(column)
    if column in ("", "verb", "line"):
        raise InputError(
            f"`aspect.column=` cannot be '{column}'.",
            "Name the column that holds the classes, and give it another heading if need be.",
        )
    sheet = read_sheet(
        open_table(path, encoding, _ENCODING_OPTION),
        required=("verb", column),
        optional=(),
        may_be_empty=column,
        row_names="verb",
        hint="If the classes stand under another heading, name it with `aspect.column=`.",
    )
    # Packs write give_up, and a pasted cell may hold other spaces than the corpus's one.
    verb = folded("verb").str.replace_all(r"[\s_]+", " ")
    rows = sheet.rows.select("line", verb, given=pl.col(column).fill_null("none"))
    spelled = {given: _plain_class(given) for given in rows["given"].unique()}
    rows = rows.with_columns(spelled=pl.col("given").replace(spelled))
    unlabelled = pl.col("spelled").is_in(_NO_CLASS)
    if left_out := rows.filter(unlabelled.all().over("verb"))["verb"].to_list():
        reporter.note(f"{path}: left out, having no class: {', '.join(left_out)}.")
    rows = rows.filter(~unlabelled)
    if rows.is_empty():
        raise InputError(f"{path} gives no verb a class.", "Add rows such as: essen,activity")

    unknown = rows.filter(~pl.col("spelled").is_in(list(_SPELLINGS)))
    _refuse(
        path,
        unknown.unique("given", maintain_order=True),
        pl.format("'{}' is no aspect class", "given"),
        use_one_of(ASPECT_CLASSES),
    )
    verbs = (
        rows.with_columns(aspect=pl.col("spelled").replace(_SPELLINGS))
        .unique(["verb", "aspect"], keep="first", maintain_order=True)
        .group_by("verb", maintain_order=True)
        .agg(pl.last("line"), "aspect")
    )
    _refuse(
        path,
        verbs.filter(pl.col("aspect").list.len() > 1),
        pl.format("'{}' is both {}", "verb", pl.col("aspect").list.join(" and ")),
        "Keep one class for each verb.",
    )
    # Other people number the classes otherwise, and nothing in a table would show it.
    if codes := sorted(code for code in set(rows["spelled"]) if code.isdigit()):
        meanings = ", ".join(f"{code} as {_SPELLINGS[code]}" for code in codes)
        reporter.note(f"{path}: reading {meanings}.")
    return verbs.select("verb", pl.col("aspect").list.first()).sort("verb")


def _plain_class(given: str) -> str:
    return plain_name(re.sub(_TRIMMINGS, "", given.lower().replace("ities", "ity")))


def read_similarities(path: Path, encoding: str) -> pl.DataFrame:
    """Return `noun1, noun2, similarity`."""
    sheet = read_sheet(
        open_table(path, encoding, _ENCODING_OPTION), ("noun1", "noun2", "similarity"), ()
    )
    if sheet.rows.is_empty():
        raise InputError(f"{path} has no pair of nouns.", "Add rows such as: haus,gebäude,0.8")
    similarity = sheet.numbers("similarity")
    sheet.refuse(
        similarity < 0, "similarity", "similarity {} is negative", "Give 0 to unlike nouns."
    )
    return sheet.rows.select(folded("noun1"), folded("noun2"), similarity)


def _refuse(path: Path, wrong: pl.DataFrame, cause: pl.Expr, remedy: str) -> None:
    """Name the wrong rows all at once, so that one round of edits mends the table."""
    if wrong.height:
        lines = [
            f"{path}:{n}: {what}."
            for n, what in wrong.head(_MOST_NAMED).select("line", cause).rows()
        ]
        if wrong.height > _MOST_NAMED:
            lines.append(f"{wrong.height - _MOST_NAMED:,} more are like these.")
        raise InputError("\n".join(lines), remedy)
