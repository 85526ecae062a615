"""A seeded sample of a corpus's documents, taken in the one pass that a build makes."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from verbgraph.kg.words.counters import Tables
from verbgraph.kg.words.tokens import TokenTable

# A longer document is sampled in parts of about this size, or a tenth of a small budget.
PART_TOKENS = 2_000


@dataclass(frozen=True)
class DocumentSample:
    """A hash gives each document a random `lot`. The lowest are taken, up to `budget` tokens."""

    budget: int
    seed: int
    detailed: bool = True

    def count(self, table: TokenTable) -> Tables:
        sentences = table.documents().join(table.tokens.group_by("sentence").len(), on="sentence")
        sentences = _in_parts(sentences.sort("sentence"), min(PART_TOKENS, self.budget // 10 + 1))
        documents = sentences.group_by("part", maintain_order=True).agg(
            pl.first("id", "date", "title", "place"), size=pl.sum("len").cast(pl.Int64)
        )
        lots = [self._lot(*document) for document in documents.select("id", "place").rows()]
        documents = self._lowest(documents.with_columns(lot=pl.Series(lots, dtype=pl.UInt64)))
        sentences = sentences.select("sentence", "part").join(documents, on="part")
        # Numbers that count from the start of a shard would mean nothing after the merge.
        tokens = table.tokens.with_columns(pl.col("head").cast(pl.Int32) - pl.int_range(pl.len()))
        quotes = table.quote(sentences["sentence"]).select("sentence", "text")
        lots_of = sentences.select("sentence", "lot")
        return {
            "documents": documents.drop("part"),
            "sentences": quotes.join(lots_of, on="sentence").sort("sentence"),
            "tokens": tokens.join(lots_of, on="sentence", maintain_order="left"),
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
    run = pl.struct("file", "document").rle_id()
    number = (pl.col("len").cum_sum() - pl.col("len")).over(run) // size + 1
    return sentences.with_columns(number=number).with_columns(
        part=pl.struct("file", "document", "number").rle_id(),
        place=pl.format("{}:{}", "file", "line"),
        id=pl.when(pl.col("number") == 1)
        .then("document")
        .otherwise(pl.format("{} (part {})", "document", "number")),
    )
