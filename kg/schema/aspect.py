"""Nouns, their clusters, and aspect classes."""

from dataclasses import dataclass

from verbgraph.kg.schema.types import EdgeType, NodeType, Property
from verbgraph.kg.schema.verbs import FREQUENCY, VERB

CLUSTER_SLOTS = ("subject", "object", "prepositional")
# The basis of a label that no list has: the corpus leads to it, or only the pack does.
PREDICTED, INFERRED = "predicted", "inferred"

NOUN_TYPES = {
    "Human": "People, alone or in groups.",
    "Institution": "Organisations and public bodies.",
    "Animal": "Animals.",
    "Plant": "Plants and their parts.",
    "Body": "The body and its parts.",
    "Food": "Food and drink.",
    "Substance": "Materials, liquids and gases.",
    "Nature": "Weather, light, fire and the sky.",
    "Artifact": "Things that people make, vehicles among them.",
    "Place": "Regions, settlements, buildings and rooms.",
    "Time": "Points and periods of time.",
    "Event": "Events, acts and activities.",
    "Information": "What is said, written or shown.",
    "Mind": "Thoughts, feelings and attitudes.",
    "State": "Conditions and qualities.",
    "Money": "Money, prices and assets.",
    "Quantity": "Numbers, parts and measures.",
    "Abstract": "Other abstract things.",
}
PERFECTIVE, IMPERFECTIVE = "perfective", "imperfective"
GRAMMATICAL_ASPECTS = {
    PERFECTIVE: "It presents its event as a whole.",
    IMPERFECTIVE: "It presents its event as going on or repeated.",
    "biaspectual": "It serves as both perfective and imperfective.",
}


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
_TYPE = Property("semantic_type", str, "The semantic type of a noun or of most nouns of a cluster.")
_DEFINITION = Property("definition", str, "What the verbs of a class have in common.")
_BASIS = Property(
    "basis", str, f"Where a class comes from: {PREDICTED}, {INFERRED}, or the source of a label."
)

NOUN = NodeType(
    name="noun",
    label="Noun",
    meaning="A noun that verbs take as an argument, known by its lemma.",
    role="word",
    part_of_speech="noun",
    properties=(
        VERB.properties[0],
        FREQUENCY,
        _TYPE,
        Property("type_basis", str, f"Where a noun's type comes from: {PREDICTED}, or a list."),
    ),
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
        _TYPE,
    ),
)
ASPECT_CLASS = NodeType(
    name="aspect-class",
    label="AspectClass",
    meaning="A class of verbs whose events unfold in time alike, after Vendler (1967).",
    role="concept",
    properties=(_NAME, _DEFINITION),
)
GRAMMATICAL_ASPECT = NodeType(
    name="grammatical-aspect",
    label="GrammaticalAspect",
    meaning="Perfective, imperfective or both, in a language whose verbs are one of these.",
    role="concept",
    properties=(_NAME, _DEFINITION),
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
        Property("count", int, "How many sentences match."),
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
TAKES_NOUN = EdgeType(
    name="filler",
    meaning="The verb is among those that take the noun most often in a slot.",
    edge_type="TAKES_NOUN",
    source=VERB,
    target=NOUN,
    keys=("slot",),
    properties=(_SLOT, Property("count", int, "How many sentences match.", required=True)),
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
        _BASIS,
    ),
)
HAS_GRAMMATICAL_ASPECT = Membership(
    name="aspect-value",
    meaning="The verb has the grammatical aspect.",
    edge_type="HAS_GRAMMATICAL_ASPECT",
    source=VERB,
    target=GRAMMATICAL_ASPECT,
    forward="has grammatical aspect",
    properties=(Property("confidence", float, "The probability of the class."), _BASIS),
)
ASPECT_PARTNER = EdgeType(
    name="aspect-pair",
    meaning="The first verb is the imperfective, and the second the perfective, of one meaning.",
    edge_type="ASPECT_PARTNER",
    source=VERB,
    target=VERB,
    forward="imperfective of",
    backward="perfective of",
    properties=(_BASIS,),
)

KINDS: tuple[NodeType | EdgeType, ...] = (
    *(NOUN, NOUN_CLUSTER, ASPECT_CLASS, GRAMMATICAL_ASPECT),
    *(MEMBER_OF, TAKES, TAKES_NOUN, HAS_ASPECT, HAS_GRAMMATICAL_ASPECT, ASPECT_PARTNER),
)
INDEXES = {
    "verbgraph_noun_lemma": f"(n:{NOUN.label}) ON (n.lemma)",
    "verbgraph_cluster": f"(n:{NOUN_CLUSTER.label}) ON (n.resource, n.name)",
    "verbgraph_aspect_class": f"(n:{ASPECT_CLASS.label}) ON (n.resource, n.name)",
}
