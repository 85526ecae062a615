"""What a pack's timeline.toml may hold. Every key is optional."""

import msgspec


class TimelineCues(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Each text is a list of words in lower case, with white space between."""

    only_what_happens: bool = False  # whether a negated event is left out, and not marked
    negations: str = ""  # words that deny a verb: "not"
    only: str = ""  # a negation before these denies nothing: "not only"
    until: str = ""  # nor does it with these: "not until"
    negative_arguments: str = ""  # these deny as or with a subject or object: "nobody", "no"
    modals: str = ""  # words that give an event its modality: "would"
    past_if_denied: str = ""  # modals that speak of the past when negated: "could not be reached"
    conditions: str = ""  # words that open a condition: "if"
    infinitive_markers: str = ""  # words that mark an infinitive: "to"
    intending: str = ""  # verbs whose complement is only intended
    scheduling: str = ""  # words whose complement is still to come
    realising: str = ""  # verbs whose complement does happen
    failing: str = ""  # verbs whose complement does not happen
    denying: str = ""  # words whose verb gets the modality denied: "denied stealing"
    taking_place: str = ""  # verbs whose subject happens at their time: "the vote begins today"
    # Connectives that put their own event before, after or beside another. A preposition and its
    # pronoun are written as one word: before_that.
    marks_earlier: str = ""
    marks_later: str = ""
    marks_simultaneous: str = ""
