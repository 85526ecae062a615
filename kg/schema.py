"""The graph's node, edge and relation types, declared once.

The store, the release folder, RDF, its ontology and shapes, and GraphML all follow these tables,
so a new kind of node or edge needs a declaration here and no code there.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

# Raise one, with a migration, when what is stored would no longer read correctly.
GRAPH_FORMAT = 1
RELEASE_FORMAT = 1
CURATION_FORMAT = 1

# Every node of ours has this label and a `build` property. They tell our nodes from others on a
# shared server, and one release of a resource from the next.
OWNER = "Verbgraph"
RESOURCE = "Resource"

# The scores that the paper compares. Any one of them can serve as an edge's confidence.
SCORES = ("frequency", "pmi", "lmi")
REJECT = "reject"
VERDICTS = ("accept", REJECT, "add")


@dataclass(frozen=True)
class Property:
    name: str
    kind: type[str | int | float | bool]
    meaning: str
    required: bool = False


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


FREQUENCY = Property(
    "frequency", int, "How often the corpus has the word, or the relation's patterns."
)

VERB = NodeType(
    name="verb",
    label="Verb",
    meaning="A verb, known by its lemma.",
    role="word",
    part_of_speech="verb",
    properties=(Property("lemma", str, "A word's dictionary form.", required=True), FREQUENCY),
)

_RELATION = Property("relation", str, "The name of the relation in question.", required=True)
_NOTE = Property("note", str, "What the curator wrote about a decision.")
_PATTERN = Property("pattern", str, "A lexico-syntactic pattern, in which X and Y are the verbs.")
_SCORED = (
    Property("confidence", float, "The score that ranks it; not a probability.", required=True),
    FREQUENCY,
    Property("pmi", float, "Pointwise mutual information of the verbs and the relation."),
    Property("lmi", float, "Frequency times pointwise mutual information."),
    Property("dirt", float, "How alike the verbs' subjects and objects are, from 0 to 1."),
    Property("rule", str, "The rule that made the edge or decided the candidate."),
    Property("curation", str, "A curator's verdict on it: accept, reject or add."),
    _NOTE,
)
_SUPPORT = (
    Part(
        "match",
        "A pattern that matched the pair.",
        {
            "patterns": _PATTERN,
            "pattern_counts": Property("count", int, "How many sentences match."),
        },
    ),
    Part(
        "evidence",
        "A sentence that supports the relation.",
        {
            "evidence": Property("text", str, "A sentence of the corpus."),
            "evidence_sources": Property("source", str, "The sentence's file, line and id."),
            "evidence_patterns": _PATTERN,
        },
    ),
)


@dataclass(frozen=True, kw_only=True)
class RelationType(EdgeType):
    """A relation between verbs. A symmetric one starts at the lemma that sorts first."""

    source: NodeType = VERB
    target: NodeType = VERB
    properties: tuple[Property, ...] = _SCORED
    parts: tuple[Part, ...] = _SUPPORT
    forward: str
    backward: str
    verbocean: str
    verbocean_reversed: bool = False
    wordnet: str = "other"
    aliases: tuple[str, ...] = ()
    implies: str | None = None
    excludes: str | None = None


RELATIONS = {
    relation.name: relation
    for relation in (
        RelationType(
            name="similarity",
            meaning="The verbs mean nearly the same. Unlike synonymy, this is not transitive.",
            edge_type="SIMILAR_TO",
            forward="similar to",
            backward="similar to",
            verbocean="similar",
            wordnet="similar",
            aliases=("synonym", "synonyms", "synonymy"),
            excludes="antonymy",
        ),
        RelationType(
            name="antonymy",
            meaning="The verbs have opposite meanings.",
            edge_type="OPPOSITE_OF",
            forward="opposite of",
            backward="opposite of",
            verbocean="opposite-of",
            wordnet="antonym",
            aliases=("antonym", "antonyms", "opposite"),
            excludes="similarity",
        ),
        RelationType(
            name="intensity",
            meaning="The first verb names a weaker form of the second's action.",
            edge_type="WEAKER_THAN",
            forward="weaker than",
            backward="stronger than",
            verbocean="stronger-than",
            verbocean_reversed=True,
            implies="similarity",
        ),
        RelationType(
            name="happens-before",
            meaning="The first verb's event tends to precede the second's. It is not transitive.",
            edge_type="HAPPENS_BEFORE",
            forward="happens before",
            backward="happens after",
            verbocean="happens-before",
        ),
        RelationType(
            name="enablement",
            meaning="The first verb's action can bring about the second's.",
            edge_type="ENABLES",
            forward="enables",
            backward="enabled by",
            verbocean="can-result-in",
        ),
    )
}
RELATION_OF_EDGE = {relation.edge_type: relation.name for relation in RELATIONS.values()}

CANDIDATE = EdgeType(
    name="candidate",
    meaning="A relation as it was found or loaded, before refinement.",
    edge_type="CANDIDATE",
    source=VERB,
    target=VERB,
    keys=("relation",),
    properties=(_RELATION, *_SCORED, Property("dropped", bool, "Whether its rule dropped it.")),
    parts=_SUPPORT,
)
DECISION = EdgeType(
    name="decision",
    meaning="A curator's decision on a relation.",
    edge_type="DECISION",
    source=VERB,
    target=VERB,
    keys=("relation",),
    properties=(
        _RELATION,
        Property("verdict", str, "accept, reject or add.", required=True),
        _NOTE,
    ),
)

NODE_TYPES = {kind.name: kind for kind in (VERB,)}
EDGE_TYPES: dict[str, EdgeType] = {
    kind.name: kind for kind in (*RELATIONS.values(), CANDIDATE, DECISION)
}

INDEXES = {
    "verbgraph_build": f"(n:{OWNER}) ON (n.build)",
    "verbgraph_verb_lemma": f"(n:{VERB.label}) ON (n.lemma)",
    "verbgraph_verb_resource": f"(n:{VERB.label}) ON (n.resource, n.lemma)",
    "verbgraph_dropped": f"()-[r:{CANDIDATE.edge_type}]-() ON (r.dropped)",
}


def kinds() -> list[NodeType | EdgeType]:
    return [*NODE_TYPES.values(), *EDGE_TYPES.values()]


def relation_total(counts: Mapping[str, int]) -> int:
    """Add up the verb relations among the row counts of a release's tables."""
    return sum(counts.get(name, 0) for name in RELATIONS)


def node_labels() -> list[str]:
    return [RESOURCE, *(kind.label for kind in NODE_TYPES.values())]


def staged(label: str) -> str:
    """Return the label that a node has until its release is published."""
    return f"Staged{label}"
