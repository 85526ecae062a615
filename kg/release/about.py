"""What a release says of itself."""

import json
import re
from dataclasses import asdict, dataclass, field, fields
from types import GenericAlias
from typing import Any, get_origin

from verbgraph.kg.base.errors import InputError

LOADED = "loaded"  # the method of a resource whose relations were given, not found
UNKNOWN_LANGUAGE = "und"

_PAPERS = {
    "relations": "Sekulić and Šnajder (2016), VerbCROcean",
    "aspect": "Hermes, Richter and Neuefeind (2015)",
    "events": "Marović, Šnajder and Glavaš (2012)",
}
_NAME = re.compile(r"\w[\w.-]{0,63}")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-zA-Z0-9]{2,8})*")
_RELEASE = re.compile(r"[0-9a-f]*")


def require_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{name!r} cannot name a resource.",
            "Give `name=` up to 64 letters, digits and any of _ . - with no . or - at the start.",
        )
    return name


def require_language(code: str) -> str:
    if not _LANGUAGE.fullmatch(code):
        raise InputError(
            f"{code!r} is not a language code.",
            "Give one such as hr: to `lang=`, or as `code` in your own pack's pack.toml.",
        )
    return code


@dataclass(frozen=True)
class About:
    name: str
    lang: str
    method: str
    tokens: int | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    inputs: list[dict[str, Any]] = field(default_factory=list)  # file, bytes, sha256
    licence: str | None = None
    citation: str | None = None
    release: str = ""  # a checksum of the rest and of the tables; empty until they are final
    created: str = ""

    def __post_init__(self) -> None:
        # These values may come from a manifest or RDF that someone has edited.
        for declared in fields(self):
            kind: Any = declared.type
            kind = get_origin(kind) if isinstance(kind, GenericAlias) else kind
            if not isinstance(getattr(self, declared.name), kind):
                raise TypeError(f"{declared.name} has the wrong type")
        require_name(self.name)
        require_language(self.lang)
        if not _RELEASE.fullmatch(self.release):
            raise ValueError(f"{self.release!r} is not a release id")
        if any(set(record) != {"file", "bytes", "sha256"} for record in self.inputs):
            raise ValueError("an input lacks its file, bytes or sha256")

    @property
    def title(self) -> str:
        return f"verbgraph resource {self.name}, release {self.release}"

    @property
    def how_to_cite(self) -> str:
        steps = [] if self.method == LOADED else self.settings.get("steps") or ["relations"]
        papers = "; ".join(paper for step, paper in _PAPERS.items() if step in steps)
        credit = f" Method: {papers}." if papers else ""
        return self.citation or f"{self.title}.{credit}"

    @property
    def terms(self) -> str:
        return self.licence or "Not stated. The terms of the inputs apply."

    def to_json(self, *without: str) -> str:
        stated = {key: value for key, value in asdict(self).items() if key not in without}
        return json.dumps(stated, ensure_ascii=False, sort_keys=True)
