"""Nouns, their clusters, and aspect classes."""

from dataclasses import dataclass

from verbgraph.kg.schema.types import EdgeType, NodeType, Property
from verbgraph.kg.schema.verbs import FREQUENCY, VERB

CLUSTER_SLOTS = ("subject", "object", "prepositional")


@dataclass(frozen=True)
class AspectClass:
    name: str
    code: str  # its number in the table of the paper's authors
    definition: str
    vendler: str  # the class among Vendler's four that holds it


ASPECT_CLASSES = {
    each.name: each
    for each in (
        AspectClass(
            "accomplishment",
            "1",
            "A process that leads up to a result: to produce, to cut.",
            "accomplishment",
        ),
        AspectClass(
            "accomplishment_affected_subject",
            "4",
            "An accomplishment whose result is a change in its subject: to eat, to examine.",
            "accomplishment",
        ),
        AspectClass(
            "achievement", "2", "A change that takes no time: to fall asleep.", "achievement"
        ),
        AspectClass("activity", "5", "A process with no end of its own: to run.", "activity"),
        AspectClass("state", "3", "A situation that holds without change: to exist.", "state"),
    )
}


@dataclass(frozen=True, kw_only=True)
class Membership(EdgeType):
    """An edge from a word to a group of words, which a thesaurus shows as a hierarchy."""


_NAME = Property("name", str, "What a cluster or a class is known by.", required=True)
_SLOT = Property(
    "slot", str, f"A position beside a verb: {', '.join(CLUSTER_SLOTS)}.", required=True
)

NOUN = NodeType(
    name="noun",
    label="Noun",
    meaning="A noun that verbs take as an argument, known by its lemma.",
    role="word",
    part_of_speech="noun",
    properties=(VERB.properties[0], FREQUENCY),
)
NOUN_CLUSTER = NodeType(
    name="noun-cluster",
    label="NounCluster",
    meaning="Nouns that fill one slot and occur in similar contexts.",
    role="concept",
    properties=(
        _NAME,
        _SLOT,
        Property("label", str, "A cluster's most typical nouns.", required=True),
        Property("size", int, "The number of nouns in a cluster."),
    ),
)
ASPECT_CLASS = NodeType(
    name="aspect-class",
    label="AspectClass",
    meaning="A class of verbs whose events unfold in time alike, after Vendler (1967).",
    role="concept",
    properties=(_NAME, Property("definition", str, "What the verbs of a class have in common.")),
)

MEMBER_OF = Membership(
    name="membership",
    meaning="The noun belongs to the cluster. It has at most one cluster for each slot.",
    edge_type="MEMBER_OF",
    source=NOUN,
    target=NOUN_CLUSTER,
    forward="member of",
    properties=(
        Property("weight", float, "The cosine of a noun and its cluster's centre.", required=True),
    ),
)
TAKES = EdgeType(
    name="argument",
    meaning="The verb takes nouns of the cluster in the cluster's slot.",
    edge_type="TAKES",
    source=VERB,
    target=NOUN_CLUSTER,
    forward="takes",
    backward="taken by",
    properties=(
        _SLOT,
        Property("count", int, "How many sentences match.", required=True),
        Property("share", float, "A cluster's part of the nouns in a verb's slot.", required=True),
        Property("nouns", str, "The nouns of a cluster that a verb takes most often."),
    ),
)
HAS_ASPECT = Membership(
    name="classification",
    meaning="The verb is of the aspect class.",
    edge_type="HAS_ASPECT",
    source=VERB,
    target=ASPECT_CLASS,
    forward="has aspect",
    properties=(
        Property("confidence", float, "The probability of the class.", required=True),
        Property("basis", str, "Where a class comes from: predicted, paper, model-labelled, user."),
    ),
)

KINDS: tuple[NodeType | EdgeType, ...] = (
    *(NOUN, NOUN_CLUSTER, ASPECT_CLASS),
    *(MEMBER_OF, TAKES, HAS_ASPECT),
)
INDEXES = {
    "verbgraph_noun_lemma": f"(n:{NOUN.label}) ON (n.lemma)",
    "verbgraph_cluster": f"(n:{NOUN_CLUSTER.label}) ON (n.resource, n.name)",
    "verbgraph_aspect_class": f"(n:{ASPECT_CLASS.label}) ON (n.resource, n.name)",
}
