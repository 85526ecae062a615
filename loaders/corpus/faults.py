"""What can be wrong with a sentence of a parsed corpus: finding it, and how to mend it."""

from enum import Enum

import numpy as np
import polars as pl

from verbgraph.kg.base.errors import InputError

MAX_WORDS = 10_000
PARSE_FIRST = (
    "Give a corpus that is tagged, lemmatised and parsed, or give its plain text as a .txt file, "
    "which verbgraph parses. If its columns are in another order, name them with `columns=`."
)


class Fault(Enum):
    """A cause and its remedy. A sentence is reported with the first of these that it has,
    because a broken line also upsets the IDs and heads around it."""

    NO_TABS = (
        "the line has no tabs",
        "Columns must be separated by tabs. If this is raw text, end its name in .txt.",
    )
    COLUMNS = (
        "the line has too few or too many filled columns",
        "Give each word all its columns (10 in CoNLL-U), with _ in an empty one.",
    )
    ID = (
        "the first column is not a word's number",
        "Start each line with an ID such as 3, 3-4 or 3.1, or with # for a comment.",
    )
    ORDER = (
        "the word IDs do not run 1, 2, 3",
        "Restore the missing line or the break between two sentences, or check `columns=`.",
    )
    LENGTH = f"the sentence has over {MAX_WORDS:,} words", "Split the text into sentences."
    UNPARSED = "the sentence is not parsed (HEAD or DEPREL is _)", PARSE_FIRST
    HEAD = (
        "HEAD is not another word of the sentence",
        "Restore the sentence's missing lines, parse it again, or check `columns=`.",
    )
    CYCLE = "the heads form a cycle", "Parse the sentence again."

    def __init__(self, cause: str, remedy: str) -> None:
        self.cause = cause
        self.remedy = remedy


def truncated(file: str, line: int) -> InputError:
    return InputError(
        f"{file}:{line}: the file is truncated: it ends in the middle of a sentence.",
        "Copy or download it again, or delete the unfinished sentence.",
    )


def find_faults(words: pl.DataFrame, stray_lines: pl.DataFrame) -> pl.DataFrame:
    """Return the `sentence`, `row` and `fault` of each malformed sentence.

    `stray_lines` are the lines that are neither words, nor comments, nor breaks.
    """
    head, position = pl.col("head"), pl.col("position")
    astray = head.is_null() | (head > pl.col("length")) | (head == position)
    in_words = {
        Fault.COLUMNS: pl.col("ragged"),
        Fault.ORDER: pl.col("number").ne_missing(position),
        Fault.LENGTH: pl.col("length") > MAX_WORDS,
        Fault.UNPARSED: pl.col("unparsed"),
        Fault.HEAD: astray,
        Fault.CYCLE: pl.col("rootless"),
    }
    in_stray_lines = {
        Fault.NO_TABS: pl.col("one_column"),
        Fault.ID: ~pl.col("start").str.contains(r"^[0-9]+[-.][0-9]+$"),  # multiword or empty node
    }
    row = pl.int_range(pl.len(), dtype=pl.UInt32)
    heads = words.select(pl.when(~astray & (head > 0)).then(row + head - position))
    words = words.with_columns(rootless=_find_rootless(heads.to_series()))
    kinds = pl.Enum(list(Fault.__members__))
    found = pl.concat(
        lines.lazy()
        .filter(pl.any_horizontal(tests.values()))
        .select(
            "sentence",
            "row",
            fault=pl.coalesce(
                pl.when(test).then(pl.lit(fault.name, kinds)) for fault, test in tests.items()
            ),
        )
        for lines, tests in ((words, in_words), (stray_lines, in_stray_lines))
    )
    ranked = found.sort("sentence", "fault", "row")
    return ranked.unique("sentence", keep="first", maintain_order=True).collect()


def _find_rootless(heads: pl.Series) -> pl.Series:
    """Tell which words never reach a root. Each round doubles the distance climbed."""
    root = len(heads)
    above = np.append(heads.fill_null(root).to_numpy().astype(np.intp), root)
    for _ in range(MAX_WORDS.bit_length()):
        above = above.take(above)
        if above.min() == root:
            break
    return pl.Series(above[:-1] != root)
