"""Making any text fit into XML, as content or as an id."""

import functools
import re
from xml.parsers import expat

FORBIDDEN_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400
_NOT_PLAINLY_A_NAME = re.compile(r"[^A-Za-z0-9_.:-]|_(?=x[0-9A-F]{4})")


def as_content(text: str) -> str:
    """Write a control character as Unicode's picture of it, so that two lemmas stay distinct."""
    return FORBIDDEN_CHARACTER.sub(
        lambda found: chr(min(_CONTROL_PICTURES + ord(found[0]), 0xFFFD)), text
    )


def as_name(text: str, ascii_only: bool = False) -> str:
    """Escape what an id cannot hold as SQL/XML does: `a b` becomes `a_x0020_b`."""

    def escaped(found: re.Match[str]) -> str:
        stays = not (ascii_only or found[0].isascii()) and _may_be_in_a_name(found[0])
        return found[0] if stays else f"_x{ord(found[0]):04X}_"

    return _NOT_PLAINLY_A_NAME.sub(escaped, text)


@functools.cache
def _may_be_in_a_name(character: str) -> bool:
    """Expat has the list of letters that XML Schema goes by, which is shorter than Unicode's."""
    try:
        expat.ParserCreate().Parse(f"<a{character}/>", True)
    except expat.ExpatError:
        return False
    return True
