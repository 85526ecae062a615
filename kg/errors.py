"""The failures that a user can mend. Each names its cause and a remedy."""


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
    """No resource, verb or language pack has that name."""


class LimitError(InputError):
    """A query took more time, memory, rows or bytes than it may."""


class MediaTypeError(InputError):
    """An answer cannot be written in any of the formats that were asked for."""


class ServerError(VerbgraphError):
    """Neo4j could not be fetched, started or reached."""


class CheckError(VerbgraphError):
    """A new release broke a graph check, so it was not published."""
