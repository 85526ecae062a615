"""Nouns, their clusters, and aspect classes."""

from kg.schema.types import EdgeType, NodeType

KINDS: tuple[NodeType | EdgeType, ...] = ()
INDEXES: dict[str, str] = {}
