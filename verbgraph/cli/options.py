"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class RowFormat(StrEnum):
    TABLE = "table"
    TSV = "tsv"
    JSON = "json"


Format = Annotated[RowFormat, typer.Option(case_sensitive=False, help="How to print the rows.")]
InResource = Annotated[str | None, typer.Option(help="Look in this resource alone.")]
ResourceName = Annotated[str, typer.Argument(help="A resource, as `verbgraph list` names it.")]
Licence = Annotated[str | None, typer.Option(help="The terms that the release states.")]
Citation = Annotated[str | None, typer.Option(help="How the release asks to be cited.")]
Encoding = Annotated[str, typer.Option(help="The encoding of a text file or table.")]
