"""Reading MATRES (Ning, Wu and Roth 2018): the order of the start points of TimeML's events."""

import re
from pathlib import Path

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.loaders.text import read_text

LABELS = ("BEFORE", "AFTER", "EQUAL", "VAGUE")
_LINE = re.compile(rf"([^\t]+)\t[^\t]*\t[^\t]*\t(\d+)\t(\d+)\t({'|'.join(LABELS)})")


def read_matres(path: Path) -> pl.DataFrame:
    """Return `document, source, target, label`. The ends are ids of the documents' events."""
    rows = []
    for number, line in enumerate(read_text(path, "utf-8", option="").splitlines(), 1):
        if found := _LINE.fullmatch(line.strip()):
            rows.append((found[1], f"ei{found[2]}", f"ei{found[3]}", found[4]))
        elif line.strip():
            raise InputError(
                f"{path}:{number}: this is not a line of MATRES.",
                "Separate by tabs: a document, two verbs, their two eiid numbers, and one of "
                f"{', '.join(LABELS)}.",
            )
    schema = dict.fromkeys(("document", "source", "target", "label"), pl.String)
    return pl.DataFrame(rows, schema, orient="row")
