"""Reading TEI: the paragraphs of each text's body, and what its header says about it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from html.entities import html5
from typing import Any, NamedTuple

from verbgraph.loaders.dates import iso_day
from verbgraph.loaders.markup import Element, parse_xml
from verbgraph.loaders.raw.cleaning import clean
from verbgraph.loaders.raw.hyphens import HYPHENS, Spellings

MAX_TEI_BYTES = 200 << 20

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_DECLARATION = re.compile(rb"\A<\?xml[^>]*\?>")
_ENTITY = re.compile(rb"&(\w+);")
_DECLARED_ENTITY = re.compile(rb"<!ENTITY\s+(\w+)")
_ISO_ENTITY_SET = re.compile(rb"%(?:ISO|iso)[\w.-]+;")
_NOTE_MARK = re.compile(r"\W*(\d{1,3}|[*†‡]+)\W*")
_TEXTS = ("TEI", "TEI.2")
_BLOCKS = {
    *("body", "div", "p", "ab", "head", "lg", "u", "sp", "stage", "item", "cell", "trailer"),
    *("opener", "closer", "salute", "signed", "dateline", "byline", "epigraph", "argument"),
}
_BETWEEN_WORDS = {"l", "lb", "pb", "cb", "s", "space", "label"}
_REMARKS = {"note", "kinesic", "vocal", "incident", "figure"}  # these never stand within a word
# What editors, printers and transcribers added, and what the writer struck out.
_LEFT_OUT = {
    *_REMARKS,
    *("fw", "del", "speaker", "formula", "gap", "desc", "index", "surplus", "metamark"),
    *("linkGrp", "spanGrp", "fs", "rdg", "rdgGrp", "witDetail", "castList", "listBibl"),
}
_AS_PRINTED = {"sic", "orig", "abbr"}  # in a <choice>, the other reading suits a parser better
# From when the text was written or spoken, down to when the file was published.
_DATES = (
    ".//{*}creation//{*}date",
    ".//{*}settingDesc//{*}date",
    ".//{*}correspAction[@type='sent']/{*}date",
    ".//{*}sourceDesc//{*}origDate",
    ".//{*}sourceDesc//*[@type='firstEdition']//{*}date",
    ".//{*}sourceDesc//{*}date",
    ".//{*}publicationStmt//{*}date",
)


class TeiParagraph(NamedTuple):
    line: int
    text: str  # clean, and on one line
    speaker: str | None


class TeiText(NamedTuple):
    id: str | None
    header: dict[str, str]  # title, author and date, where they are stated
    paragraphs: list[TeiParagraph]


def read_tei(file: str, data: bytes) -> Iterator[TeiText]:
    """Yield the text of a <TEI> element, or each one of a <teiCorpus>."""
    # A file that was recoded still declares its earlier encoding.
    with suppress(UnicodeError):
        data = _DECLARATION.sub(b"", data.decode().encode())
    root = parse_xml(file, _with_standard_entities(data), expand_entities=True)
    for text in root.iter(*(f"{{*}}{name}" for name in _TEXTS)):
        body = _Body()
        for part in text.iterfind("{*}text//{*}body"):
            if not any(_name(above) == "body" for above in part.iterancestors()):
                body.read(part, None)
        yield TeiText(text.get(_ID) or text.get("id"), _header(text), body.paragraphs())


def _with_standard_entities(data: bytes) -> bytes:
    """Older files take &auml; and the like from a DTD, which is not read. HTML has those too."""
    own = set(_DECLARED_ENTITY.findall(data))

    def by_number(entity: re.Match[bytes]) -> bytes:
        letters = "" if entity[1] in own else html5.get(f"{entity[1].decode()};", "")
        return b"".join(b"&#%d;" % ord(letter) for letter in letters) or entity[0]

    return _ENTITY.sub(by_number, _ISO_ENTITY_SET.sub(b"", data))


def _header(text: Element) -> dict[str, str]:
    header = text.find("{*}teiHeader")
    if header is None:
        return {}
    stated = {
        name: _plain(found)
        for name in ("title", "author")
        if (found := header.find(f".//{{*}}titleStmt/{{*}}{name}")) is not None
    }
    dates = (sorted(filter(None, map(_date, header.iterfind(path)))) for path in _DATES)
    stated["date"] = next((found[0] for found in dates if found), "")
    return {key: value for key, value in stated.items() if value}


def _date(date: Element) -> str | None:
    values = (date.get(name) for name in ("when", "when-iso", "value", "from", "notBefore"))
    written = iso_day(next(filter(None, values), "") or _plain(date))
    found = re.search(r"\b\d{4}(-\d\d){0,2}(?!\d)", written)
    return found[0] if found else None


def _plain(element: Element) -> str:
    """A name's parts often have no space between them."""
    parts = " ".join(map(str, element.itertext()))
    return unicodedata.normalize("NFC", " ".join(parts.split()))


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_left_out(element: Element, name: str, above: str) -> bool:
    if name == "ref":  # a footnote's mark stands right after a word, and would become part of it
        return bool(_NOTE_MARK.fullmatch(_plain(element))) and not _before(element)[-1:].isspace()
    if name == "bibl":  # a work that a sentence names is one of its words
        return above not in ("p", "s", "seg", "l")
    return name in _LEFT_OUT or (above == "choice" and name in _AS_PRINTED)


