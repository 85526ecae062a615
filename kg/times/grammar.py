"""A pack's times.toml, and its patterns as regular expressions.

The file's keys:

    dates, durations, sets  Patterns. Of matches that overlap, the first counts, then the longest.
    ignored    Patterns for what only looks like a time, such as a price.
    words      Kinds of word. Each is a list, or a table of lists under their fields or their
               number. A word that is listed with a capital needs it.
    parts      Named pieces of patterns.
    endings    With F = "a e u", godin+F stands for three forms. A - is no ending.
    compounds  Whether a word that is made of listed words is read as those words.
    ranges     The words that join two dates, which then share a month or a year.
    signals    The prepositions that mean each `Signal`.
    tense      The rules that give a verb its tense by its auxiliaries and features, and the
               lists of `TenseWords`.

A pattern is a regular expression over words, 'signs', KINDS, PARTS and <word classes>, which
include <plural>. A ~ allows no space before what follows, and [ ] marks the time if the pattern
also names words around it. Numbers in digits have the kinds in `_DIGITS`. A pattern gets its fields
from its words, from {field=value}, and from field: before a number. `fields.py` explains them.

A text is spelled with two characters for each piece of a word: a symbol for the kinds that the
piece belongs to, and a mark for its word class and for how it is joined to the piece before.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

import msgspec

from verbgraph.kg.lang.labels import WORD_CLASSES
from verbgraph.kg.times.fields import DATE, DURATION, SET, Fields, parse_fields
from verbgraph.kg.times.tenses import TenseRule

Signal = Literal["AT", "BEFORE", "AFTER", "SINCE", "UNTIL", "BY", "FOR", "BETWEEN"]


class TenseWords(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    rules: list[TenseRule] = []
    plans: str = ""  # words whose infinitive lies ahead, whatever their own tense
    planned_for: str = ""  # prepositions that lead from such a word to a time ahead
    reports: str = ""  # verbs of saying, whose date is not the story's
    since: str = ""  # prepositions whose time is past, whatever the tense


class TimesFile(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Lists of words are strings, with white space between the words."""

    dates: list[str] = []
    durations: list[str] = []
    sets: list[str] = []
    ignored: list[str] = []
    parts: dict[str, str] = {}
    words: dict[str, str | dict[str, str]] = {}
    endings: dict[str, str] = {}
    compounds: bool = False
    ranges: str = ""
    signals: dict[Signal, str] = {}
    tense: TenseWords = msgspec.field(default_factory=TenseWords)


# Kinds of number in digits: how many digits they have, and their values.
_DIGITS = {
    "DD": ((1, 2), range(1, 32)),
    "MM": ((1, 2), range(1, 13)),
    "HH": ((1, 2), range(25)),
    "SIXTY": ((2,), range(60)),
    "YY": ((2,), range(100)),
    "YYY": ((3,), range(1000)),
    "YYYY": ((4,), range(1000, 2200)),
    "MODERN": ((4,), range(1800, 2100)),
    "TENS": ((2, 4), range(10, 2200, 10)),
    "ROUND": ((3, 4), range(100, 10_000, 50)),
    "DIGITS": ((1, 2, 3, 4), range(10_000)),
}
CLASSES = (*WORD_CLASSES, "plural", "other")  # a plural noun is of the class plural
SPACED, TOUCHING, INSIDE = JOINS = range(3)
UNLISTED = "_"
FIRST_MARK, _FIRST_SYMBOL = 0x100, 0x200

_TOKEN = re.compile(
    r"""\s*(?: \{(?P<fields>[^}]*)\} | <(?P<classes>[a-z ]+)> | '(?P<sign>\S)'
    | (?P<role>[a-z]+):(?P<opens>\()? | (?P<name>[A-Z][A-Z_]+\b)
    | (?P<word>[^\W\d_]+(?:\+[A-Z]+)?) | (?P<operator>\(\?<?[=!]|[]()|?*[~^$]) | (?P<stray>\S) )""",
    re.VERBOSE,
)


def _marks(classes: tuple[str, ...] = CLASSES, joins: tuple[int, ...] = tuple(JOINS)) -> str:
    places = (CLASSES.index(name) * len(JOINS) + join for name, join in product(classes, joins))
    return f"[{''.join(chr(FIRST_MARK + place) for place in places)}]"


def _key(listed: str) -> str:
    return listed if listed.islower() else listed.capitalize()


def _keys(piece: str) -> tuple[str, ...]:
    """A word that is listed in lower case may have any case, but a listed capital is needed."""
    return (piece.capitalize(), piece.lower()) if piece[0].isupper() else (piece.lower(),)


_WORD_BOUNDARY = f"(?!.{_marks(joins=(INSIDE,))})"
_OPERATORS = {
    "(": "(?:",
    "[": f"(?P<start>){_WORD_BOUNDARY}(?:",
    "]": f")(?P<end>){_WORD_BOUNDARY}",
    "~": f"(?=.{_marks(joins=(TOUCHING, INSIDE))})",
    "^": "(?<![^\n])",
    "$": "(?![^\n])",
}


@dataclass(frozen=True)
class Capture:
    """What one group of a rule says: fixed fields, those of a kind's word, or a role's number."""

    fields: Fields | None = None
    kind: str | None = None
    role: str | None = None


@dataclass(frozen=True)
class Rule:
    type: str | None  # None for what only looks like a time
    pattern: re.Pattern[str]
    captures: dict[str, Capture]


