"""Text as users type it, and as spreadsheets must be given it."""

import unicodedata

from verbgraph.kg.base.errors import InputError

# A spreadsheet would run a cell that starts like this as a formula. Such a cell is written with an
# apostrophe in front, which is taken off when the cell is read back.
FORMULA_START = r"('*[=+\-@\t\r])"

# Soft hyphens, zero-width marks and ligatures, which parsers leave in the lemmas of typeset text.
TYPESET = dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "") | {
    chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)
}

_STROKED = str.maketrans("đłø", "dlo")  # Unicode does not take these apart
_DIGRAPHS = str.maketrans({"đ": "dj", "ä": "ae", "ö": "oe", "ü": "ue"})


def as_typed(text: str) -> str:
    """Spell typed text as the graph does: trimmed, NFC."""
    if text.encode(errors="ignore").decode() != text:
        raise InputError(f"{text!a} is not valid text.", "Set your terminal to UTF-8.")
    return unicodedata.normalize("NFC", text.strip())


def as_lemma(typed: str) -> str:
    """Spell a typed verb as a build does."""
    return as_typed(typed).lower()


def bare(word: str) -> str:
    """Drop capitals, and the diacritics that keyboards often lack: Đače is dace, Maß is mass."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFD", word.casefold().translate(_STROKED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def spelled_out(word: str) -> str:
    """Like `bare`, but with two letters where that is the custom: đ is dj, ü is ue."""
    return bare(word.lower().translate(_DIGRAPHS))