def _is_within_a_word(element: Element, name: str) -> bool:
    """Many editions put a page break where it fell, without saying that it parts no words."""
    if stated := element.get("break"):
        return stated == "no"
    return name == "pb" and _before(element)[-1:].isalpha() and (element.tail or "")[:1].islower()


def _before(element: Element) -> str:
    """Return the text between an element and the tag before it."""
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return previous.tail or ""
    return "" if parent is None else parent.text or ""


class _Body:
    def __init__(self) -> None:
        self._blocks: list[tuple[int, str | None, list[str]]] = []
        self._opens: int | None = 1  # the line of a paragraph that has no text yet
        self._glued = False  # the next text goes on with the same word

    def paragraphs(self) -> list[TeiParagraph]:
        texts = [unicodedata.normalize("NFC", "".join(parts)) for _, _, parts in self._blocks]
        spellings = Spellings(" ".join(texts))
        return [
            TeiParagraph(line, text, speaker)
            for (line, speaker, _), raw in zip(self._blocks, texts, strict=True)
            if (text := " ".join(clean(raw, spellings).text.split()))
        ]

    def read(self, element: Element, speaker: str | None) -> None:
        name, parent = _name(element), element.getparent()
        above = "" if parent is None else _name(parent)
        if _is_left_out(element, name, above):
            if name in _REMARKS and (element.tail or "")[:1].isalnum():
                self._add(" ", speaker)
            return
        line: Any = element.sourceline
        speaker = element.get("who", "").replace("#", "") or speaker
        is_block = name.rstrip("1234567") in _BLOCKS or (name, above) == ("seg", "u")
        if is_block:
            self._opens = line
        elif _is_within_a_word(element, name):
            self._glue(hyphen=True)
        elif name in _BETWEEN_WORDS and not self._glued:
            self._add("\n", speaker)
        elif name == "w" and above != "w" and not self._glued:
            self._add(" ", speaker)
        if element.get("join") in ("left", "both"):
            self._glue(hyphen=False)
        self._add(element.text if name != "choice" else None, speaker)
        for child in element:
            self.read(child, speaker)
            self._add(child.tail if name != "choice" else None, speaker)
        self._glued |= element.get("join") in ("right", "both")
        if is_block:
            self._opens = line

    def _add(self, text: str | None, speaker: str | None) -> None:
        if text and (self._glued or self._opens):
            text = text.lstrip()
        if text:
            if self._opens:
                self._blocks.append((self._opens, speaker, []))
            self._blocks[-1][2].append(text)
            self._opens, self._glued = None, False

    def _glue(self, hyphen: bool) -> None:
        """Take back the white space before this place, and perhaps a hyphen."""
        self._glued = True
        parts = [] if self._opens else self._blocks[-1][2]
        while parts and not parts[-1].strip():
            parts.pop()
        if parts:
            parts[-1] = parts[-1].rstrip().rstrip(HYPHENS if hyphen else "")
