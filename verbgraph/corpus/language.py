"""Telling from its commonest words that a text is in another pack's language."""

import functools
from collections import Counter
from collections.abc import Mapping

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.lang import LanguagePack, languages, load_pack

OTHER_LANGUAGE = "Give `lang=` the code of the corpus's language, such as hr, pl or grc."

_OWN = "own words"
_FEWEST_WORDS = 30
_FEWEST_TELLTALES = 8
_TIMES_OUTNUMBERED = 3


def common_word_counts(forms: pl.Expr, pack: LanguagePack) -> dict[str, pl.Expr]:
    lists = {_OWN: pack.common_words, **_common_words()}
    lists |= {_telltales(own): own.telltale_words for own in (pack, *_neighbours(pack))}
    return {name: forms.is_in(words).sum() for name, words in lists.items()}


def refuse_foreign_words(counts: Mapping[str, int], where: str, pack: LanguagePack) -> None:
    rivals = _common_words().keys() - {other.name for other in _neighbours(pack)}
    rival = max(sorted(rivals), key=lambda name: counts[name])
    if pack.common_words and counts[rival] > max(_FEWEST_WORDS, _TIMES_OUTNUMBERED * counts[_OWN]):
        raise InputError(f"{where} looks like {rival}, not {pack.name}.", OTHER_LANGUAGE)


def refuse_foreign_text(text: str, where: str, pack: LanguagePack) -> None:
    """Check raw text before it is parsed, since a parser finds its own verbs in any language."""
    words = Counter(text.split())
    lists = {_OWN: pack.common_words, **_common_words()}
    counts = {name: sum(words[word] for word in common) for name, common in lists.items()}
    refuse_foreign_words(counts, where, pack)


def neighbour_note(counts: Mapping[str, int], where: str, pack: LanguagePack) -> str | None:
    """Say if a text looks like a related language, in which the pack still finds something."""
    for rival in sorted(_neighbours(pack), key=lambda other: -counts[_telltales(other)]):
        usual = _TIMES_OUTNUMBERED * counts[_telltales(pack)]
        if counts[_telltales(rival)] > max(_FEWEST_TELLTALES, usual):
            return (
                f"{where} looks like {rival.name}, not {pack.name}, so the pack will miss many of "
                f"its verbs. If it is, give `lang=` the code {rival.code}."
            )
    return None


def _neighbours(pack: LanguagePack) -> list[LanguagePack]:
    """Return the packs that common words cannot tell from this one."""
    return [
        other
        for other in _packs()
        if pack.telltale_words and other.code != pack.code
        if {*other.common_words} & {*pack.common_words}
    ]


def _telltales(pack: LanguagePack) -> str:
    return f"telltale words of {pack.code}"


def _common_words() -> dict[str, list[str]]:
    return {pack.name: pack.common_words for pack in _packs()}


@functools.cache
def _packs() -> list[LanguagePack]:
    return [load_pack(code) for code in languages()]
