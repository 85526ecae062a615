"""Splitting a lemma into the word pieces of a cased BERT vocabulary."""

import re
import unicodedata
from pathlib import Path

# Chinese characters, as in 読む, are each a word to BERT.
_IDEOGRAPH = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
_ALONE = re.compile(f"[{_IDEOGRAPH}!-/:-@[-`{{-~]")
_MOST_PIECES = 24


class WordPieces:
    def __init__(self, vocabulary: Path) -> None:
        pieces = vocabulary.read_text("utf-8").split("\n")
        self._ids = {piece: number for number, piece in enumerate(pieces)}

    def of(self, text: str) -> list[int]:
        """Return the pieces' numbers, between those of the marks for a text's start and end."""
        words = "".join(map(_spaced, text)).split()
        pieces = [piece for word in words for piece in self._split(word)][:_MOST_PIECES]
        return [self._ids[piece] for piece in ("[CLS]", *pieces, "[SEP]")]

    def _split(self, word: str) -> list[str]:
        """Take the longest known piece from the start, again and again."""
        pieces: list[str] = []
        while word:
            mark = "##" if pieces else ""
            size = next((n for n in range(len(word), 0, -1) if mark + word[:n] in self._ids), 0)
            if not size:
                return ["[UNK]"]
            pieces.append(mark + word[:size])
            word = word[size:]
        return pieces


def _spaced(character: str) -> str:
    """Set punctuation and ideographs apart, and drop invisible characters."""
    category = unicodedata.category(character)
    if category.startswith("C"):
        return ""
    return f" {character} " if category.startswith("P") or _ALONE.match(character) else character
