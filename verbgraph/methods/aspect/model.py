"""A stored aspect model, which is one Parquet file.

Both classifiers are kernel machines, so a model is its labelled verbs with their evidence. The
weights are solved again, in a moment, beside the verbs and nouns of the corpus that it is used on.
"""

from pathlib import Path

import polars as pl

from verbgraph.kg.aspect.evidence import COLUMNS, Evidence
from verbgraph.kg.aspect.samples import USES
from verbgraph.kg.base.files import replacing_file
from verbgraph.kg.base.model_files import ModelFile
from verbgraph.kg.schema.aspect import ASPECT_CLASSES

_FILE = ModelFile("an aspect model", "Make a model with `verbgraph train aspect`.")
_FORMAT_KEY = "verbgraph-aspect-model"
_STORED = pl.Schema({**COLUMNS, "aspect": pl.String(), "basis": pl.String()})
# No lemma holds a tab, so this keeps a model's verbs apart from the corpus's own.
_MARK = "\t"


def write_model(path: Path, lang: str, evidence: Evidence, labels: pl.DataFrame) -> None:
    rows = evidence.table.join(labels, on="verb").sort("verb", "view", "feature")
    with replacing_file(path) as stream:
        rows.write_parquet(stream, metadata={_FORMAT_KEY: str(_FILE.format), "lang": lang})


def read_model(path: Path, lang: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the labels and the evidence, with each verb marked as a model's."""
    with _FILE.read(path) as stored:
        about = pl.read_parquet_metadata(stored)
        _FILE.require_usable(path, int(about[_FORMAT_KEY]), about["lang"], lang)
        rows = pl.read_parquet(stored)
        if rows.schema != _STORED or not _is_sound(rows):
            raise ValueError("its rows are not a model's")
    rows = rows.with_columns(verb=_MARK + pl.col("verb"))
    return rows.filter(view=USES).select("verb", "aspect", "basis"), rows.select(COLUMNS.names())


def unmarked(verbs: pl.DataFrame) -> pl.DataFrame:
    return verbs.with_columns(pl.col("verb").str.strip_prefix(_MARK))


def same_scheme(examples: pl.DataFrame, corpus: pl.DataFrame) -> bool:
    """Whether the model knows most of the dependency labels that the corpus gives its verbs."""
    known, seen = (rows.filter(view="function") for rows in (examples, corpus))
    return 2 * seen.join(known, on="feature", how="semi")["count"].sum() >= seen["count"].sum()


def _is_sound(rows: pl.DataFrame) -> bool:
    sound = pl.all_horizontal(
        pl.all().is_not_null(), pl.col("count") > 0, pl.col("aspect").is_in(list(ASPECT_CLASSES))
    )
    return (
        bool(rows.select(sound.all()).item()) and rows.filter(view=USES)["verb"].is_unique().all()
    )
