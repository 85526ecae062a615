"""Finding a pair's two verbs in a sentence. A release stores the sentence's text, not its parse."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import product, takewhile
from typing import NamedTuple

from verbgraph.kg.lang.forms import forms_of

Span = tuple[int, int]

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_CLAUSE_END = re.compile(r"\s*(?:[^\w\s]|$)")
_MOST_READINGS = 20
# What speaks against a reading. The pair with the least of it wins, and then the closest.
_CAPITAL, _LOOSE_PARTICLE, _ONLY_ALIKE, _ABSENT = 1, 2, 4, 1000
_SHORTEST_STEM, _LONGEST_ENDING = 3, 4


class _Reading(NamedTuple):
    doubt: float
    words: tuple[int, ...]  # the verb, and its particle if that stands apart


def find_verbs(text: str, lemma1: str, lemma2: str, lang: str) -> tuple[list[Span], list[Span]]:
    """Return where each verb stands in `text`: no span, one, or two if its particle is split off.

    A word is recognised by the language's endings and stems, or else by beginning like the lemma.
    """
    found, words = _words(text)
    absent = _Reading(_ABSENT, ())
    readings = (
        [*sorted(_readings(lemma.lower(), lang, words, found))[:_MOST_READINGS], absent]
        for lemma in (lemma1, lemma2)
    )

    def cost(pair: tuple[_Reading, ...]) -> tuple[float, int]:
        first, second = pair
        distance = abs(first.words[0] - second.words[0]) if first.words and second.words else 0
        return first.doubt + second.doubt, distance

    apart = (pair for pair in product(*readings) if {*pair[0].words}.isdisjoint(pair[1].words))
    first, second = min(apart, key=cost)
    return [found[i].span() for i in first.words], [found[i].span() for i in second.words]


def find_verb(text: str, lemma: str, lang: str) -> list[Span]:
    """Return where one verb most likely stands in `text`, as `find_verbs` does for two.

    The words of a headword such as "vratiti se" may come in any order, so each is found by itself.
    """
    found, words = _words(text)

    def best(wanted: str) -> _Reading:
        return min(_readings(wanted, lang, words, found), default=_Reading(_ABSENT, ()))

    whole = best(lemma.lower())
    apart = map(best, lemma.lower().split()) if whole.doubt >= _ONLY_ALIKE else ()
    sure = [reading for reading in apart if reading.doubt < _ONLY_ALIKE]
    return sorted(found[at].span() for reading in sure or [whole] for at in reading.words)


def _words(text: str) -> tuple[list[re.Match[str]], list[str]]:
    found = list(_WORD.finditer(text))
    return found, [unicodedata.normalize("NFC", word[0].lower()) for word in found]


def _readings(
    lemma: str, lang: str, words: list[str], found: list[re.Match[str]]
) -> Iterator[_Reading]:
    whole, split = _shapes(lemma, lang)
    stem = lemma[: max(_SHORTEST_STEM, len(lemma) - _LONGEST_ENDING)]
    closers = forms_of(lang).after_particle.split()

    def closes_clause(at: int) -> bool:
        return bool(_CLAUSE_END.match(found[at].string, found[at].end())) or (
            at + 1 < len(words) and words[at + 1] in closers
        )

    particles = [(at, word) for at, word in enumerate(words) if word in split]
    for at, word in enumerate(words):
        doubt = _CAPITAL * (at > 0 and found[at][0][0].isupper() and not closes_clause(at - 1))
        if word in whole:
            yield _Reading(doubt, (at,))
        elif apart := [p for p, particle in particles if p > at and word in split[particle]]:
            final = [p for p in apart if closes_clause(p)] if closers else apart
            far = (final or apart)[0] - at
            yield _Reading(doubt + _LOOSE_PARTICLE * (not final) + far / 100, (at, at + far))
        elif word.startswith(stem):
            shared = sum(takewhile(bool, map(str.__eq__, word, lemma)))
            yield _Reading(doubt + _ONLY_ALIKE + len(lemma) + len(word) - 2 * shared, (at,))


@lru_cache(256)
def _shapes(lemma: str, lang: str) -> tuple[set[str], dict[str, set[str]]]:
    """Return the lemma's forms of one word, and for each particle the forms that go with it."""
    forms = forms_of(lang)
    whole: set[str] = set()
    split = {}
    for particle, verb in forms.splits(lemma):
        inflected = forms.of(verb)
        if particle:
            split[particle] = inflected
        if forms.particle_first or not particle:
            starts = [particle + infix for infix in ("", *forms.infixes.split())]
            whole.update(start + form for start in starts for form in inflected)
    return whole, split
