"""What each type of temporal link says about the end points of its two intervals.

A link reads "a TYPE b". `a-` is the start of a and `a+` its end, and every interval has `a- < a+`.
The paper's types are unions of Allen's relations and TimeML's are exact, so a name such as BEFORE
means something only together with its scheme.
"""

from dataclasses import dataclass, replace

PAPER, TIMEML = "paper", "timeml"
UNDETERMINED = "NON_DETERMINABLE"


@dataclass(frozen=True)
class LinkType:
    edge_type: str  # the paper's relation that it implies, which is its edge in the graph
    order: tuple[str, ...] = ()  # from the edge's source a to its target b
    owl_time: str | None = None  # the OWL-Time property that says exactly this, if one does
    proper: bool = False  # the two intervals must also differ
    turned: bool = False  # "a TYPE b" is stored as an edge from b to a

    def converse(self) -> "LinkType":
        return replace(self, turned=True)


_EQUALS = LinkType("EQUALS", ("a- = b-", "a+ = b+"), "intervalEquals")
_UNKNOWN = LinkType(UNDETERMINED)

_BEFORE_OR_MEETS = LinkType("BEFORE", ("a+ <= b-",))
_WITHIN = LinkType("DURING", ("b- <= a-", "a+ <= b+"), "intervalIn", proper=True)
_OVERLAPS = LinkType("OVERLAP", ("a- < b-", "b- < a+", "a+ < b+"), "intervalOverlaps")

_BEFORE = LinkType("BEFORE", ("a+ < b-",), "intervalBefore")
_MEETS = LinkType("BEFORE", ("a+ = b-",), "intervalMeets")
_INSIDE = LinkType("DURING", ("b- < a-", "a+ < b+"), "intervalDuring")
_STARTS = LinkType("DURING", ("a- = b-", "a+ < b+"), "intervalStarts")
_FINISHES = LinkType("DURING", ("b- < a-", "a+ = b+"), "intervalFinishes")
_NOT_AFTER = LinkType(UNDETERMINED, ("a- < b+",))

LINK_TYPES = {
    PAPER: {
        "BEFORE": _BEFORE_OR_MEETS,
        "AFTER": _BEFORE_OR_MEETS.converse(),
        "EQUALS": _EQUALS,
        "DURING": _WITHIN,
        "COVERS": _WITHIN.converse(),
        "OVERLAP": _OVERLAPS,
        "OVERLAPPED_BY": _OVERLAPS.converse(),
        UNDETERMINED: _UNKNOWN,
    },
    TIMEML: {
        "BEFORE": _BEFORE,
        "AFTER": _BEFORE.converse(),
        "IBEFORE": _MEETS,
        "IAFTER": _MEETS.converse(),
        "IS_INCLUDED": _INSIDE,
        "INCLUDES": _INSIDE.converse(),
        "BEGINS": _STARTS,
        "BEGUN_BY": _STARTS.converse(),
        "ENDS": _FINISHES,
        "ENDED_BY": _FINISHES.converse(),
        "SIMULTANEOUS": _EQUALS,
        "IDENTITY": _EQUALS,
        # TimeML's DURING says that an event lasts throughout a time.
        "DURING": _EQUALS,
        "DURING_INV": _EQUALS,
        # TempEval's coarser types. Its OVERLAP says only that the two share some time.
        "OVERLAP": LinkType(UNDETERMINED, ("a- < b+", "b- < a+")),
        "BEFORE-OR-OVERLAP": _NOT_AFTER,
        "OVERLAP-OR-AFTER": _NOT_AFTER.converse(),
        "VAGUE": _UNKNOWN,
    },
}

# The nearest TimeML type to each of the paper's.
AS_TIMEML = {
    "BEFORE": "BEFORE",
    "AFTER": "AFTER",
    "EQUALS": "SIMULTANEOUS",
    "DURING": "IS_INCLUDED",
    "COVERS": "INCLUDES",
    "OVERLAP": "OVERLAP",
    "OVERLAPPED_BY": "OVERLAP",
    UNDETERMINED: "VAGUE",
}
_PAPER_NAMES = {(link.edge_type, link.turned): name for name, link in LINK_TYPES[PAPER].items()}


def paper_type(link: LinkType) -> str:
    """Return which of the paper's eight relations a link implies, in its annotated direction."""
    return _PAPER_NAMES.get((link.edge_type, link.turned), UNDETERMINED)


def is_turned(scheme: str, name: str | None) -> bool:
    """Tell whether a link's edge points against the way it was annotated."""
    return LINK_TYPES[scheme].get(name or "", _UNKNOWN).turned
