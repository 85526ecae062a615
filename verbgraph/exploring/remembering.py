"""Keeping what was worked out from a resource, for as long as the resource stays the same."""

from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def revision(resource: Mapping[str, Any]) -> int:
    """Count the curations that have changed this build in place."""
    return int(resource.get("revision", 0))


class Memory(Generic[T]):
    """One value for each resource's name. Threads that want it at once wait for one of them."""

    def __init__(self, *, outlasts_curation: bool = False) -> None:
        self._outlasts_curation = outlasts_curation
        self._locks: dict[str, Lock] = {}
        self._held: dict[str, tuple[str, int, T]] = {}

    def recall(
        self,
        resource: Mapping[str, Any],
        make: Callable[[], T],
        renew: Callable[[T, int], T] | None = None,
    ) -> T:
        """After a curation, `renew` gets the old value and its revision, and saves a `make`."""
        name, build, now = resource["name"], resource["build"], revision(resource)
        with self._locks.setdefault(name, Lock()):
            held = self._held.get(name)
            if held is None or held[0] != build:
                value = make()
            elif held[1] >= now or self._outlasts_curation:
                return held[2]
            else:
                value = renew(held[2], held[1]) if renew else make()
            self._held[name] = build, now, value
            return value
