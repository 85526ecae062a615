"""Undoing what our own TimeML export changed in order to be valid."""

import msgspec
from lxml import etree

from verbgraph.kg.base.errors import InputError
from verbgraph.kg.timelines.amendments import (
    ID_ATTRIBUTES,
    TARGET,
    Amendment,
    Changed,
    Omitted,
    Wording,
    checksum,
)
from verbgraph.loaders.markup import Element

Span = tuple[int, int]


class Amendments:
    """They are kept beside the tree, because it cannot hold a control character."""

    def __init__(self, file: str, root: Element) -> None:
        """Take the processing instructions out of the tree, and put omitted elements back."""
        self._changed: dict[tuple[str, str | None], Changed] = {}
        self._omitted: dict[Element, dict[str, str]] = {}
        self._wordings: dict[str, Wording] = {}
        for instruction in list(root.iterchildren(etree.PI)):
            match _decoded(file, instruction):
                case Changed() as change:
                    self._changed[change.tag, change.id] = change
                case Wording() as wording:
                    self._wordings[wording.tag] = wording
                case Omitted(tag, attributes) if tag in ID_ATTRIBUTES:
                    instruction.addnext(element := etree.Element(tag))
                    self._omitted[element] = attributes
        etree.strip_tags(root, etree.PI)

    def attributes(self, element: Element) -> dict[str, str]:
        if element in self._omitted:
            return self._omitted[element]
        written = {str(name): str(value) for name, value in element.items()}
        changes = self._change(element).attributes
        real = {name: was for name, (now, was) in changes.items() if written.get(name) == now}
        return {name: value for name, value in {**written, **real}.items() if value is not None}

    def span(self, element: Element, written: Span, length: int) -> Span:
        """Return where a mention really lies in a text of that length."""
        shift = self._change(element).span
        if shift is None or written[0] != written[1]:
            return written
        start, end = (written[0] + offset for offset in shift)
        return (start, end) if 0 <= start <= end <= length else written

    def wording(self, tag: str, text: str) -> tuple[str, list[Span]]:
        """Return an element's real text, and its sentences if they are stated."""
        wording = self._wordings.get(tag)
        if wording is None or wording.checksum != checksum(text):
            return text, []
        real = "".join(wording.controls.get(n, letter)[:1] for n, letter in enumerate(text))
        return real, [(a, b) for a, b in wording.sentences if 0 <= a <= b <= len(real)]

    def _change(self, element: Element) -> Changed:
        key = element.tag, element.get(ID_ATTRIBUTES.get(element.tag, "id"))
        return self._changed.get(key, _UNCHANGED)


_UNCHANGED = Changed("", "")


def _decoded(file: str, instruction: Element) -> Amendment | None:
    if getattr(instruction, "target", None) != TARGET:
        return None
    try:
        amendment: Amendment = msgspec.json.decode(instruction.text or "", type=Amendment)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"{file}:{instruction.sourceline}: this <?{TARGET} line is damaged: {error}.",
            "Delete that line. It holds only details that TimeML has no place for.",
        ) from error
    return amendment
