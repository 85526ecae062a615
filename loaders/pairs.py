"""Verb pairs from outside: VerbOcean text, tables of pairs, and tables of decisions."""

import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote

import polars as pl

from verbgraph.kg.base.errors import use_one_of
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.tables import in_stored_order
from verbgraph.kg.schema.verbs import RELATIONS, SCORES, UNDONE, VERDICTS
from verbgraph.loaders.sheets import Sheet, read_sheet
from verbgraph.loaders.table_files import TableFile

_PAIR = ("verb1", "relation", "verb2")
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks", "reason")
_LONGEST_LEMMA = 1000  # Neo4j cannot index much more
# VerbOcean lists the pairs that it could not classify, and gold tables the unrelated ones.
_NO_RELATION = ("unk", "low-vol", "none")
_VERBOCEAN_LINE = (
    r"^(?P<verb1>\S+)\s+\[(?P<relation>[^\]]+)\]\s+(?P<verb2>\S+)\s+::\s+(?P<confidence>\S+)$"
)
_OWN_HEADER = re.compile(r"# verbgraph resource .*, language ([\w-]+),")

# Each way to write a relation: its name, and whether the verbs then stand the other way round.
_SPELLINGS = {
    spelling.lower().replace("_", "-").replace(" ", "-"): (relation.name, reverse)
    for relation in RELATIONS.values()
    for spelling, reverse in (
        (relation.backward, not relation.symmetric),
        (relation.verbocean, relation.verbocean_reversed),
        *((name, False) for name in (relation.name, relation.edge_type, *relation.aliases)),
    )
}


def is_verbocean(text: str) -> bool:
    line = re.compile(r"\S[ \t]+\[[\w-]+\][ \t]+\S+[ \t]+::")
    return bool(line.search(text) or _OWN_HEADER.match(text))


def verbocean_language(text: str) -> str:
    """Our own dumps name their language. Any other is taken for the English original."""
    return header[1] if (header := _OWN_HEADER.match(text)) else "en"


def read_verbocean(file: TableFile, labels: Mapping[str, str], reporter: Reporter) -> pl.DataFrame:
    path, content = file.path, file.content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    lines = pl.read_lines(content, name="text", row_index_name="line", row_index_offset=1)
    lines = lines.with_columns(pl.col("text").str.normalize("NFC"))
    stripped = pl.col("text").str.strip_chars()
    rows = lines.filter(stripped != "", ~stripped.str.starts_with("#"))
    rows = rows.with_columns(stripped.str.extract_groups(_VERBOCEAN_LINE).struct.unnest())
    Sheet(path, rows).refuse(
        pl.col("verb1").is_null(),
        "text",
        "{} is not a VerbOcean line",
        "Write it as: renounce [stronger-than] abandon :: 13.617344",
    )
    escaped = pl.concat([rows["verb1"], rows["verb2"]]).unique()
    plain = {lemma: unquote(lemma) for lemma in escaped.filter(escaped.str.contains("%"))}
    sheet = Sheet(path, rows.with_columns(pl.col("verb1", "verb2").replace(plain)))
    return _relations(sheet, labels, reporter, sheet.numbers("confidence"))


def read_pairs(file: TableFile, labels: Mapping[str, str], reporter: Reporter) -> pl.DataFrame:
    path, sheet = file.path, read_sheet(file, _PAIR, ("confidence", *SCORES, "curation"))
    scores = {
        name: sheet.numbers(name, whole=name == "frequency") for name in ("confidence", *SCORES)
    }
    count = scores["frequency"]
    whole = (count == count.floor()) & count.is_between(0, 2**53)
    sheet.refuse(~whole, "frequency", "frequency {} is not a count", "Give a whole number.")
    if unscored := sheet.rows["confidence"].null_count():
        reporter.note(f"{path}: {unscored:,} row(s) have nothing under `confidence`, and get 1.")
    if sheet.rows["curation"].count():
        reporter.note(
            f"{path}: curation marks are not loaded from a table; load a release for them."
        )
    scores["confidence"] = scores["confidence"].fill_null(1.0)
    return _relations(sheet, labels, reporter, *scores.values())


