"""Parsing XML from outside, and taking its text apart from its elements."""

import unicodedata
from collections.abc import Sequence
from typing import Any, TypeAlias

from lxml import etree

from verbgraph.kg.base.errors import InputError

Element: TypeAlias = etree._Element

# Many files have no white space between these elements, though each starts a new word.
_BLOCKS = {"s", "sentence", "p", "paragraph", "turn", "br", "div", "head", "headline", "title"}


def parse_xml(
    file: str, data: bytes, keep_instructions: bool = False, expand_entities: bool = False
) -> Element:
    """No other file is ever read. libxml2 bounds both the nesting and what entities expand to."""
    entities: Any = "internal" if expand_entities else False
    parser = etree.XMLParser(
        resolve_entities=entities,
        no_network=True,
        remove_comments=True,
        remove_pis=not keep_instructions,
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "XML_PARSE_HUGE" in error.msg:
            raise InputError(
                f"{file}:{error.lineno}: the XML is nested over 256 deep, or has over 10 MB of "
                "text between two tags.",
                "Split the document.",
            ) from error
        if expand_entities and error.msg.startswith("Entity"):
            raise InputError(
                f"{file}:{error.lineno}: {error.msg}. Entities in other files are not read.",
                "Write out the entity's text where it is used.",
            ) from error
        raise InputError(
            f"{file}:{error.lineno or 1}: this is not well-formed XML: {error.msg}.",
            "Mend that line. In text, write & as &amp; and < as &lt;, and save it as UTF-8.",
        ) from error
    if expand_entities:
        return root
    declared: Any = root.getroottree().docinfo.internalDTD
    used = [entity.sourceline for entity in root.iter(etree.Entity)]
    # In an attribute, an entity of an unread DTD would just vanish.
    used += [entry.line for entry in parser.error_log if entry.type_name == "WAR_UNDECLARED_ENTITY"]
    if used or (declared is not None and declared.entities()):
        raise InputError(
            f"{file}:{used[0] if used else 1}: the file has an XML entity of its "
            "own, and those are never expanded.",
            "Write out the entity's text where it is used, and remove its declaration.",
        )
    return root


def flattened(parts: Sequence[Element]) -> tuple[str, dict[Element, tuple[int, int]]]:
    """Return the parts' text, a paragraph each, and the start and end of every element in it."""
    pieces: list[str] = []
    spans: dict[Element, tuple[int, int]] = {}
    length, at_boundary = 0, False
    starts: dict[Element, int] = {}
    unstarted: list[Element] = []  # these start with the next text, after any added line break

    def add(text: str | None) -> None:
        nonlocal length, at_boundary
        if not text:
            return
        if at_boundary and pieces and not (pieces[-1][-1].isspace() or text[0].isspace()):
            pieces.append("\n")
            length += 1
        at_boundary = False
        starts.update(dict.fromkeys(unstarted, length))
        unstarted.clear()
        pieces.append(unicodedata.normalize("NFC", text))
        length += len(pieces[-1])

    def walk(element: Element) -> None:
        nonlocal at_boundary
        is_block = element.tag.rpartition("}")[2].lower() in _BLOCKS
        at_boundary |= is_block
        unstarted.append(element)
        add(element.text)
        for child in element:
            walk(child)
            add(child.tail)
        spans[element] = (starts.get(element, length), length)
        at_boundary |= is_block

    for number, part in enumerate(parts):
        add("\n\n" if number else None)
        walk(part)
    return "".join(pieces), spans
