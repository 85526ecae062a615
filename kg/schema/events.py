"""Documents, their events and times, and the temporal links between those."""

from kg.schema.types import EdgeType, NodeType

KINDS: tuple[NodeType | EdgeType, ...] = ()
INDEXES: dict[str, str] = {}
