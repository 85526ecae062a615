"""`--out` for every command that prints rows.

Redirection is not enough: PowerShell's `>` recodes its input, which ruins a workbook.
"""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, get_type_hints

import typer

from verbgraph.cli.options import Force, RowFormat
from verbgraph.cli.output import say
from verbgraph.settings import Output

_template = typer.Typer(add_completion=False)


@_template.command()
def _options(
    out: Annotated[
        Path | None, typer.Option(help="Save the rows as a .xlsx, .tsv or .json file.")
    ] = None,
    force: Force = False,
) -> None:
    """Typer makes the options that `offer_out` adds from this signature."""


_ADDED = typer.main.get_command(_template).params


def offer_out(command: Any) -> None:
    """Add --out and --force to a command, or to those of a group, if it can print a workbook."""
    for member in getattr(command, "commands", {}).values():
        offer_out(member)
    names = {parameter.name for parameter in command.params}
    if "format" not in names or "out" in names:
        return
    formats = get_type_hints(command.callback)["format"]
    if RowFormat.XLSX.name in getattr(formats, "__members__", ()):
        command.params += [option for option in _ADDED if option.name not in names]
        command.callback = _saving(command.callback, formats, "force" in names)


def _saving(
    run: Callable[..., Any], formats: type[StrEnum], takes_force: bool
) -> Callable[..., Any]:
    def save(out: str | None, **options: Any) -> None:
        force = options["force"] if takes_force else options.pop("force")
        if out is None or str(out) == "-":
            run(**options)
            return
        (output := Output(out, force)).check()
        if (ending := output.path.suffix[1:].lower()) in list(formats):
            options["format"] = formats(ending)
        printed, ended = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), typer.Exit()
        try:
            with redirect_stdout(printed):
                run(**options)
        except typer.Exit as early:  # a failed check has rows too
            ended = early
        with output.file() as stream:
            stream.write(printed.detach().getvalue())
        say(f"Wrote {out}.")
        raise ended

    return save
