"""The scale on which a resource's confidences lie."""

import math
from dataclasses import dataclass

from verbgraph.kg.store.connection import connect
from verbgraph.kg.store.resources import Published, PublishedResource, find_resource
from verbgraph.lookup.cache import ResourceCache
from verbgraph.queries import LOOKUPS
from verbgraph.release.reading import read_whole


@dataclass(frozen=True)
class Scale:
    lowest: int
    highest: int

    @property
    def step(self) -> float:
        width = self.highest - self.lowest
        return 0.01 if width <= 2 else 0.1 if width <= 20 else 1


_SCALES: ResourceCache[Scale] = ResourceCache(outlasts_curation=True)


def confidence_scale(name: str) -> Scale:
    """Return 0 to 1 for a model's probabilities, and otherwise what holds all candidates' scores.

    So it is the same for every verb, and stays the same when a relation is rejected.
    """

    def measure(resource: PublishedResource) -> Scale:
        if resource.about.settings.get("relation_model"):
            return Scale(0, 1)
        (row,) = graph.read(LOOKUPS["confidence-range"].text, resource=resource.name)
        return Scale(math.floor(min(row["lowest"] or 0, 0)), math.ceil(max(row["highest"] or 1, 1)))

    def read(now: Published) -> Scale:
        resource = find_resource(now, name)
        return _SCALES.get(resource, lambda: measure(resource))

    with connect() as graph:
        return read_whole(graph, read)
