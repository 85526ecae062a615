"""What the XML schema of TimeML 1.2 allows, and the nearest valid form of what it does not.

The schema is the one of TempEval-3, which also takes the relation types of TempEval.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from verbgraph.exports.xml import FORBIDDEN_CHARACTER, as_name
from verbgraph.kg.schema.algebra import LINK_TYPES, TIMEML
from verbgraph.kg.timelines.amendments import ID_ATTRIBUTES

# Each attribute has a regular expression for its values.
_ANY, _NUMBER = "(?s:.*)", "-?[0-9]+"
_GRAMMAR = {
    **dict.fromkeys(("modality", "voice", "ont_type"), _ANY),
    "polarity": "POS|NEG",
    "tense": "PAST|PRESENT|FUTURE|INFINITIVE|PRESPART|PASTPART|NONE",
    "aspect": "(IM)?PERFECTIVE(_PROGRESSIVE)?|PROGRESSIVE|NONE",
    "pos": "ADJECTIVE|NOUN|VERB|PREPOSITION|PREP|OTHER|UNKNOWN",
}
_VALUES = {
    "EVENT": {
        **_GRAMMAR,
        **dict.fromkeys(("stem", "mood", "vform"), _ANY),
        "class": "OCCURRENCE|PERCEPTION|REPORTING|ASPECTUAL|STATE|I_STATE|I_ACTION|MODAL",
        "sentID": _NUMBER,
    },
    "TIMEX3": {
        **dict.fromkeys(("value", "quant", "freq"), _ANY),
        "type": "DATE|TIME|DURATION|SET",
        "functionInDocument": "(CREATION|EXPIRATION|MODIFICATION|PUBLICATION|RELEASE|RECEPTION)"
        "_TIME|NONE",
        "temporalFunction": "true|false",
        "mod": "(ON_OR_)?(BEFORE|AFTER)|(LESS|MORE)_THAN|EQUAL_OR_(LESS|MORE)|START|MID|END|APPROX",
        "sentID": _NUMBER,
    },
    "SIGNAL": {"sentID": _NUMBER},
    "MAKEINSTANCE": {**_GRAMMAR, "cardinality": _ANY},
    "TLINK": {
        "relType": "|".join([*LINK_TYPES[TIMEML], "NONE"]),
        "origin": _ANY,
        "changed": "TRUE|FALSE",
    },
    "SLINK": {
        "relType": "MODAL|NEGATIVE|(NEG_)?EVIDENTIAL|(COUNTER_)?FACTIVE|CONDITIONAL",
        **dict.fromkeys(("origin", "syntax"), _ANY),
    },
    "ALINK": {
        "relType": "(RE)?INITIATES|CULMINATES|TERMINATES|CONTINUES",
        **dict.fromkeys(("origin", "syntax"), _ANY),
    },
}
# The attributes that name another element, each with the kind of id that it names.
_LINK_START = {"eventInstanceID": "eiid", "signalID": "sid"}
_REFERENCES = {
    "TIMEX3": dict.fromkeys(("anchorTimeID", "beginPoint", "endPoint"), "tid"),
    "MAKEINSTANCE": {"eventID": "eid", "signalID": "sid"},
    "TLINK": {
        **_LINK_START,
        **dict.fromkeys(("timeID", "relatedToTime", "magnitude"), "tid"),
        "relatedToEventInstance": "eiid",
    },
    "SLINK": {**_LINK_START, "subordinatedEventInstance": "eiid"},
    "ALINK": {**_LINK_START, "relatedToEventInstance": "eiid"},
}
# What is written where a required attribute has no valid value.
_DEFAULTS = {
    "EVENT": {"class": "OCCURRENCE"},
    "TIMEX3": {"type": "DATE", "value": "XXXX-XX-XX"},
    "TLINK": {"relType": "NONE"},
}
# An element is left out unless it has one attribute of each group.
_INDISPENSABLE = {
    "MAKEINSTANCE": [{"eventID"}],
    "TLINK": [{"eventInstanceID", "timeID"}, {"relatedToEventInstance", "relatedToTime"}],
    "SLINK": [{"relType"}, {"eventInstanceID"}, {"subordinatedEventInstance"}],
    "ALINK": [{"relType"}, {"eventInstanceID"}, {"relatedToEventInstance"}],
}


@dataclass
class Markup:
    """An element as the graph has it, and the attributes that it can validly be written with."""

    tag: str
    attributes: dict[str, str]
    span: tuple[int, int] | None = None  # in the text, if it marks any
    words: str | None = None  # the content of a time that stands outside the text
    valid: dict[str, str] = field(default_factory=dict)  # empty if it must be left out


def make_valid(document: Sequence[Markup]) -> None:
    """Fill in `valid` for all the elements of a document."""
    ids: dict[str, dict[str, str]] = defaultdict(dict)  # eid or the like: real, written
    taken: set[tuple[str, str]] = set()
    # An instance names its event, and a link its instances, so they are settled in that order.
    for markup in sorted(document, key=lambda each: list(ID_ATTRIBUTES).index(each.tag)):
        key = ID_ATTRIBUTES[markup.tag]
        markup.valid = _valid_references(markup, ids) | _valid_values(markup)
        if any(group.isdisjoint(markup.valid) for group in _INDISPENSABLE.get(markup.tag, [])):
            markup.valid = {}
            continue
        real = markup.attributes.get(key)
        written = as_name(real or key[0], ascii_only=True)
        while (key, written) in taken:
            written += f"_{len(taken)}"
        taken.add((key, written))
        ids[key].setdefault(real or "", written)
        markup.valid = {key: written} | markup.valid
    for markup in document:
        if markup.tag == "TIMEX3":  # it may name a time that comes later
            markup.valid |= _valid_references(markup, ids)


def _valid_references(markup: Markup, ids: dict[str, dict[str, str]]) -> dict[str, str]:
    return {
        name: ids[key][markup.attributes[name]]
        for name, key in _REFERENCES.get(markup.tag, {}).items()
        if markup.attributes.get(name) in ids[key]
    }


def _valid_values(markup: Markup) -> dict[str, str]:
    valid = dict(_DEFAULTS.get(markup.tag, {}))
    for name, real in markup.attributes.items():
        if allowed := _VALUES[markup.tag].get(name):
            value = FORBIDDEN_CHARACTER.sub(" ", real)
            spellings = (
                s for s in (value, value.upper(), value.lower()) if re.fullmatch(allowed, s)
            )
            if (spelling := next(spellings, None)) is not None:
                valid[name] = spelling
    return valid
