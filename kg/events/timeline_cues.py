"""What a pack's timeline.toml may hold. docs/events.md explains each field."""

import msgspec


class TimelineCues(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Each text is a list of words in lower case, with white space between."""

    only_what_happens: bool = False  # whether a negated event is left out, and not marked
    negations: str = ""
    only: str = ""
    until: str = ""
    negative_arguments: str = ""
    modals: str = ""
    past_if_denied: str = ""
    conditions: str = ""
    infinitive_markers: str = ""
    intending: str = ""
    scheduling: str = ""
    realising: str = ""
    failing: str = ""
    denying: str = ""
    taking_place: str = ""
    marks_earlier: str = ""
    marks_later: str = ""
    marks_simultaneous: str = ""
