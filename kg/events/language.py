"""What a pack's events.toml may hold. Every key is optional."""

import msgspec


class Cues(msgspec.Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """The words that features look for. A model keeps those that it was trained with."""

    modals: list[str] = []  # as lemmas
    negations: list[str] = []  # as forms
    connectives: list[str] = []  # as forms
    auxiliaries: dict[str, list[str]] = {}  # a name, and the forms that count as it
    kinds: dict[str, str] = {}  # a kind of word, and its lemmas with white space between
    compounds: bool = False  # whether a noun is of the kind of a listed word that it ends in


def by_word(lists: dict[str, list[str]]) -> dict[str, str]:
    """Turn `name: words` round. A word that is listed twice has the first name."""
    return {word: name for name, words in reversed(lists.items()) for word in words}
