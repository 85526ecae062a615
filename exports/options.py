"""What a user can choose about an export."""

import re
from dataclasses import dataclass

from kg.errors import InputError

_BASE_IRI = re.compile(
    r"[A-Za-z][A-Za-z0-9+.-]*:([^\x00-\x20<>\"{}|^`\\%#\[\]]|%[0-9A-Fa-f]{2})+#?"
)


@dataclass(frozen=True)
class Options:
    selection: str = "coverage variant"
    base_iri: str | None = None

    def __post_init__(self) -> None:
        if self.base_iri is not None and not _BASE_IRI.fullmatch(self.base_iri):
            raise InputError(
                f"{self.base_iri!r} is not an absolute IRI.",
                "Give --base-iri one such as https://example.org/verbs/, with no spaces.",
            )

    def base(self, name: str) -> str:
        base = self.base_iri or f"urn:verbgraph:resource:{name}"
        return base if base.endswith(("/", "#", ":")) else base + "/"
