"""Words that some tools write in other ways than one to a line, numbered 1, 2, 3."""

import re
from dataclasses import replace

import polars as pl

from verbgraph.loaders.corpus.shards import Shard

_SPACE_WORD = re.compile(rb"(?m)^(\d+)\t(\s{4,400})(?<=\t)(?=\S)(.*\n)")
_BROKEN_TEXT = re.compile(rb"(?m)^# text = .*\n(?:[^\t\n#]*\n){1,200}(?=1\t)")
_OF_EACH_PART = ("id", "lemma", "pos", "tag", "features", "head_id", "label")


def has_broken_words(words: pl.DataFrame) -> bool:
    """spaCy makes a word of a line break, and spacy-conll writes it as it is."""
    cut_off = words.select("form", "lemma").filter(words["ragged"])
    blank = pl.col("form").fill_null("").str.strip_chars() == ""
    return not cut_off.filter(blank, pl.col("lemma").is_null()).is_empty()


def rejoin_broken_words(shard: Shard) -> Shard:
    """Put spaces for the line breaks in words and texts. Empty comments keep the lines' numbers."""

    def word(found: re.Match[bytes]) -> bytes:
        return found[1] + b"\t \t \t" + found[3] + b"#\n" * found[2].count(b"\n")

    def text(found: re.Match[bytes]) -> bytes:
        return b" ".join(found[0].split()) + b"\n" + b"#\n" * (found[0].count(b"\n") - 1)

    return [
        replace(
            piece, chunks=[_BROKEN_TEXT.sub(text, _SPACE_WORD.sub(word, b"".join(piece.chunks)))]
        )
        for piece in shard
    ]


def number_words(words: pl.DataFrame) -> pl.DataFrame:
    """Number words whose IDs are names, such as ParlaMint's w1, and look their heads up by those.

    A contraction has the IDs of all its words, as in w4|w5. The first of them gets its form.
    """
    parts = pl.col("id").str.count_matches("|", literal=True).fill_null(0) + 1
    words = words.with_columns(parts=parts, part=pl.int_ranges(parts)).explode("part")

    def own_value(name: str) -> pl.Expr:
        whole = pl.col(name).cast(pl.String)
        values = whole.str.split("|")
        own = values.list.get(pl.col("part"), null_on_oob=True)
        is_split = (pl.col("parts") > 1) & (values.list.len() == pl.col("parts"))
        return pl.when(is_split).then(own).otherwise(whole).cast(words.schema[name]).alias(name)

    words = words.with_columns(
        *(own_value(name) for name in _OF_EACH_PART if name in words),
        form=pl.when(pl.col("part") == 0).then("form").otherwise(pl.lit("")),
        number=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("sentence"),
    )
    heads = words.select("sentence", head_id="id", found="number")
    # An ID that is used twice names no head, so the sentence is reported.
    heads = heads.unique(["sentence", "head_id"], keep="none")
    is_root = pl.col("head_id").is_in(["0", "-", "-1"])
    return words.join(heads, ["sentence", "head_id"], "left", maintain_order="left").with_columns(
        head=pl.coalesce("found", pl.when(is_root).then(pl.lit(0, pl.UInt32)))
    )
