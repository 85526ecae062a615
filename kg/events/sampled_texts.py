"""Putting a sample's sentences together as texts, and finding each word's offsets in them."""

import numpy as np
import polars as pl

from verbgraph.kg.events.texts import Texts
from verbgraph.kg.words.counters import Tables

_SPACES = " \t\n\xa0"


def sampled_texts(sample: Tables, budget: int) -> Texts:
    """Put each document together, with a sentence a line."""
    documents = sample["documents"].filter(pl.col("size").cum_sum() <= budget)
    name = pl.col("id")
    documents = documents.sort("id", "place").with_row_index("number")
    numbers = documents.select("lot", "number")
    sentences, tokens = (
        sample[table]
        .join(numbers, on="lot", maintain_order="left")
        .sort("number", maintain_order=True)
        .with_columns(sentence=pl.struct("number", "sentence").rle_id())
        for table in ("sentences", "tokens")
    )
    tokens = tokens.with_columns(
        pl.col("form").str.normalize("NFC"),
        head=(pl.col("head") + pl.int_range(pl.len())).cast(pl.UInt32),
    )
    lines = sentences.select("number", line=_sentence_texts(sentences["text"], tokens) + "\n")
    texts = lines.group_by("number", maintain_order=True).agg(text=pl.col("line").str.join())
    repeat = pl.int_range(1, pl.len() + 1).over("id")
    documents = documents.select(
        "date",
        "title",
        id=pl.when(repeat == 1).then(name).otherwise(pl.format("{} [{}]", name, repeat)),
        text=texts["text"],
    )
    return Texts(documents, _with_offsets(tokens.rename({"number": "text"}), texts["text"]))


def _without_spaces(text: pl.Expr) -> pl.Expr:
    return text.str.replace_many(list(_SPACES), [""])


def _sentence_texts(quotes: pl.Series, tokens: pl.DataFrame) -> pl.Series:
    """Keep a sentence's text if its words spell it. Otherwise, as with "zum", join the words."""
    joined = tokens.group_by("sentence", maintain_order=True).agg(pl.col("form").str.join(" "))
    agree = _without_spaces(pl.col("form")) == _without_spaces(pl.lit(quotes))
    return joined.select(pl.when(agree).then(quotes).otherwise("form")).to_series()


def _with_offsets(tokens: pl.DataFrame, texts: pl.Series) -> pl.DataFrame:
    """The words hold the texts' letters in order, so counting letters finds each word."""
    characters = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    letters = np.flatnonzero(~np.isin(characters, [*map(ord, _SPACES)]))
    letters = np.append(letters, len(characters))
    lengths = (
        tokens.select(_without_spaces(pl.col("form")).str.len_chars()).to_series().cast(pl.Int64)
    )
    after = lengths.cum_sum().to_numpy()
    sizes = texts.str.len_chars().cast(pl.Int64)
    opening = (sizes.cum_sum() - sizes).gather(tokens["text"])
    start = letters[after - lengths.to_numpy()]
    end = np.maximum(letters[after - 1] + 1, start)
    return tokens.with_columns(start=pl.Series(start) - opening, end=pl.Series(end) - opening)
