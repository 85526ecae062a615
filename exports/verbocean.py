"""Verb relations as VerbOcean text: `renounce [stronger-than] abandon :: 13.617344`."""

from typing import BinaryIO
from urllib.parse import quote

import polars as pl

from kg.schema import RELATIONS

_LAST_SPACE = "\N{IDEOGRAPHIC SPACE}"


def write(relations: pl.DataFrame, title: str, stream: BinaryIO) -> None:
    labels = {relation.name: f"[{relation.verbocean}]" for relation in RELATIONS.values()}
    flipped = [relation.name for relation in RELATIONS.values() if relation.verbocean_reversed]
    flip = pl.col("relation").is_in(flipped)
    lines = relations.select(
        first=_escaped(pl.when(flip).then("verb2").otherwise("verb1")),
        label=pl.col("relation").replace_strict(labels),
        second=_escaped(pl.when(flip).then("verb1").otherwise("verb2")),
        colons=pl.lit("::"),
        score="confidence",
    )
    stream.write(f"# {title}\n".encode())
    lines.write_csv(
        stream, include_header=False, separator=" ", quote_style="never", float_precision=6
    )


def _escaped(lemma: pl.Expr) -> pl.Expr:
    """Percent-encode what would break a reader: it splits at spaces and skips `#` lines."""
    unsafe = ["#", "%", *filter(str.isspace, map(chr, range(ord(_LAST_SPACE) + 1)))]
    return lemma.str.replace_many({character: quote(character) for character in unsafe})
