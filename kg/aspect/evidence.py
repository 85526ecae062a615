"""All that a corpus shows of its verbs, as one table."""

from dataclasses import dataclass

import polars as pl

from verbgraph.kg.aspect.arrays import Matrix, pivot
from verbgraph.kg.aspect.samples import USES, count_features
from verbgraph.kg.aspect.text import Text
from verbgraph.kg.aspect.vectors import cooccurrences
from verbgraph.kg.lang.aspect import Cues
from verbgraph.kg.usage.uses import Uses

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


def gather(uses: Uses, text: Text, verbs: pl.Series, searched: pl.Series, cues: Cues) -> Evidence:
    """Count the features of `verbs`. Those among `searched` are found however rare they are."""
    table = pl.concat([COLUMNS.to_frame(), *count_features(uses, verbs, searched, cues)])
    verbs = Evidence(table).verbs
    around = cooccurrences(text, text.verbs, verbs, _CONTEXT_WORDS).tocoo()
    context = pl.DataFrame({"verb": verbs.gather(around.row)}).with_columns(
        view=pl.lit(CONTEXT),
        feature=text.lemmas.gather(around.col),
        count=pl.Series(around.data).cast(pl.Int64),
    )
    return Evidence(pl.concat([table, context]))
