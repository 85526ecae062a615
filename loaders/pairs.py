"""Verb pairs from outside: VerbOcean text, tables of pairs, and tables of decisions."""

import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

import polars as pl
from verbgraph.kg.base.errors import use_one_of
from verbgraph.kg.base.progress import Reporter
from verbgraph.kg.release.tables import in_stored_order
from verbgraph.kg.schema.verbs import RELATIONS, SCORES, UNDONE, VERDICTS
from verbgraph.loaders.sheets import Sheet, read_sheet

_PAIR = ("verb1", "relation", "verb2")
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
    return bool(line.search(text[:100_000]) or _OWN_HEADER.match(text))


def verbocean_language(text: str) -> str:
    """Our own dumps name their language. Any other is taken for the English original."""
    return header[1] if (header := _OWN_HEADER.match(text)) else "en"


def read_verbocean(
    path: Path, text: str, labels: Mapping[str, str], reporter: Reporter
) -> pl.DataFrame:
    lines = pl.DataFrame({"text": re.split(r"\r\n?|\n", text)}).with_row_index("line", offset=1)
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


def read_pairs(
    path: Path, text: str, labels: Mapping[str, str], reporter: Reporter
) -> pl.DataFrame:
    sheet = read_sheet(path, text, _PAIR, ("confidence", *SCORES, "curation"))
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


def read_decisions(path: Path, text: str) -> Sheet:
    """Return the rows that have a decision, as `line, source, relation, target, verdict, note`."""
    sheet = read_sheet(path, text, (*_PAIR, "decision"), ("note",), may_be_empty="decision")
    return as_decisions(Sheet(path, sheet.rows.drop_nulls("decision")))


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
    sheet = Sheet(
        sheet.path, sheet.rows.with_columns(pl.col("relation").str.to_lowercase().replace(renamed))
    )
    unrelated = relation_spelling().is_in(_NO_RELATION)
    if passed := sheet.rows.filter(unrelated).height:
        reporter.note(
            f"{sheet.path}: left out {passed:,} line(s) labelled {' or '.join(_NO_RELATION)}."
        )
    related = sheet.rows.filter(~unrelated)
    unknown = (
        related.filter(~relation_spelling().is_in(list(_SPELLINGS)))["relation"].unique().sort()
    )
    advice = (
        f" Map each of {', '.join(unknown.head(20))} with `labels={{LABEL: RELATION}}`, "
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
    remedy = use_one_of(RELATIONS) + advice
    sheet.refuse(
        ~relation_spelling().is_in(list(_SPELLINGS)), "relation", "{} is not a relation", remedy
    )
    for verb in ("verb1", "verb2"):
        too_long = pl.col(verb).str.len_chars() > _LONGEST_LEMMA
        cause = f"{verb} is over {_LONGEST_LEMMA:,} characters long"
        sheet.refuse(too_long, verb, cause, "Give a verb's lemma.")
    reverse = relation_spelling().is_in(
        [spelling for spelling, (_, turned) in _SPELLINGS.items() if turned]
    )
    return in_stored_order(
        sheet.rows.select(
            *others,
            source=pl.when(reverse).then("verb2").otherwise("verb1"),
            relation=relation_spelling().replace_strict(
                {key: name for key, (name, _) in _SPELLINGS.items()}
            ),
            target=pl.when(reverse).then("verb1").otherwise("verb2"),
        )
    )
