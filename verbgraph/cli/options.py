"""The options that several commands share, and the command groups that each method adds to."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from verbgraph import InputError
from verbgraph.settings import METHODS


class RowFormat(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSON = "json"
    XLSX = "xlsx"


Format = Annotated[RowFormat, typer.Option(case_sensitive=False, help="How to print the rows.")]
InResource = Annotated[str | None, typer.Option(help="Look in this resource alone.")]
ResourceName = Annotated[str, typer.Argument(help="A resource, as `verbgraph list` names it.")]
Licence = Annotated[str | None, typer.Option(help="The terms that the release states.")]
Citation = Annotated[str | None, typer.Option(help="How the release asks to be cited.")]
Encoding = Annotated[str, typer.Option(help="The encoding of a text file or table.")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace the output even if it was edited or is not ours.")
]
Label = Annotated[
    list[str] | None,
    typer.Option(help="Read a file's label as a relation: LABEL=RELATION, or LABEL=none."),
]

Corpus = Annotated[list[Path], typer.Argument(help="Files or folders, as for `build`.")]
Lang = Annotated[str, typer.Option(help="A language's code, such as hr, or a pack's folder.")]
Method = Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")]
Columns = Annotated[
    str | None,
    typer.Option(help="The columns of a vertical file, such as word,lemma,tag,id,head,deprel."),
]
Parser = Annotated[
    str | None,
    typer.Option(help="A spaCy model or its folder, for raw text.", show_default="by language"),
]
Scheduler = Annotated[
    str | None, typer.Option(help="Parse and count on the Dask cluster at this address.")
]


def key_values(pairs: list[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"'{pair}' has no value.", "Write it as KEY=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


train = typer.Typer(help="Learn a model from labelled data.", no_args_is_help=True)
evaluate = typer.Typer(help="Score a method against labelled data.", no_args_is_help=True)
