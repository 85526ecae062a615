"""Reading an Accept header."""

from collections.abc import Iterable

import mimeparse

from verbgraph.web.failures import RefusedError


def acceptable(accept: str, offered: Iterable[str]) -> list[str]:
    """Return the offers that the client takes: by q-value, then the more exact match, then ours."""
    try:
        parts = [part for part in accept.lower().split(",") if part.strip()] or ["*/*"]
        ranges = [mimeparse.parse_media_range(part) for part in parts]
    except ValueError as error:
        raise RefusedError(
            400, "The Accept header is malformed.", "Write it as: text/csv, */*;q=0.5"
        ) from error
    ranks = {name: mimeparse.quality_and_fitness_parsed(name, ranges) for name in offered}
    return sorted((name for name in ranks if ranks[name][0]), key=ranks.__getitem__, reverse=True)
