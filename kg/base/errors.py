"""The failures that a user can mend. Each names its cause and a remedy.

A message names a parameter as Python writes it, between backticks: `max_rows=`, `method='paper'` or
`trust_lemmas=True`. The command line shows these as --max-rows, --method paper and --trust-lemmas.
"""

from collections.abc import Collection


class VerbgraphError(Exception):
    """Base of every error that verbgraph raises on purpose."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause}\n{self.remedy}"


class InputError(VerbgraphError):
    """A corpus, an option, a query or an output path cannot be used."""


class NotFoundError(InputError):
    """No resource, verb, language pack or other choice has that name."""


class StaleError(InputError):
    """A decision was not recorded, because another stands than the one that its sender saw."""

    stands: tuple[str | None, str | None] = (None, None)  # that one's verdict and note


class LimitError(InputError):
    """A query took more time, memory, rows or bytes than it may."""


class MediaTypeError(InputError):
    """An answer cannot be written in any of the formats that were asked for."""


class ServerError(VerbgraphError):
    """A download failed, or Neo4j could not be started or reached."""


class CheckError(VerbgraphError):
    """A new release broke a graph check, so it was not published."""


def unknown(what: str, value: object, choices: Collection[object]) -> NotFoundError:
    return NotFoundError(f"There is no {what} '{value}'.", use_one_of(choices))


def use_one_of(choices: Collection[object]) -> str:
    return f"Use one of: {', '.join(map(str, choices))}."


def require_one_of(what: str, value: object, choices: Collection[object]) -> None:
    if value not in choices:
        raise unknown(what, value, choices)


def require_within(parameter: str, value: float | None, lowest: float, highest: float) -> None:
    if value is not None and not lowest <= value <= highest:
        raise InputError(
            f"`{parameter}=` cannot be {value}.", f"Give a number from {lowest:,} to {highest:,}."
        )
