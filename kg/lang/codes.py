"""Languages by their ISO 639 codes."""

import re
from typing import NamedTuple

# spaCy's trained pipelines of middle size, by the language's code.
_PARSERS = {
    **{
        code: f"{code}_core_news_md"
        for code in "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk".split()  # noqa: SIM905
    },
    **{code: f"{code}_core_web_md" for code in ("en", "zh")},
    "no": "nb_core_news_md",
}
_TAG = re.compile(r"([a-z]{2,3})([-_][a-z0-9]{2,8})*")


class Language(NamedTuple):
    code: str  # the shortest that it has
    name: str

    @property
    def parser(self) -> str | None:
        return _PARSERS.get(self.code)


def find_language(typed: str) -> Language | None:
    """Look a language up by any of its codes, as in pl, POL and pl-PL, or by its English name."""
    # Its tables take a while to read, and a language with a pack does not need them.
    from iso639 import Lang, is_language

    tag = _TAG.fullmatch(typed.lower())
    key = tag[1] if tag else typed.title()
    if not is_language(key) or not (found := Lang(key)).pt3:
        return None
    return Language(found.pt1 or found.pt3, found.name.partition(" (")[0])
