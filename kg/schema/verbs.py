"""Verbs, the relations between them, and what leads to a relation."""

from dataclasses import dataclass

from verbgraph.kg.schema.types import EdgeType, NodeType, Part, Property

# The scores that the paper compares. Any one of them can serve as an edge's confidence.
SCORES = ("frequency", "pmi", "lmi")
# Matching takes time in the cube of a pattern's gap where verbs and cue words crowd a sentence.
WIDEST_GAP = 20
REJECT = "reject"
VERDICTS = ("accept", REJECT, "add")
UNDONE = "undo"  # not a verdict, but the taking back of one
ATTESTED, SUPPORTED, INFERRED, CURATED = "attested", "supported", "inferred", "curated"
# What a relation can rest on.
BASES = {
    ATTESTED: "The corpus states it, by a pattern of this relation or by the order of the verbs.",
    SUPPORTED: "The corpus uses the two verbs alike. A model, if any, names their relation.",
    INFERRED: "Only the model says so. It is not a finding about the corpus.",
    CURATED: "A curator added it.",
    "loaded": "It came from a file.",
}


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
_PATTERN = Property(
    "pattern", str, "A pattern of words or arguments, in which X and Y are the verbs."
)
# It follows from an edge's other properties, so it is no part of a release's id.
BASIS = Property(
    "basis",
    str,
    f"What it rests on. For a relation: {', '.join(BASES)}. "
    "For an aspect class: predicted, or the source of the verb's label.",
)
_SCORED = (
    Property(
        "confidence",
        float,
        "The score that ranks it. It is a probability only where a model gave it.",
        required=True,
    ),
    FREQUENCY,
    Property("pmi", float, "Pointwise mutual information of the verbs and the relation."),
    Property("lmi", float, "Frequency times pointwise mutual information."),
    Property("dirt", float, "How alike the verbs' subjects and objects are, from 0 to 1."),
    Property("rule", str, "The rule that made the edge or decided the candidate."),
    Property("curation", str, "A curator's verdict on it: accept, reject or add."),
    _NOTE,
    BASIS,
    Property("likeness", float, "How alike the corpus uses the verbs, if well beyond chance."),
    Property("in_order", int, "How many documents have the verbs mostly in this order."),
    Property("in_reverse", int, "How many documents have the verbs mostly in the other order."),
    Property("p_value", float, "The chance of so uneven a split of the documents: a sign test."),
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
            "evidence": Property("text", str, "A sentence of the corpus.", quotes=True),
            "evidence_sources": Property("source", str, "The sentence's file, line and id."),
            "evidence_patterns": _PATTERN,
        },
    ),
    Part(
        "driver",
        "A group of features, and what it did to the model's confidence.",
        {
            "drivers": Property("signal", str, "The name of a group of the model's features."),
            "driver_effects": Property("effect", float, "The log-odds that the group adds."),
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
    letter: str  # its short form in a table of labels
    colours: tuple[str, str]  # in the explorer, on a light and on a dark page
    verbocean: str
    verbocean_reversed: bool = False
    wordnet: str = "other"
    aliases: tuple[str, ...] = ()
    used_alike: bool = False  # whether like uses of two verbs speak for it
    implies: str | None = None  # a relation that its pairs always have too
    excludes: str | None = None  # a relation that its pairs never have


RELATIONS = {
    relation.name: relation
    for relation in (
        RelationType(
            name="similarity",
            meaning="The verbs mean nearly the same. Unlike synonymy, this is not transitive.",
            edge_type="SIMILAR_TO",
            forward="similar to",
            backward="similar to",
            letter="s",
            colours=("#0b7a6d", "#45c7b6"),
            verbocean="similar",
            wordnet="similar",
            aliases=("synonym", "synonyms", "synonymy"),
            used_alike=True,
            excludes="antonymy",
        ),
        RelationType(
            name="antonymy",
            meaning="The verbs have opposite meanings.",
            edge_type="OPPOSITE_OF",
            forward="opposite of",
            backward="opposite of",
            letter="a",
            colours=("#c2364a", "#ff8493"),
            verbocean="opposite-of",
            wordnet="antonym",
            aliases=("antonym", "antonyms", "opposite"),
            used_alike=True,
            excludes="similarity",
        ),
        RelationType(
            name="intensity",
            meaning="The first verb names a weaker form of the second's action.",
            edge_type="WEAKER_THAN",
            forward="weaker than",
            backward="stronger than",
            letter="i",
            colours=("#9c5f00", "#e9ad4c"),
            verbocean="stronger-than",
            verbocean_reversed=True,
            used_alike=True,
            implies="similarity",
        ),
        RelationType(
            name="happens-before",
            meaning="The first verb's event tends to precede the second's. It is not transitive.",
            edge_type="HAPPENS_BEFORE",
            forward="happens before",
            backward="happens after",
            letter="b",
            colours=("#2f62c4", "#83a9fa"),
            verbocean="happens-before",
        ),
        RelationType(
            name="enablement",
            meaning="The first verb's action can bring about the second's.",
            edge_type="ENABLES",
            forward="enables",
            backward="enabled by",
            letter="e",
            colours=("#8348b8", "#c49af0"),
            verbocean="can-result-in",
        ),
    )
}
IMPLIES = {name: kind.implies for name, kind in RELATIONS.items() if kind.implies}
EXCLUDES = {name: kind.excludes for name, kind in RELATIONS.items() if kind.excludes}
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

PAIR_EDGES: tuple[EdgeType, ...] = (*RELATIONS.values(), CANDIDATE, DECISION)
KINDS: tuple[NodeType | EdgeType, ...] = (VERB, *PAIR_EDGES)
INDEXES = {
    "verbgraph_verb_lemma": f"(n:{VERB.label}) ON (n.lemma)",
    "verbgraph_verb_resource": f"(n:{VERB.label}) ON (n.resource, n.lemma)",
    "verbgraph_dropped": f"()-[r:{CANDIDATE.edge_type}]-() ON (r.dropped)",
}
