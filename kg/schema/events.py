"""Documents, their events and times, and the temporal links between those."""

from dataclasses import dataclass

from verbgraph.kg.schema.types import EdgeType, NodeType, Property
from verbgraph.kg.schema.verbs import VERB

# The paper's classes by priority level: where several fit, the lowest number wins.
CLASS_PRIORITY = {
    "PERCEPTION": 1,
    "ASPECTUAL": 1,
    "REPORTING": 1,
    "I_ACTION": 2,
    "STATE_CHANGE": 3,
    "OCCURRENCE": 4,
    "HALF_GENERIC": 4,
}
EVENT_CLASSES = (*CLASS_PRIORITY, "STATE", "I_STATE")  # the last two are TimeML's alone

EVENT, TIME = "event", "time"
POSITIVE, NEGATIVE = "POS", "NEG"  # the polarities, as TimeML writes them
MISSING = "missing"  # stands in for what a link names and its document lacks

_DOCUMENT = Property("document", str, "The id of the document that it is in.", required=True)
_KEY = Property("key", str, "Its document's id, then #, then its own id.", required=True)
_ID = Property("id", str, "Its name in the annotation.", required=True)
_TEXT = Property("text", str, "The text.", required=True, quotes=True)
_SPAN = (
    Property("start", int, "How many characters of the document's text precede it."),
    Property("end", int, "How many characters of the document's text precede its end."),
)
_TYPE = Property("type", str, "A time's TIMEX3 type, or a link's type as it was annotated.")
_CONFIDENCE = Property("confidence", float, "How sure the model was of it, from 0 to 1.")
_ATTRIBUTES = Property("attributes", str, "Its other TimeML attributes, as JSON.")

DOCUMENT = NodeType(
    name="document",
    label="Document",
    meaning="A text whose events are annotated.",
    properties=(
        _ID,
        _TEXT,
        Property("title", str, "A document's headline.", quotes=True),
        Property("date", str, "When a document was written, as a TIMEX3 value."),
        Property("extras", str, "A document's other TimeML elements, such as SLINK, as JSON."),
    ),
)
SENTENCE = NodeType(
    name="sentence",
    label="Sentence",
    meaning="A sentence of a document.",
    properties=(_KEY, _DOCUMENT, _TEXT, *_SPAN),
)
INTERVAL = NodeType(
    name="interval",
    label="Interval",
    meaning="An event or a time: a stretch of time that starts before it ends.",
    sublabels={EVENT: "Event", TIME: "Time"},
    properties=(
        _KEY,
        _DOCUMENT,
        _ID,
        Property("kind", str, "event, time, or missing if only a link names it.", required=True),
        Property("word", str, "The words of the text that name it."),
        *_SPAN,
        Property("class", str, "An event's class, such as OCCURRENCE."),
        Property("verb", str, "The lemma of the verb that names an event."),
        Property(
            "polarity", str, "NEG if the text says that an event did not happen, or else POS."
        ),
        Property(
            "modality", str, "Why an event is not stated as a fact, such as would or intended."
        ),
        Property("pos", str, "TimeML's part of speech of an event's word, such as VERB."),
        Property("mention", str, "TimeML's eid, which the instances of one event share."),
        _TYPE,
        Property("value", str, "A time's TIMEX3 value, such as 1998-02 or P3D."),
        Property("mod", str, "A time's TIMEX3 modifier, such as APPROX."),
        Property("function", str, "CREATION_TIME for the time that dates its document."),
        _CONFIDENCE,
        _ATTRIBUTES,
    ),
)
CREATION_TIME = "CREATION_TIME"

OF_VERB = EdgeType(
    name="of-verb",
    edge_type="OF_VERB",
    meaning="The verb names the event.",
    source=INTERVAL,
    target=VERB,
    forward="of verb",
)
IN_SENTENCE = EdgeType(
    name="in-sentence",
    edge_type="IN_SENTENCE",
    meaning="The sentence mentions the event or time.",
    source=INTERVAL,
    target=SENTENCE,
    forward="in sentence",
)
IN_DOCUMENT = EdgeType(
    name="in-document",
    edge_type="IN_DOCUMENT",
    meaning="The sentence is part of the document.",
    source=SENTENCE,
    target=DOCUMENT,
    forward="in document",
)
DATE_OF = EdgeType(
    name="date-of",
    edge_type="DATE_OF",
    meaning="The document was written at that time.",
    source=INTERVAL,
    target=DOCUMENT,
    forward="date of",
)


@dataclass(frozen=True, kw_only=True)
class TemporalRelation(EdgeType):
    """One of the paper's relations, which also stands for its converse. An edge is one link."""

    source: NodeType = INTERVAL
    target: NodeType = INTERVAL
    keys: tuple[str, ...] = ("id",)
    properties: tuple[Property, ...] = (
        _ID,
        _TYPE,
        Property("scheme", str, "Whose type a link has: paper or timeml.", required=True),
        _CONFIDENCE,
        _ATTRIBUTES,
    )


TEMPORAL_RELATIONS = {
    edge_type: TemporalRelation(
        name=edge_type.lower().replace("_", "-"),
        edge_type=edge_type,
        forward=edge_type.lower().replace("_", " "),
        backward=backward,
        meaning=meaning,
    )
    for edge_type, backward, meaning in (
        ("BEFORE", "after", "The first ends no later than the second starts."),
        ("EQUALS", "equals", "The two start together and end together."),
        ("DURING", "covers", "The first lies within the second, and is shorter."),
        ("OVERLAP", "overlapped by", "The second starts within the first, and ends after it."),
        ("NON_DETERMINABLE", "non determinable", "The text does not settle which relation holds."),
    )
}

# The graph also holds a start and an end for each interval that is linked or dated. They follow
# from the links, so no release stores them. A point has:
#   document, interval, side   whose start or end it is
#   rank                       see kg.timelines.numbering.ranks
#   step, tangle, not_before, not_after   see kg.timelines.steps.with_steps
#   earliest, latest, exact    see kg.timelines.dates.with_calendar
# An edge has its `link`'s id, and `proper` if that is the paper's DURING.
POINT = "VerbgraphPoint"
POINT_EDGES = {True: "EARLIER", False: "NO_LATER"}  # by whether the order is strict

KINDS: tuple[NodeType | EdgeType, ...] = (
    *(DOCUMENT, SENTENCE, INTERVAL),
    *(OF_VERB, IN_SENTENCE, IN_DOCUMENT, DATE_OF),
    *TEMPORAL_RELATIONS.values(),
)
INDEXES = {
    "verbgraph_document_id": f"(n:{DOCUMENT.label}) ON (n.id)",
    "verbgraph_document_resource": f"(n:{DOCUMENT.label}) ON (n.resource)",
    "verbgraph_point_build": f"(n:{POINT}) ON (n.build)",
    # Checks also run before a release has its public labels.
    "verbgraph_in_document": "(n:Verbgraph) ON (n.build, n.document)",
}
