"""What a TimeML export could not say within TimeML's schema.

Each amendment is a processing instruction, `<?verbgraph JSON?>`. Validators and other tools pass
over it, and our reader applies it only to what nobody has corrected since.
"""

import zlib

import msgspec

TARGET = "verbgraph"
ID_ATTRIBUTES = {
    "EVENT": "eid",
    "TIMEX3": "tid",
    "SIGNAL": "sid",
    "MAKEINSTANCE": "eiid",
    **dict.fromkeys(("TLINK", "SLINK", "ALINK"), "lid"),
}


class _Amendment(msgspec.Struct, tag_field="amends", omit_defaults=True):
    pass


class Changed(_Amendment, tag="element"):
    tag: str
    id: str  # as it was written
    # An attribute's value as it was written and as it really is. None means that it is absent.
    attributes: dict[str, tuple[str | None, str | None]] = {}
    # A mention that lies inside another is written empty, after it. These are its real start and
    # end, counted from where it stands.
    span: tuple[int, int] | None = None


class Omitted(_Amendment, tag="omission"):
    """An element that could not be made valid, such as a link to nothing. It stands here."""

    tag: str
    attributes: dict[str, str]


class Wording(_Amendment, tag="text"):
    tag: str  # TEXT, TITLE or DOCID
    checksum: int  # of the text as it was written
    controls: dict[int, str] = {}  # by its offset, each control character that became a space
    sentences: list[tuple[int, int]] = []


Amendment = Changed | Omitted | Wording


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())
