"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from kg.errors import InputError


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


def key_values(pairs: list[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"'{pair}' has no value.", "Write it as KEY=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)
