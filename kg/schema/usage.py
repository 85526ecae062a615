"""Collocations: the words that a verb goes with."""

from verbgraph.kg.schema.types import EdgeType, NodeType, Property
from verbgraph.kg.schema.verbs import FREQUENCY, VERB

SLOTS = ("subject", "object", "indirect", "prepositional", "infinitive", "clause", "adverb")
SAMPLED_USES = 5_000  # of each verb, in a concordance
LINE_ORDERS = ("good", "left", "right", "source", "random")
CONCORDANCE_FORMAT = 1

COLLOCATE = NodeType(
    name="collocate",
    label="Collocate",
    meaning="A word of any class that verbs go with, known by its lemma.",
    properties=(VERB.properties[0], FREQUENCY),
)
COLLOCATION = EdgeType(
    name="collocation",
    meaning="The word is one of the most typical in a slot of the verb.",
    edge_type="COLLOCATES_WITH",
    source=VERB,
    target=COLLOCATE,
    keys=("slot", "marker", "case"),
    properties=(
        Property("slot", str, f"A position beside a verb: {', '.join(SLOTS)}.", required=True),
        Property("marker", str, "A preposition or conjunction, or empty.", required=True),
        Property("case", str, "A case that the slot leaves open, or empty.", required=True),
        Property("count", int, "How many sentences match.", required=True),
        Property("logdice", float, "How typical a collocation is, up to 14.", required=True),
        Property("rank", int, "A collocation's place in its verb's slot, from 1.", required=True),
        Property("example", str, "A good example from the corpus.", quotes=True),
        Property("example_source", str, "An example's file, line and id."),
    ),
)

KINDS: tuple[NodeType | EdgeType, ...] = (COLLOCATE, COLLOCATION)
INDEXES = {"verbgraph_collocate": f"(n:{COLLOCATE.label}) ON (n.resource, n.lemma)"}
