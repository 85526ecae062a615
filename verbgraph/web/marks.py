"""Cutting a text at the spans to be marked, so that a template can escape every piece."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def pieces(text: str, spans: Iterable[tuple[int, int, T]]) -> Iterator[tuple[str, T | None]]:
    """Yield each piece with its span's value or None. Where spans overlap, the first is used."""
    done = 0
    for start, end, value in sorted(spans, key=lambda span: span[:2]):
        if done <= start < end:
            yield text[done:start], None
            yield text[start:end], value
            done = end
    yield text[done:], None
