"""The published resources, as their `Resource` nodes describe them."""

from typing import Any

import msgspec

from verbgraph.kg.base.errors import NotFoundError, ServerError, unknown
from verbgraph.kg.base.text import as_typed
from verbgraph.kg.release.about import LOADED, About
from verbgraph.kg.schema import GRAPH_FORMAT, OWNER, RESOURCE
from verbgraph.kg.store.connection import Graph
from verbgraph.kg.store.migrations import add_basis

# Neo4j applies a commit piece by piece, and a reader can see the pieces. So a writer puts up
# this flag for the moment of the swap. A killed writer's flag expires.
SWAP_FLAG = f"{OWNER}Swap"
_FLAG_MILLISECONDS = 10_000


class PublishedResource(msgspec.Struct, frozen=True, kw_only=True):
    """The properties of a `Resource` node. Those with a default may be missing from an old one."""

    name: str
    lang: str
    release: str
    method: str
    tokens: int | None = None
    verbs: int
    relations: int
    documents: int = 0
    events: int = 0
    links: int = 0
    decisions: int | None = None
    about_json: str = msgspec.field(name="about")
    build: str  # every node of this resource has it as a property
    revision: int = 0  # how often curation has changed this build in place
    fingerprint: str | None = msgspec.field(name="recipe", default=None)  # of what it was made from
    previous: str | None = None  # the release that this one replaced
    journal: str | None = None  # the checksum of the curation journal when this was published
    unapplied: int = 0  # how many of that journal's decisions a loaded release does not show
    restored: bool = False  # whether it came as a finished release, by `load` or `restore`
    format: int = GRAPH_FORMAT
    has_basis: bool = False  # whether its relations have that property

    @property
    def about(self) -> About:
        return About.from_json(self.about_json)

    def properties(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))


Published = list[PublishedResource]

_FLAG = f"OPTIONAL MATCH (flag:{SWAP_FLAG}) WHERE flag.raised > timestamp() - $age"
# Each count ends a step, so the flag is looked at both before and after the resources.
_STATE = f"""
    {_FLAG} WITH count(flag) AS earlier
    OPTIONAL MATCH (r:{OWNER}:{RESOURCE}) WITH earlier, r ORDER BY r.name
    WITH earlier, collect(properties(r)) AS resources
    {_FLAG} WITH earlier, resources, count(flag) AS later
    RETURN resources, earlier + later AS flags
"""


def published(graph: Graph) -> Published:
    """Return the resources, sorted by name."""
    return _readable(graph, graph.read(_STATE, age=_FLAG_MILLISECONDS)[0]["resources"])


def _readable(graph: Graph, resources: list[dict[str, Any]]) -> Published:
    for resource in resources:
        if resource.get("format", GRAPH_FORMAT) > GRAPH_FORMAT:
            raise ServerError(
                f"Resource '{resource['name']}' is stored in graph format {resource['format']}, "
                f"and this verbgraph reads formats up to {GRAPH_FORMAT}.",
                "Upgrade verbgraph. The graph was left as it is.",
            )
    found = msgspec.convert(resources, Published)
    for old in (resource for resource in found if not resource.has_basis):
        add_basis(graph, old.build, old.method == LOADED)
    return [msgspec.structs.replace(resource, has_basis=True) for resource in found]


def select_resources(now: Published, name: str | None) -> Published:
    """Return the resource of that name, or all of them if there is no name. Raise if none fits."""
    if not now:
        raise NotFoundError(
            "The graph has no resource yet." if name is None else f"There is no resource '{name}'.",
            "Build one: `verbgraph build CORPUS --lang hr`, or try `verbgraph demo`.",
        )
    if name is None:
        return now
    if found := [resource for resource in now if resource.name == as_typed(name)]:
        return found
    raise unknown("resource", name, [resource.name for resource in now])


def find_resource(now: Published, name: str) -> PublishedResource:
    return select_resources(now, name)[0]


def resource_names(now: Published, name: str | None) -> list[str]:
    """Name the resources to look in, the one with the most relations first."""
    found = sorted(select_resources(now, name), key=lambda resource: -resource.relations)
    return [resource.name for resource in found]


def settled(graph: Graph) -> Published | None:
    """Return the resources, or None during a swap."""
    (row,) = graph.read(_STATE, age=_FLAG_MILLISECONDS)
    return None if row["flags"] else _readable(graph, row["resources"])
