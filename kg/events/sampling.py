"""A seeded sample of a corpus's documents, taken in the one pass that a build makes."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from verbgraph.kg.words.counters import Tables
from verbgraph.kg.words.tokens import TokenTable, spans_of

# A longer document is sampled in parts of about this size, or a tenth of a small budget.
PART_TOKENS = 2_000


@dataclass(frozen=True)
class DocumentSample:
    """A hash gives each document a random `lot`. The lowest are taken, up to `budget` tokens."""

    budget: int
    seed: int
    detailed: bool = True
    sampled = True

    def count(self, table: TokenTable) -> Tables:
        spans = table.once(spans_of)
        sentences = table.documents().with_columns(len=spans.lengths)
        sentences = _in_parts(sentences, min(PART_TOKENS, self.budget // 10 + 1))
        documents = _described(sentences)
        lots = [self._lot(*document) for document in documents.select("id", "place").rows()]
        documents = self._lowest(documents.with_columns(lot=pl.Series(lots, dtype=pl.UInt64)))
        lots_of = sentences.select("sentence", "part").join(
            documents.select("part", "lot"), on="part", how="left", maintain_order="left"
        )
        is_drawn = lots_of["lot"].is_not_null().to_numpy().take(spans.place)
        # Numbers that count from the start of a shard would mean nothing after the merge.
        tokens = table.tokens.with_columns(pl.col("head").cast(pl.Int32) - pl.int_range(pl.len()))
        tokens = tokens.filter(is_drawn).with_columns(lots_of["lot"].gather(spans.place[is_drawn]))
        lots_of = lots_of.drop("part").drop_nulls()
        quotes = table.quote(lots_of["sentence"]).select("sentence", "text")
        return {
            "documents": documents.drop("part"),
            "sentences": quotes.with_columns(lots_of["lot"]),
            "tokens": tokens,
        }

    def merge(self, parts: Sequence[Tables]) -> Tables:
        documents = pl.concat(
            part["documents"].with_columns(part=number) for number, part in enumerate(parts)
        )
        documents = self._lowest(documents)
        return {"documents": documents.drop("part")} | {
            name: pl.concat(
                part[name].join(
                    documents.filter(part=number), on="lot", how="semi", maintain_order="left"
                )
                for number, part in enumerate(parts)
            )
            for name in ("sentences", "tokens")
        }

    def _lot(self, name: str, place: str) -> int:
        drawn = hashlib.blake2b(f"{self.seed} {name} {place}".encode(), digest_size=8)
        return int.from_bytes(drawn.digest())

    def _lowest(self, documents: pl.DataFrame) -> pl.DataFrame:
        """Keep the lowest lots, and the first past the budget, at which a merge must stop."""
        by_lot = documents.unique("lot", keep="first").sort("lot")
        return by_lot.filter(pl.col("size").cum_sum() - pl.col("size") < self.budget)


def _in_parts(sentences: pl.DataFrame, size: int) -> pl.DataFrame:
    before = pl.col("len").cum_sum() - pl.col("len")
    opens = pl.any_horizontal(pl.col(n).ne_missing(pl.col(n).shift()) for n in ("file", "document"))
    number = (before - pl.when(opens).then(before).forward_fill()) // size + 1
    return sentences.with_columns(number=number).with_columns(
        part=(opens | pl.col("number").ne_missing(pl.col("number").shift())).cum_sum()
    )


def _described(sentences: pl.DataFrame) -> pl.DataFrame:
    """Return the `id, date, title, place, size` of each `part`."""
    sizes = sentences.group_by("part", maintain_order=True).agg(pl.sum("len").cast(pl.Int64))
    numbered = pl.format("{} (part {})", "document", "number")
    return sentences.filter(pl.col("part").is_first_distinct()).select(
        "part",
        pl.when(pl.col("number") == 1).then("document").otherwise(numbered).alias("id"),
        "date",
        "title",
        place=pl.format("{}:{}", "file", "line"),
        size=sizes["len"],
    )
