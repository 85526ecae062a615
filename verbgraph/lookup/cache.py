"""Keeping what was worked out from a resource, for as long as the resource stays the same."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from verbgraph.kg.store.resources import PublishedResource

T = TypeVar("T")


class ResourceCache(Generic[T]):
    """One value for each resource's name. Threads that want it at once wait for one of them."""

    def __init__(self, *, outlasts_curation: bool = False) -> None:
        self._outlasts_curation = outlasts_curation
        self._locks: dict[str, Lock] = {}
        self._held: dict[str, tuple[str, int, T]] = {}

    def get(
        self,
        resource: PublishedResource,
        make: Callable[[], T],
        renew: Callable[[T, int], T] | None = None,
    ) -> T:
        """After a curation, `renew` updates the old value, given its revision, if it is there."""
        name, build, now = resource.name, resource.build, resource.revision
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
