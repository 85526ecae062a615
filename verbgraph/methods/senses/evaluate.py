"""Scoring the senses against a table that groups each verb's objects."""

from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from verbgraph.corpus.words import count_with_uses
from verbgraph.kg.base.errors import InputError
from verbgraph.kg.base.files import AnyPath, Paths, as_paths
from verbgraph.kg.base.progress import SILENT, Reporter
from verbgraph.kg.lang import load_pack
from verbgraph.kg.senses.scoring import senses_of_objects, with_baselines
from verbgraph.kg.words.tokens import folded
from verbgraph.loaders.corpus.files import find_files
from verbgraph.loaders.sheets import read_sheet
from verbgraph.loaders.table_files import open_table
from verbgraph.methods.senses.step import find_senses
from verbgraph.settings import Settings


def evaluate_senses(
    corpus: Paths,
    lang: AnyPath,
    gold: AnyPath,
    *,
    encoding: str = "utf-8",
    settings: Settings = Settings(),
    reporter: Reporter = SILENT,
) -> pl.DataFrame:
    """Return `method, verbs, items, precision, recall, f1`: pairwise scores, as means over verbs.

    `gold` has the columns `verb, sense, objects`, with spaces or commas between the objects.
    """
    pack = load_pack(lang)
    sheet = read_sheet(open_table(Path(gold), encoding), ("verb", "sense", "objects"), ())
    words = folded("objects").str.extract_all(r"[^\s,;]+")
    labelled = sheet.rows.select(folded("verb"), gold="sense", word=words).explode("word")
    files = find_files(as_paths(corpus), reporter)
    _, lexicon, uses = count_with_uses("senses", None, files, pack, settings, reporter, None)
    with reporter.step("Finding senses"), threadpool_limits(1):
        batches = find_senses(pack, lexicon, uses)[1]
        found = [labelled.join(senses_of_objects(*b[:2]), ["verb", "word"]) for b in batches]
    if not sum(map(len, found)):
        raise InputError(
            f"The corpus has no frequent verb of {gold} with one of its objects.",
            "Give verbs and objects as lemmas, and a corpus in their language.",
        )
    return with_baselines(pl.concat(found).sort("verb", "word", "gold"))
