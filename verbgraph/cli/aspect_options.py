"""The options that `build` shares with `train aspect` and `eval aspect`."""

from pathlib import Path
from typing import Annotated

import typer

from verbgraph.settings import CLUSTERINGS, COUNTINGS, WINDOWS

_GOLD = "A table of verbs and their aspect classes."
_COLUMN = "The column of that table that holds the classes."
Gold = Annotated[Path | None, typer.Option("--gold", "--aspect-gold", help=_GOLD)]
Column = Annotated[str, typer.Option("--column", "--aspect-column", help=_COLUMN)]
AspectGold = Annotated[Path | None, typer.Option(help=_GOLD)]
AspectColumn = Annotated[str, typer.Option(help=_COLUMN)]
AspectModel = Annotated[Path | None, typer.Option(help="A model made by `train aspect`.")]
Seeds = Annotated[
    bool | None,
    typer.Option(help="Learn from the pack's verbs beside the table's.", show_default="with best"),
]
NounSimilarity = Annotated[
    Path | None, typer.Option(help="A table of noun1, noun2, similarity, to cluster nouns by.")
]
TableEncoding = Annotated[str, typer.Option(help="The encoding of the gold and similarity tables.")]
ContextWords = Annotated[
    int, typer.Option(help=f"The dimensions of a noun's vector: {', '.join(map(str, WINDOWS))}.")
]
Clustering = Annotated[str, typer.Option(help=f"How to cluster nouns: {', '.join(CLUSTERINGS)}.")]
Clusters = Annotated[
    str | None,
    typer.Option(
        help="Noun clusters for each slot: a number, three as in 3-5-3, or bic.",
        show_default="up to 40, or 10 with paper",
    ),
]
Counting = Annotated[
    str, typer.Option(help=f"What `paper` counts of a verb's nouns: {', '.join(COUNTINGS)}.")
]
