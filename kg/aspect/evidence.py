"""All that a corpus shows of its verbs, as one table."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl
from verbgraph.kg.aspect.arrays import Matrix, pivot
from verbgraph.kg.aspect.samples import USES, Text, grammar_of, sample_text, sample_uses
from verbgraph.kg.aspect.vectors import cooccurrences
from verbgraph.kg.words.counters import Counts
from verbgraph.kg.words.lexicon import Lexicon

CONTEXT = "context"
COLUMNS = pl.Schema({"verb": pl.String, "view": pl.String, "feature": pl.String, "count": pl.Int64})
_CONTEXT_WORDS = 2_000


@dataclass(frozen=True)
class Evidence:
    """How often each verb has each feature. A view is a family of features, such as a slot."""

    table: pl.DataFrame  # COLUMNS

    @property
    def uses(self) -> pl.DataFrame:
        """`verb, count`, in the order of every matrix's rows."""
        return self.table.filter(view=USES).select("verb", "count").sort("verb")

    @property
    def verbs(self) -> pl.Series:
        return self.uses["verb"]

    def cells(self, view: str) -> pl.DataFrame:
        return self.table.filter(view=view).drop("view")

    def matrix(self, view: str) -> Matrix:
        return pivot(self.cells(view), self.verbs)


def gather(counts: Counts, lexicon: Lexicon, labelled: Iterable[str]) -> tuple[Evidence, Text]:
    """Count the features of the listed verbs, and of the labelled ones however rare they are."""
    listed = lexicon.verbs.words["lemma"]
    verbs = pl.concat([listed, pl.Series(list(labelled), dtype=pl.String)]).unique()
    text = sample_text(counts, lexicon)
    around = cooccurrences(text, text.verbs, verbs, _CONTEXT_WORDS).tocoo()
    context = pl.select(
        verb=verbs.gather(around.row),
        view=pl.lit(CONTEXT),
        feature=text.lemmas.gather(around.col),
        count=pl.Series(around.data).cast(pl.Int64),
    )
    parts = (sample_uses(counts, lexicon, verbs), grammar_of(counts, lexicon, verbs), context)
    return Evidence(pl.concat(part.select(COLUMNS.names()) for part in parts)), text
