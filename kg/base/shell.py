"""Commands that are printed for the user to copy."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    """Join words, quoted for the shell of this system. Letters of any script need no quotes."""
    quote = _quoted_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(word if word.isalnum() else quote(word) for word in words)


def _quoted_for_windows(word: str) -> str:
    """Double quotes are the only kind that both cmd and PowerShell take."""
    if re.fullmatch(r"[\w.\\/-][\w.\\/:=@+-]*", word):
        return word
    # Backslashes before a quote are doubled, or the last one would escape it.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
