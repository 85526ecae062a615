"""One spelling for each lemma, in a language that has two scripts or two pronunciations."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from verbgraph.kg.lang.files import PackFile, faulty

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class LemmaSpelling:
    letters: dict[str, str]  # a small letter of the other script, and how the pack writes it
    variants: dict[str, str]  # letters of one pronunciation, and those of the other
    clitics: list[str]  # pronouns that a lemmatiser leaves after a verb's lemma
    leading_marks: str  # and the characters that it leaves before one

    @classmethod
    def of(cls, facts: PackFile, path: Path) -> Self:
        if any(len(letter) != 1 or not own for letter, own in facts.letters.items()):
            raise faulty(path, "[letters] must give single letters, and a spelling for each")
        letters = {letter.lower(): own.lower() for letter, own in facts.letters.items()}
        return cls(letters, facts.variants, facts.clitics, facts.leading_marks)

    def of_lemmas(self, lemmas: "pl.Series") -> "pl.Series":
        """Write lemmas in the pack's script, and without their clitics and leading marks."""
        if self.letters:
            lemmas = lemmas.str.replace_many(self._in_both_cases)
        if self.clitics:
            lemmas = lemmas.str.replace(f"( ({'|'.join(map(re.escape, self.clitics))}))+$", "")
        if self.leading_marks:
            lemmas = lemmas.str.replace(rf"^[{re.escape(self.leading_marks)}]+(\p{{L}})", "$1")
        return lemmas

    def common_form(self, lemma: str) -> str:
        """Give what the spellings of a lemma have in common, which need not be a word."""
        lemma = self.in_own_script(lemma)
        for one, other in self.variants.items():
            lemma = lemma.replace(one, other)
        return lemma

    def in_own_script(self, text: str) -> str:
        return text.translate(self._table) if self.letters else text

    def in_other_script(self, word: str) -> str:
        # The longest go first, so that lj is one letter.
        for letter, own in sorted(self.letters.items(), key=lambda pair: -len(pair[1])):
            word = word.replace(own, letter)
        return word

    def in_each_script(self, words: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(way for w in words for way in (w, self.in_other_script(w))))

    @cached_property
    def _in_both_cases(self) -> dict[str, str]:
        return {key.upper(): own.capitalize() for key, own in self.letters.items()} | self.letters

    @cached_property
    def _table(self) -> dict[int, str]:
        return str.maketrans(self._in_both_cases)
