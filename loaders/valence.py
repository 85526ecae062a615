"""Reading a valence lexicon, such as a table made from CROVALLEX."""

from pathlib import Path

import polars as pl

from verbgraph.kg.words.tokens import folded
from verbgraph.loaders.sheets import read_sheet
from verbgraph.loaders.table_files import open_table


def read_valence(path: Path, encoding: str = "utf-8") -> dict[str, str]:
    """Return each lemma's class. A lemma with several rows has their classes together as one."""
    rows = read_sheet(open_table(path, encoding), ("lemma", "class"), ()).rows
    classes = rows.group_by(folded("lemma")).agg(pl.col("class").unique().sort().str.join(" "))
    return dict(classes.sort("lemma").rows())