def read_decisions(file: TableFile, reporter: Reporter) -> Sheet:
    """Return the rows that have a decision, as `line, source, relation, target, verdict, note`."""
    sheet = read_sheet(file, (*_PAIR, "decision"), _NOTES, may_be_empty="decision")
    note = pl.concat_str(_NOTES, separator="; ", ignore_nulls=True).replace("", None)
    rows = sheet.rows.drop_nulls("decision").with_columns(note=note)
    if sheet.unread and not rows["note"].count():
        reporter.note(
            f"{file.path}: passed over the column(s) {', '.join(sheet.unread)}. To keep one with "
            "the decisions, head it `note`."
        )
    return as_decisions(Sheet(file.path, rows))


def as_decisions(sheet: Sheet) -> Sheet:
    verdict, verdicts = pl.col("decision").str.to_lowercase(), (*VERDICTS, UNDONE)
    sheet.refuse(~verdict.is_in(verdicts), "decision", "{} is not a decision", use_one_of(verdicts))
    return Sheet(
        sheet.path, orient_pairs(sheet, pl.col("line"), verdict.alias("verdict"), pl.col("note"))
    )


def _relations(
    sheet: Sheet, labels: Mapping[str, str], reporter: Reporter, *scores: pl.Expr
) -> pl.DataFrame:
    """`labels` maps a file's own labels to relations, or to `none`."""
    renamed = {label.lower(): relation for label, relation in labels.items()}
    given = sheet.rows["relation"].unique()
    meant = given.str.to_lowercase().replace(renamed)
    sheet = Sheet(sheet.path, sheet.rows.with_columns(pl.col("relation").replace(given, meant)))
    unrelated = pl.col("relation").is_in(_labels_among(sheet, _NO_RELATION))
    if passed := sheet.rows.filter(unrelated).height:
        reporter.note(
            f"{sheet.path}: left out {passed:,} line(s) labelled {' or '.join(_NO_RELATION)}."
        )
    related = sheet.rows.filter(~unrelated)
    unknown = sorted({*related["relation"].unique()} - {*_labels_among(sheet, _SPELLINGS)})
    advice = (
        f" Map each of {', '.join(unknown[:20])} with `labels={{LABEL: RELATION}}`, "
        "where RELATION may be none."
    )
    return orient_pairs(Sheet(sheet.path, related), *scores, advice=advice)


def relation_spelling() -> pl.Expr:
    """Write the column `relation` in lower case, with hyphens between its words."""
    return (
        pl.col("relation").str.to_lowercase().str.replace_all(r"[\s_]+", "-").str.strip_chars("[]")
    )


def orient_pairs(sheet: Sheet, *others: pl.Expr, advice: str = "") -> pl.DataFrame:
    """Return `others` and `source, relation, target`, in the order that the graph stores."""
    label = pl.col("relation")
    meanings = {
        given: _SPELLINGS[spelling]
        for given, spelling in _spellings(sheet).items()
        if spelling in _SPELLINGS
    }
    remedy = use_one_of(RELATIONS) + advice
    sheet.refuse(~label.is_in(list(meanings)), "relation", "{} is not a relation", remedy)
    for verb in ("verb1", "verb2"):
        too_long = pl.col(verb).str.len_chars() > _LONGEST_LEMMA
        cause = f"{verb} is over {_LONGEST_LEMMA:,} characters long"
        sheet.refuse(too_long, verb, cause, "Give a verb's lemma.")
    reverse = label.is_in([given for given, (_, turned) in meanings.items() if turned])
    names = {given: name for given, (name, _) in meanings.items()}
    return in_stored_order(
        sheet.rows.select(
            *others,
            source=pl.when(reverse).then("verb2").otherwise("verb1"),
            relation=label.replace(names),
            target=pl.when(reverse).then("verb1").otherwise("verb2"),
        )
    )


def _spellings(sheet: Sheet) -> dict[str, str]:
    """Map each label of a sheet to its `relation_spelling`. A large table has only a few."""
    labels = sheet.rows.select(pl.col("relation").unique())
    return dict(labels.select("relation", spelling=relation_spelling()).rows())


def _labels_among(sheet: Sheet, wanted: Collection[str]) -> list[str]:
    return [label for label, spelling in _spellings(sheet).items() if spelling in wanted]