class TimeGrammar:
    """Raises ValueError, with the cause, if the file's patterns or meanings cannot be read."""

    def __init__(self, file: TimesFile) -> None:
        self.file = file
        self._kinds: dict[str, set[str]] = defaultdict(set)  # of each listed form
        self._meanings: dict[tuple[str, str], Fields] = {}  # by kind and form
        self._numbers: dict[str, float] = {}
        self._read_words()
        by_type = {None: file.ignored, SET: file.sets, DATE: file.dates, DURATION: file.durations}
        patterns = [(kind, pattern) for kind, listed in by_type.items() for pattern in listed]
        for pattern in (*(pattern for _, pattern in patterns), *file.parts.values()):
            for token in _TOKEN.finditer(pattern):
                if word := token["word"] or token["sign"]:
                    self._list(f"'{word}", word)

        self._meaningful = {kind for kind, _ in self._meanings}
        forms = (spelling for form in self._kinds for spelling in (form, form.capitalize()))
        digits = (f"{n:0{width}}" for width in (1, 2, 3, 4) for n in range(min(10**width, 2300)))
        sets = sorted({self._kinds_of(form) for form in (*forms, *digits)}, key=sorted)
        self._symbols = {kinds: chr(code) for code, kinds in enumerate(sets, _FIRST_SYMBOL)}
        self._members: dict[str, str] = defaultdict(str)
        for kinds, symbol in self._symbols.items():
            for kind in kinds:
                self._members[kind] += symbol
        self.rules = [self._rule(kind, pattern) for kind, pattern in patterns]

    def forms(self, words: str) -> list[str]:
        """Spell out a list of words, in which `stem+NAME` takes each of those endings."""
        return [form for word in words.split() for form in self._inflected(word)]

    def compound_parts(self) -> set[str]:
        listed = self._kinds if self.file.compounds else ()
        return {form.lower() for form in listed if len(form) > 1 and form.isalpha()}

    def symbol(self, piece: str) -> str:
        kinds = self._kinds_of(piece)
        return self._symbols[kinds] if kinds else UNLISTED

    def has_meaning(self, piece: str) -> bool:
        """Tell whether a piece is in digits or has a meaning."""
        return piece.isdecimal() or not self._meaningful.isdisjoint(self._kinds_of(piece))

    def meaning(self, kind: str, piece: str) -> Fields:
        return self._meanings.get((kind, piece.lower()), {})

    def number(self, piece: str) -> float | None:
        return next((self._numbers[key] for key in _keys(piece) if key in self._numbers), None)

    def _read_words(self) -> None:
        for kind, listed in self.file.words.items():
            for meaning, words in ({"": listed} if isinstance(listed, str) else listed).items():
                for form in self._list(kind, words):
                    if "=" in meaning:
                        self._meanings[kind, form.lower()] = parse_fields(meaning)
                    elif meaning:
                        self._numbers[_key(form)] = float(meaning)

    def _list(self, kind: str, words: str) -> list[str]:
        forms = self.forms(words)
        for form in forms:
            self._kinds[_key(form)].add(kind)
        return forms

    def _inflected(self, word: str) -> list[str]:
        stem, _, name = word.partition("+")
        if not (stem and name):
            return [word]
        if name not in self.file.endings:
            raise ValueError(f"there are no endings called {name}")
        return [stem + ending.strip("-") for ending in self.file.endings[name].split()]

    def _kinds_of(self, piece: str) -> frozenset[str]:
        kinds = {kind for key in _keys(piece) for kind in self._kinds.get(key, ())}
        if piece.isdecimal():
            fits = (kind for kind, (widths, _) in _DIGITS.items() if len(piece) in widths)
            kinds |= {kind for kind in fits if int(piece) in _DIGITS[kind][1]}
        return frozenset(kinds)

    def _rule(self, kind: str | None, pattern: str) -> Rule:
        captures: dict[str, Capture] = {}
        whole = pattern if "[" in pattern else f"[ {pattern} ]"
        try:
            return Rule(kind, re.compile("".join(self._translated(whole, captures))), captures)
        except re.error as error:
            raise ValueError(f'the pattern "{pattern}" is malformed: {error.msg}') from error
        except RecursionError as error:
            raise ValueError(f'a part of the pattern "{pattern}" contains itself') from error

    def _translated(self, pattern: str, captures: dict[str, Capture]) -> Iterator[str]:
        def group(capture: Capture) -> str:
            captures[name := f"g{len(captures)}"] = capture
            return f"(?P<{name}>"

        opening = "(?:"
        for token in _TOKEN.finditer(pattern):
            name = token["name"]
            if token["role"]:
                parse_fields(f"{token['role']}=1")
                opening = group(Capture(role=token["role"]))
                if not token["opens"]:
                    continue
                yield opening
            elif token["fields"] is not None:
                yield f"{group(Capture(fields=parse_fields(token['fields'])))})"
            elif token["operator"]:
                yield _OPERATORS.get(token["operator"], token["operator"])
            elif token["classes"] and set(classes := token["classes"].split()) <= set(CLASSES):
                yield f"(?:.{_marks(tuple(classes))})"
            elif name in self.file.parts:
                yield f"{opening}{''.join(self._translated(self.file.parts[name], captures))})"
            elif members := self._members.get(name or f"'{token['word'] or token['sign']}"):
                meant = name in self._meaningful and opening == "(?:"
                yield f"{group(Capture(kind=name)) if meant else opening}[{members}].)"
            else:
                raise ValueError(f"'{token[0].strip()}' is no kind of word, part or word class")
            opening = "(?:"
