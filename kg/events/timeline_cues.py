"""What a pack's timeline.toml may hold. docs/events.md explains each field."""

from typing import Literal

import msgspec

# A prospective event lies after the moment that the text speaks of, which may itself be past.
Tense = Literal["pluperfect", "past", "present", "prospective", "future"]


class TenseRule(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """It fits a word that has any of the `auxiliaries`, if some are listed, and all `features`."""

    tense: Tense
    auxiliaries: str = ""  # with commas between; one may be several words, such as "would have"
    features: str = ""


class TimelineCues(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Each text is a list of words in lower case, with white space between."""

    only_what_happens: bool = False  # whether a negated event is left out, and not marked
    tenses: list[TenseRule] = []
    negations: str = ""
    only: str = ""
    until: str = ""
    negative_arguments: str = ""
    modals: str = ""
    conditions: str = ""
    infinitive_markers: str = ""
    intending: str = ""
    scheduling: str = ""
    realising: str = ""
    failing: str = ""
    marks_earlier: str = ""
    marks_later: str = ""
    marks_simultaneous: str = ""
