"""Verb relations as VerbOcean text: `renounce [stronger-than] abandon :: 13.617344`."""

from typing import BinaryIO
from urllib.parse import quote

import polars as pl

from verbgraph.exports.options import Options
from verbgraph.exports.ranking import ranked
from verbgraph.kg.release.tables import Release
from verbgraph.kg.schema.verbs import RELATIONS

_LAST_SPACE = "\N{IDEOGRAPHIC SPACE}"


def write(release: Release, stream: BinaryIO, options: Options) -> None:
    labels = {relation.name: f"[{relation.verbocean}]" for relation in RELATIONS.values()}
    flipped = [relation.name for relation in RELATIONS.values() if relation.verbocean_reversed]
    flip = pl.col("relation").is_in(flipped)
    lines = ranked(release).select(
        "curation",
        first=_escaped(pl.when(flip).then("verb2").otherwise("verb1")),
        label=pl.col("relation").replace_strict(labels),
        second=_escaped(pl.when(flip).then("verb1").otherwise("verb2")),
        colons=pl.lit("::"),
        score=_score(pl.col("confidence")),
    )
    # The line has no room for a mark, so curated relations are named again in comments.
    marks = lines.drop_nulls("curation").select(
        pl.format("# curator's {}:", "curation"), "first", "label", "second"
    )
    about = release.about
    stream.write(f"# {about.title}, language {about.lang}, {options.selection}\n".encode())
    for table in (marks, lines.drop("curation")):
        text = table.write_csv(include_header=False, separator=" ", quote_style="never")
        stream.write(text.encode())


def _score(score: pl.Expr) -> pl.Expr:
    """Write six decimals, as VerbOcean does, unless a loaded score needs more."""
    fixed = score.clip(-1e15, 1e15).cast(pl.Decimal(38, 6)).cast(pl.String)
    return pl.when(fixed.cast(pl.Float64) == score).then(fixed).otherwise(score.cast(pl.String))


def _escaped(lemma: pl.Expr) -> pl.Expr:
    """Percent-encode what would break a reader: it splits at spaces and skips `#` lines."""
    unsafe = ["#", "%", *filter(str.isspace, map(chr, range(ord(_LAST_SPACE) + 1)))]
    return lemma.str.replace_many({character: quote(character) for character in unsafe})
