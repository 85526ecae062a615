"""The graph's node, edge and relation types, declared once.

The store, the release folder, RDF, its ontology and shapes, and GraphML all follow these tables,
so a new kind of node or edge needs a declaration here and no code there.
"""

from collections.abc import Mapping

from verbgraph.kg.schema import aspect, events, senses, usage, verbs, words
from verbgraph.kg.schema.types import EdgeType, NodeType
from verbgraph.kg.schema.verbs import RELATIONS

# Raise one, with a migration, when what is stored would no longer read correctly.
GRAPH_FORMAT = 1
RELEASE_FORMAT = 1
CURATION_FORMAT = 2
BACKUP_FORMAT = 1

# Every node of ours has this label and a `build` property. They tell our nodes from others on a
# shared server, and one release of a resource from the next.
OWNER = "Verbgraph"
RESOURCE = "Resource"

_KINDS = (
    *verbs.KINDS,
    *usage.KINDS,
    *aspect.KINDS,
    *events.KINDS,
    words.UNLISTED_VERB,
    *senses.KINDS,
)
NODE_TYPES = {kind.name: kind for kind in _KINDS if isinstance(kind, NodeType)}
EDGE_TYPES = {kind.name: kind for kind in _KINDS if isinstance(kind, EdgeType)}

INDEXES = {
    "verbgraph_build": f"(n:{OWNER}) ON (n.build)",
    **verbs.INDEXES,
    **usage.INDEXES,
    **aspect.INDEXES,
    **events.INDEXES,
    **senses.INDEXES,
}


def kinds() -> list[NodeType | EdgeType]:
    return [*NODE_TYPES.values(), *EDGE_TYPES.values()]


def relation_total(counts: Mapping[str, int]) -> int:
    """Add up the verb relations among the row counts of a release's tables."""
    return sum(counts.get(name, 0) for name in RELATIONS)


def node_labels() -> list[str]:
    own = ((kind.label, *kind.sublabels.values()) for kind in NODE_TYPES.values())
    return [RESOURCE, *(label for labels in own for label in labels)]


def staged(label: str) -> str:
    """Return the label that a node has until its release is published."""
    return f"Staged{label}"
