"""Telling from its commonest words that a text is in another pack's language."""

import functools
from collections import Counter
from collections.abc import Mapping

import polars as pl

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.lang import LanguagePack, languages, load_pack

OTHER_LANGUAGE = f"Give a corpus in the language of `lang=` (packs: {', '.join(languages())})."

_OWN = "own words"
_FEWEST_WORDS = 30
_TIMES_OUTNUMBERED = 3


def common_word_counts(forms: pl.Expr, pack: LanguagePack) -> dict[str, pl.Expr]:
    lists = {_OWN: pack.common_words, **_common_words()}
    return {name: forms.is_in(words).sum() for name, words in lists.items()}


def refuse_foreign_words(counts: Mapping[str, int], where: str, pack: LanguagePack) -> None:
    rival = max(_common_words(), key=lambda name: counts[name])
    if pack.common_words and counts[rival] > max(_FEWEST_WORDS, _TIMES_OUTNUMBERED * counts[_OWN]):
        raise InputError(f"{where} looks like {rival}, not {pack.name}.", OTHER_LANGUAGE)


def refuse_foreign_text(text: str, where: str, pack: LanguagePack) -> None:
    """Check raw text before it is parsed, since a parser finds its own verbs in any language."""
    words = Counter(text.split())
    lists = {_OWN: pack.common_words, **_common_words()}
    counts = {name: sum(words[word] for word in common) for name, common in lists.items()}
    refuse_foreign_words(counts, where, pack)


@functools.cache
def _common_words() -> dict[str, list[str]]:
    return {pack.name: pack.common_words for pack in map(load_pack, languages())}
