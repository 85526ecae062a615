"""The graph's node, edge and relation types, declared once."""

from dataclasses import dataclass

# Raise it, with a migration, when a stored graph would no longer read correctly.
GRAPH_FORMAT = 1

# Every node of ours has this label and a `build` property. They tell our nodes from others on a
# shared server, and one release of a resource from the next.
OWNER = "Verbgraph"

RESOURCE = "Resource"
VERB = "Verb"
NODE_LABELS = (RESOURCE, VERB)

CANDIDATE = "CANDIDATE"

INDEXES = {
    "verbgraph_build": (OWNER, "build"),
    "verbgraph_verb_lemma": (VERB, "lemma"),
}

# The scores that the paper compares. Any one of them can serve as an edge's confidence.
SCORES = ("frequency", "pmi", "lmi")


def staged(label: str) -> str:
    """Return the label that a node has until its release is published."""
    return f"Staged{label}"


@dataclass(frozen=True)
class RelationType:
    """A relation from verb1 to verb2."""

    name: str
    edge_type: str
    forward: str  # how it reads from verb1
    backward: str  # how it reads from verb2
    verbocean: str
    verbocean_reversed: bool = False
    implies: str | None = None

    @property
    def symmetric(self) -> bool:
        return self.forward == self.backward


RELATIONS = {
    relation.name: relation
    for relation in (
        RelationType("similarity", "SIMILAR_TO", "similar to", "similar to", "similar"),
        RelationType("antonymy", "OPPOSITE_OF", "opposite of", "opposite of", "opposite-of"),
        RelationType(
            "intensity",
            "WEAKER_THAN",
            "weaker than",
            "stronger than",
            "stronger-than",
            verbocean_reversed=True,
            implies="similarity",
        ),
        RelationType(
            "happens-before", "HAPPENS_BEFORE", "happens before", "happens after", "happens-before"
        ),
        RelationType("enablement", "ENABLES", "enables", "enabled by", "can-result-in"),
    )
}
RELATION_OF_EDGE = {relation.edge_type: relation.name for relation in RELATIONS.values()}
