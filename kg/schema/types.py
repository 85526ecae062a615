"""What a kind of node or edge is declared with."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Property:
    name: str
    kind: type[str | int | float | bool]
    meaning: str
    required: bool = False
    # Whether its value is running text of the corpus, which an export can be told to leave out.
    quotes: bool = False


@dataclass(frozen=True)
class Part:
    """Something that an edge has several of. Neo4j holds it as lists of equal length."""

    name: str
    meaning: str
    lists: dict[str, Property]  # the list's name: what each item is


@dataclass(frozen=True, kw_only=True)
class Kind:
    name: str  # of its table
    meaning: str
    properties: tuple[Property, ...] = ()
    parts: tuple[Part, ...] = ()


@dataclass(frozen=True, kw_only=True)
class NodeType(Kind):
    """Its first property is its key: text that is unique within a resource."""

    label: str
    # A word is a lexical entry that evokes a concept; a concept stands in a scheme of its own.
    role: Literal["word", "concept", "thing"] = "thing"
    part_of_speech: str | None = None
    # A second label, by the value of the node's `kind` property.
    sublabels: dict[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.properties[0].name


@dataclass(frozen=True, kw_only=True)
class EdgeType(Kind):
    """Its table has the keys of its ends as `source` and `target`."""

    edge_type: str
    source: NodeType
    target: NodeType
    keys: tuple[str, ...] = ()  # what tells two edges between the same ends apart
    forward: str | None = None  # how it reads from its source, if it states a fact
    backward: str | None = None

    @property
    def symmetric(self) -> bool:
        return self.forward is not None and self.forward == self.backward
