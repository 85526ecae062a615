"""The senses of a verb, and the verbs that are similar and opposite to each."""

from verbgraph.kg.schema.types import EdgeType, NodeType, Part, Property
from verbgraph.kg.schema.verbs import DECISION, INFERRED, SUPPORTED, VERB

ALIKE = "alike"
# What it can rest on that a verb is named beside a sense.
SENSE_BASES = {
    SUPPORTED: "A model-labelled pair, which the corpus uses alike and with the same argument.",
    INFERRED: "The pack's vectors and pairs suggest it for these uses. It is no finding.",
    ALIKE: "The corpus uses the two alike. The pack has no pairs to tell similar from opposite.",
}
HIDDEN, MERGED = "hidden", "merged"
SENSE_ACTIONS = ("rename", "merge", "hide", "undo")
# A merged sense is numbered after its members: 1+3.
MEMBERS_JOINED_BY = "+"

_HEADWORD = Property(
    "headword", str, "A lemma, with any reflexive or preposition that changes its meaning.", True
)

SENSE = NodeType(
    name="sense",
    label="Sense",
    meaning="A group of a verb's uses that have like arguments and contexts.",
    properties=(
        Property("name", str, "A sense's verb and number, such as draw#2.", required=True),
        Property("verb", str, "The lemma of a sense's verb.", required=True),
        Property("number", str, "A sense's place in its verb, commonest first.", required=True),
        _HEADWORD,
        Property("share", float, "A sense's part of its verb's uses.", required=True),
        Property("count", int, "How many uses have the sense.", required=True),
        Property("frame", str, "What a sense mostly takes beside its subject.", required=True),
        Property("cues", str, "What tells a sense from the others, with counts, as JSON.", True),
        Property("title", str, "The name that a curator gave a sense."),
        Property("withdrawn", str, f"Why a sense is not shown: {HIDDEN} or {MERGED}."),
    ),
    parts=(
        Part(
            "keyword",
            "A typical argument of the sense.",
            {
                "words": Property("word", str, "An argument's lemma."),
                "word_slots": Property("slot", str, "A position beside a verb."),
                "word_markers": Property("marker", str, "A preposition or conjunction, or empty."),
                "word_counts": Property("count", int, "How many sentences match."),
            },
        ),
        Part(
            "quotation",
            "A sentence that shows the sense.",
            {
                "examples": Property("text", str, "A sentence of the corpus.", quotes=True),
                "example_sources": Property("source", str, "The sentence's file, line and id."),
            },
        ),
    ),
)
HAS_SENSE = EdgeType(
    name="verb-sense",
    meaning="The verb has the sense. A sense that a curator has withdrawn has no such edge.",
    edge_type="HAS_SENSE",
    source=VERB,
    target=SENSE,
    forward="has sense",
)
_OF_NEIGHBOURS = (
    _HEADWORD,
    Property("score", float, "What ranks a sense's verbs. It is no probability.", True),
    Property("basis", str, f"One of: {', '.join(SENSE_BASES)}.", required=True),
    Property("shared", str, "An argument that is typical of both a sense and a verb."),
)
# By the name of the relation.
NEIGHBOURS = {
    relation: EdgeType(
        name=f"{word}-verb",
        meaning=f"The verb is {word} to the sense.",
        edge_type=f"HAS_{word.upper()}",
        source=SENSE,
        target=VERB,
        forward=f"has {word}",
        properties=_OF_NEIGHBOURS,
    )
    for relation, word in (("similarity", "similar"), ("antonymy", "opposite"))
}
REJECTED_NEIGHBOUR = EdgeType(
    name="rejected-verb",
    meaning="A sense's similar or opposite verb, set aside while a curator rejects that relation.",
    edge_type="HAS_REJECTED",
    source=SENSE,
    target=VERB,
    keys=DECISION.keys,
    properties=(*(p for p in DECISION.properties if p.name in DECISION.keys), *_OF_NEIGHBOURS),
)
FROM_SENSES = (*NEIGHBOURS.values(), REJECTED_NEIGHBOUR)

KINDS: tuple[NodeType | EdgeType, ...] = (SENSE, HAS_SENSE, *FROM_SENSES)
INDEXES = {
    "verbgraph_sense_headword": f"(n:{SENSE.label}) ON (n.headword)",
    "verbgraph_sense_verb": f"(n:{SENSE.label}) ON (n.resource, n.verb)",
}


def sense_name(verb: str, number: str) -> str:
    return f"{verb}#{number}"


def members_of(number: str) -> list[str]:
    return number.split(MEMBERS_JOINED_BY)
